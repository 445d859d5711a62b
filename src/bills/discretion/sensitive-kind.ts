import type { SensitiveKind } from '../../values/notice.js';
import { phrasePattern, spacedWords } from './phrases.js';
import { ADULT } from './words/adult.js';
import { DATING } from './words/dating.js';
import { FAITH } from './words/faith.js';
import { GAMBLING } from './words/gambling.js';
import { ANIMALS, GROUP_NAMES, HARMLESS, INSURANCE } from './words/harmless.js';
import { MEDICINE } from './words/medicine.js';
import { POLITICS } from './words/politics.js';
import { THERAPY } from './words/therapy.js';
import { UNION } from './words/union.js';

const LONGEST_PROSE = 3000;

const LISTS: [SensitiveKind, string][] = [
  ['dating', DATING],
  ['adult', ADULT],
  ['therapy', THERAPY],
  ['medicine', MEDICINE],
  ['gambling', GAMBLING],
  ['faith', FAITH],
  ['politics', POLITICS],
  ['union', UNION],
];

const inNames = LISTS.map(([kind, list]) => ({ kind, pattern: phrasePattern(list) }));
const inProse = LISTS.filter(([, list]) => list.includes('\n+')).map(([kind, list]) => ({
  kind,
  pattern: phrasePattern(list, { inProse: true }),
}));
const harmless = new RegExp(phrasePattern(HARMLESS), 'g');
const animals = phrasePattern(ANIMALS);
const insurance = phrasePattern(INSURANCE);
const groupNames = new Set(GROUP_NAMES.split('\n'));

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
