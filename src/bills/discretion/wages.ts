import { isAName } from './person.js';
import { phrasePattern, spacedWords, wordsIn } from './phrases.js';

const words = wordsIn('wages');
const wages = phrasePattern(words.list('wages'));
const noWages = phrasePattern(words.list('noWages'));
// Without their accents these are London and a river.
const ACCENTED = /(?<!\p{L})(?:l[öø]n(?:er)?|maaş)(?!\p{L})/iu;

const PERIOD = `(?:${words.list('periods').join('|')})\\d*`;
const PAY = new RegExp(`^(.*?)(?: (${PERIOD})(?: \\d+)*)? (?:pay|sal)(?: (${PERIOD}))?(?: \\d+)* $`);

/** "Pay" alone is also Apple Pay and bill pay, so it takes a person's name before it. */
function paysSomebody(text: string): boolean {
  const [, payee, before, after] = PAY.exec(text) ?? [];
  return (
    payee !== undefined &&
    !/ (?:apple|google|samsung|bill|auto|e)$/.test(payee) &&
    isAName(payee, Boolean(before ?? after))
  );
}

/** Whether a statement line pays somebody's wages. A vendor that is known to sell software may call it "Payroll". */
export function paysWages(description: string, isKnownVendor: boolean): boolean {
  const text = spacedWords(description);
  const isSaid =
    wages.test(text) ||
    ACCENTED.test(description) ||
    (!isKnownVendor && (text.includes(' payroll ') || paysSomebody(text)));
  return isSaid && !noWages.test(text);
}
