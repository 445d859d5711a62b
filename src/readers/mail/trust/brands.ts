import { allVendors } from '../../../values/catalogue/catalogue.js';
import { isWithin } from '../../../values/catalogue/hosts.js';
import { bareName, foldText, wordsOf } from '../../../values/catalogue/spelling.js';
import { allIntermediaries } from '../../../values/intermediaries.js';
import { WordLists } from '../../../values/word-lists.js';
import { skeletonOf } from './look-alike.js';

/** A name that is worth forging: a catalogue vendor or an intermediary, under one of its names. */
export interface Brand {
  name: string;
  key: string;
  domains: string[];
  /** An everyday word, which other businesses also go by. */
  ordinary: boolean;
}

export const SENDERS = new WordLists(new URL('./senders.txt', import.meta.url));

const ROLE_WORDS = new Set(SENDERS.list('roleWords'));
const SHORT_NAME = 4;
const INITIALS = 3;
const ANYBODYS_NAMES = new Set(SENDERS.list('anybodysNames'));

let index: { byKey: Map<string, Brand>; bySkeleton: Map<string, Brand>; domains: string[] } | undefined;

function brands(): NonNullable<typeof index> {
  if (index) return index;
  const byKey = new Map<string, Brand>();
  const holders = [...allVendors(), ...allIntermediaries().map((one) => ({ ...one, aliases: [] }))];
  for (const { name, aliases, domains, statement } of holders) {
    const everyday = statement.filter((spelling) => spelling.startsWith('=')).map(bareName);
    for (const key of [name, ...aliases].map(bareName)) {
      const ordinary = key.length <= SHORT_NAME || everyday.includes(key) || ANYBODYS_NAMES.has(key);
      const known = byKey.get(key);
      byKey.set(key, { name: known?.name ?? name, key, domains: [...(known?.domains ?? []), ...domains], ordinary });
    }
  }
  const bySkeleton = new Map([...byKey.values()].map((brand) => [skeletonOf(brand.key), brand]));
  return (index = { byKey, bySkeleton, domains: holders.flatMap(({ domains }) => domains) });
}

export function isKnownHost(host: string): boolean {
  return isWithin(host, brands().domains);
}

/** Could be a person's name, or a small firm's name or initials. */
export function isAnybodysName({ key }: Brand): boolean {
  return key.length <= INITIALS || ANYBODYS_NAMES.has(key);
}

export function isRoleWord(word: string): boolean {
  return ROLE_WORDS.has(word);
}

/** "Billing Department", or no name at all. */
export function namesNobody(name: string): boolean {
  return wordsOf(foldText(name)).every(isRoleWord);
}

function exactly(name: string): Brand | null {
  const key = bareName(name);
  const { byKey, bySkeleton } = brands();
  return byKey.get(key) ?? (key.length > SHORT_NAME ? bySkeleton.get(skeletonOf(key)) : null) ?? null;
}

/** The brand that a whole name amounts to. "Netflix Billing" is Netflix; "Sky Dental" and "Max Weber" are nobody. */
export function brandNamed(name: string): Brand | null {
  const tidy = name.replace(/^.*@/, '').replace(/\.(?:com|net)\b/gi, '');
  const words = wordsOf(foldText(tidy)).slice(0, 8);
  for (let start = 0; start < words.length; start++) {
    for (let end = words.length; end > start; end--) {
      const brand = exactly(words.slice(start, end).join(' '));
      if (brand) return brand;
      if (!isRoleWord(words[end - 1] ?? '')) break;
    }
    if (!isRoleWord(words[start] ?? '')) break;
  }
  return null;
}
