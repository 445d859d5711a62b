import { phrasePattern, spacedWords, wordsIn } from './phrases.js';

const words = wordsIn('wages');
const wages = phrasePattern(words.list('wages'));
const noWages = phrasePattern(words.list('noWages'));
// Without their accents these are London and a river.
const ACCENTED = /(?<!\p{L})(?:l[öø]n(?:er)?|maaş)(?!\p{L})/iu;

/** Whether a statement line pays somebody's wages. A vendor that is known to sell software may call it "Payroll". */
export function paysWages(description: string, isKnownVendor: boolean): boolean {
  const text = spacedWords(description);
  const isSaid = wages.test(text) || ACCENTED.test(description) || (!isKnownVendor && text.includes(' payroll '));
  return isSaid && !noWages.test(text);
}
