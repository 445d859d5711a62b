import type { SensitiveKind } from '../../values/notice.js';
import { phrasePattern, spacedWords, wordsIn } from './phrases.js';

const LONGEST_PROSE = 3000;

/** The first that fits wins. */
const KINDS: SensitiveKind[] = ['dating', 'adult', 'therapy', 'medicine', 'gambling', 'faith', 'politics', 'union'];

const [sensitive, everyday] = [wordsIn('sensitive'), wordsIn('harmless')];
const inNames = KINDS.map((kind) => ({
  kind,
  pattern: phrasePattern([...sensitive.list(kind), ...(kind === 'gambling' ? sensitive.list('bookmakers') : [])]),
}));
const inProse = KINDS.flatMap((kind) => {
  const telling = sensitive.list(kind).filter((phrase) => phrase.startsWith('+'));
  return telling.length > 0 ? { kind, pattern: phrasePattern(telling) } : [];
});
const bookmakers = phrasePattern(sensitive.list('bookmakers'));
const harmless = new RegExp(phrasePattern(everyday.list('harmless')), 'g');
const animals = phrasePattern(everyday.list('animals'));
const insurance = phrasePattern(everyday.list('insurance'));
const groupNames = new Set(everyday.list('groupNames'));

function kindAmong(patterns: typeof inNames, texts: readonly string[]): SensitiveKind | null {
  const all = texts.map(spacedWords);
  if (all.some((text) => insurance.test(text))) return null;
  // A name that was cut from a line may end in the middle of an address.
  const struck = new Set(
    all.flatMap((text) => text.match(harmless) ?? []).flatMap((phrase) => phrase.trim().split(' ')),
  );
  const plain = all.map((text) => text.replace(/\S+/g, (word) => (struck.has(word) ? '-' : word)));
  const kind = patterns.find(({ pattern }) => plain.some((text) => pattern.test(text)))?.kind ?? null;
  return kind === 'medicine' && all.some((text) => animals.test(text)) ? null : kind;
}

/** For short texts that name a vendor or what it sells: a name, a plan, a statement line. */
export function kindInNames(names: readonly string[]): SensitiveKind | null {
  return kindAmong(inNames, names);
}

/** For a mail, whose prose counts only where it leaves no doubt. */
export function kindInMail(subject: string, text: string): SensitiveKind | null {
  return kindInNames([subject]) ?? kindAmong(inProse, [subject, text.slice(0, LONGEST_PROSE)]);
}

export function namesABookmaker(text: string): boolean {
  return bookmakers.test(spacedWords(text));
}

export function namesInsurance(text: string): boolean {
  return insurance.test(spacedWords(text));
}

/** Such as billing@ or family@. */
export function isGroupAddress(address: string): boolean {
  return groupNames.has(
    address
      .toLowerCase()
      .replace(/[+@].*/, '')
      .replace(/[._-]/g, ''),
  );
}
