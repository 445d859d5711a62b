import type { Notice } from '../../values/notice.js';
import { findAmounts, findBareAmounts } from '../language/amounts.js';
import type { Letter } from './mail.js';

// Under a wrong charset label a currency's sign is lost or made up, and the space in "1 299,00" cuts the figure.

export const GARBLED =
  'Its text is garbled beside an amount, as under a wrong charset, so no amount was taken from it.';

const REACH = 5;
/** A byte that is no character, half a no-break space, or the bytes of one sign each read as a letter. */
const GARBLE = /[\uFFFD¤]|Â(?!\p{L})|[¡-ÿđ‚ƒ„…†‡ˆ‰Š‹ŒŽ˜™š›œžŸ€—]{3}/u;
/** Where the space between thousands stood. In yen, won and yuan it is a word, as in "1日980円". */
const CUT_FIGURE = /\d(?:[^\0-\x7f×\s\p{P}\p{Sc}]\u00a0?|[^\0-\x7f\s]{2,3})\d{3}/u;
const UNSPACED = /^(?:JPY|KRW|CNY|TWD)$/;
const ODD_SIGN = /(?:[^\0-\x7fà×\s\p{P}]|[‰‚｡-･])/u.source;
const ODD_SIGN_BEFORE = new RegExp(`${ODD_SIGN}$`, 'u');
const ODD_SIGN_AFTER = new RegExp(`^\\s?[A-Za-z]?${ODD_SIGN}(?!\\p{sc=Latin}{2}|[a-z])`, 'u');

export function hasGarbledAmount({ subject, text: body }: Letter): boolean {
  const text = `${subject}\n${body}`;
  if (!/[^\0-\x7f]/.test(text)) return false;
  const marked = findAmounts(text);
  const bare = findBareAmounts(text, 'USD');
  for (const { start, end, currency } of [...marked, ...bare]) {
    const near = text.slice(Math.max(0, start - REACH), end + REACH);
    if (GARBLE.test(near) || (CUT_FIGURE.test(near) && !UNSPACED.test(currency))) return true;
  }
  // With no sign known, figures would be taken in the home currency. "9,99 z³" and "Ł9.99" had a sign.
  return (
    marked.length === 0 &&
    bare.some(
      ({ start, end }) =>
        ODD_SIGN_BEFORE.test(text.charAt(start - 1)) || ODD_SIGN_AFTER.test(text.slice(end, end + REACH)),
    )
  );
}

export function withoutAmounts(notice: Notice): Notice {
  const {
    previousAmountMinor: _old,
    regularAmountMinor: _regular,
    laterPrice: _later,
    taxMinor: _tax,
    figures: _figures,
    ...rest
  } = notice;
  return { ...rest, amountMinor: null, currency: null };
}
