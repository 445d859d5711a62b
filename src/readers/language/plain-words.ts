const PLAIN_LETTERS: Record<string, string> = { ß: 'ss', ø: 'o', æ: 'ae', ł: 'l', ı: 'i', đ: 'd', ð: 'd', ς: 'σ' };
const FOLDED_LENGTH = 200;

export function plainLetters(text: string): string {
  const lower = text.toLowerCase();
  if (!/[^ -~]/.test(lower)) return lower;
  return lower
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .replace(/[ßøæłıđðς]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

/** Lower-case words without accents or punctuation: the form in which terms are matched. */
export function fold(text: string): string {
  return plainLetters(text.slice(0, FOLDED_LENGTH))
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, ' ')
    .trim();
}

/** As `fold`, for column names, where `RunningBalance` and `Amount2` are two words. */
export function foldName(name: string): string {
  return fold(name.slice(0, FOLDED_LENGTH).replace(/(?<=\p{Ll})(?=\p{Lu}|\d)/gu, ' '));
}
