import { isEnglishWord } from '../bills/discretion/english.js';
import type { CalendarDate } from '../values/dates.js';
import type { BillNames, Named } from './bill-names.js';
import { takeDay, takePeriod, type Period, type Tense } from './periods.js';
import type { Per, Query } from './query.js';
import { dropAsides, takeAmount, takeCount, takeMembers, takePer, type Person } from './slots.js';
import { mended, spelledOut } from './spelling.js';
import { patternOf, says, vocabulary } from './vocabulary.js';
import { lineOf, wordsIn, type Word } from './words.js';

export interface Setting {
  today: CalendarDate;
  names: BillNames<Named>;
  members: readonly Person[];
  askerId: string;
  /** The bill of the card in whose thread it was said. */
  cardBillId?: string;
  /** What was asked a moment ago, and the one bill that it was answered with. */
  last?: { query?: Query; billId?: string };
}

/** A sentence, with the values taken out of it. */
export interface Sentence {
  words: Word[];
  line: string;
  bill: string | undefined;
  memberIds: string[];
  period: Period | undefined;
  tense: Tense;
  per: Per | undefined;
  count: number | undefined;
  sums: Pick<Query, 'amount' | 'over' | 'under'>;
}

export const ASKS =
  /^(?:and )?(?:how|what|when|who|whose|which|why|where|is|are|does|did|has|was|do (?!not)|have (?:i|we))\b/;

/** The words that name bills, with "and" between two that are apart. */
function billWords(words: readonly Word[]): string | undefined {
  const last = words.findLastIndex(({ role }) => role === 'BILL');
  const span = words.slice(
    words.findIndex(({ role }) => role === 'BILL'),
    last + 1,
  );
  const kept = span.flatMap(({ role, text }) => (role === 'BILL' ? text : says('or', text) ? 'and' : []));
  return last < 0 ? undefined : kept.join(' ').slice(0, 200);
}

function tenseOf(line: string): Tense {
  if (/^(?:\w+ )?(?:much )?(?:did|was|were)\b/.test(line)) return 'past';
  if (says('future', line)) return 'future';
  if (says('past', line)) return 'past';
  return says('present', line) && !/\btotal|spending\b/.test(line) ? 'future' : null;
}

function spansOf(words: readonly Word[], bills: Named[]): { start: number; end: number; bills: Named[] }[] {
  return words.flatMap(({ role }, start) => (role === 'BILL' ? { start, end: start + 1, bills } : []));
}

export function readSentence(typed: Word[], { today, names, members }: Setting): Sentence {
  const firstNames = members.flatMap(({ name }) => wordsIn(name).map(({ text }) => text));
  const isName = (text: string): boolean =>
    names.has(text) || firstNames.includes(text.replace(/s$/, '')) || firstNames.includes(text);
  const isWholeName = (text: string): boolean => firstNames.includes(text);
  names.markNames(typed);
  const words = spelledOut(
    mended(spelledOut(typed, isWholeName), isName, () => [...names.spellings, ...firstNames]),
    isWholeName,
  );
  names.markNames(words);
  const memberIds = takeMembers(words, members);
  dropAsides(words);
  const said = lineOf(words);
  const tense = tenseOf(said);
  const isPutOff = says('later', said) && !ASKS.test(said);
  const day = isPutOff ? takeDay(words, today) : undefined;
  const period = day
    ? { from: day, to: day }
    : takePeriod(words, { today, tense, asksCost: says('price', said) && !says('unpaid', said) });
  const per = says('byMonth', lineOf(words)) ? undefined : takePer(words);
  const count = takeCount(words);
  const sums = takeAmount(words, says('edit', said) || /BILL .*(?:now|up to|down to) \d/.test(said)) ?? {};
  names.markLoosely(words);
  const named = billWords(words);
  if (named) names.markPlans(words, spansOf(words, names.select(named).bills));
  else names.markEveryday(words);
  return { words, line: lineOf(words), bill: billWords(words), memberIds, period, tense, per, count, sums };
}

/** The words that were not understood, and those of them that may be a name. */
export function leftOver({ words, line }: Sentence): { unknown: Word[]; names: Word[] } {
  const heard = words.filter(({ role }) => role !== 'ASIDE');
  const things = [...line.matchAll(patternOf('mayBeAName'))].flatMap(([said]) =>
    line.includes('BILL') ? [] : said.split(' ').slice(-1),
  );
  const unknown = heard.filter(({ role, text }) => !role && (!vocabulary().known.has(text) || things.includes(text)));
  const names = unknown.filter((word) => {
    const at = heard.indexOf(word);
    const before = heard.slice(0, at).findLast((other) => !unknown.includes(other));
    const after = heard.slice(at).find((other) => !unknown.includes(other));
    const isBeforeNoun = after && ['bills', 'price', 'next'].some((list) => says(list, after.text));
    return !isEnglishWord(word.text) || (before && says('beforeName', before.role ?? before.text)) || isBeforeNoun;
  });
  return { unknown, names };
}
