import { toMinor, type Money } from '../../../values/money.js';
import { findAmounts } from '../../language/amounts.js';
import type { ReplyLanguage } from './reply-language.js';

export interface PriceContext {
  currency: string | null;
  currentAmountMinor: number | null;
}

const NEARBY = 40;
const BARE_PRICE = /(?<![\d.,])\d{1,6}[.,]\d\d(?![.,]?\d| ?%|\. )/g;
const PERCENTAGE = /(?<![\d.,])(\d{1,2}) ?%/g;

/** The one price that these words offer. Null where they name none, several, or one in another currency. */
export function offeredPrice(text: string, language: ReplyLanguage, context: PriceContext): Money | null {
  const { currency, currentAmountMinor: current } = context;
  const before = (start: number): string => text.slice(Math.max(0, start - NEARBY), start).toLowerCase();
  const isReduction = (start: number, end: number): boolean =>
    language.closes('reductionOf', before(start)) ||
    language.opens('takenOff', text.slice(end, end + NEARBY).toLowerCase());

  const amounts = amountsIn(text, currency)
    .filter((amount) => currency === null || amount.currency === currency)
    .filter(({ start }) => !language.closes('otherPrice', before(start)));
  const named = amounts.filter(({ start, end, amountMinor }) => !isReduction(start, end) && amountMinor !== current);
  if (named.length > 0 || current === null || currency === null) return theOnly(named);

  const reductions = [
    ...amounts.filter(({ start, end }) => isReduction(start, end)).map(({ amountMinor }) => amountMinor),
    ...[...text.matchAll(PERCENTAGE)]
      .filter(({ 0: written, index }) => isReduction(index, index + written.length))
      .map(([, percent]) => Math.floor((current * Number(percent)) / 100)),
  ];
  return theOnly(reductions.map((reduction) => ({ amountMinor: current - reduction, currency })));
}

/** In a thread about one bill, a person may well leave the currency out. */
function amountsIn(text: string, currency: string | null): (Money & { start: number; end: number })[] {
  const marked = findAmounts(text, (candidates) => candidates.find((one) => one === currency) ?? candidates[0] ?? '');
  if (marked.length > 0 || currency === null) return marked;
  return [...text.matchAll(BARE_PRICE)].flatMap(({ 0: written, index: start }) => {
    const amountMinor = toMinor(written.replace(',', '.'), currency);
    return amountMinor === null ? [] : [{ amountMinor, currency, start, end: start + written.length }];
  });
}

function theOnly([first, ...rest]: Money[]): Money | null {
  if (!first || first.amountMinor <= 0) return null;
  const { amountMinor, currency } = first;
  return rest.every((other) => other.amountMinor === amountMinor && other.currency === currency)
    ? { amountMinor, currency }
    : null;
}
