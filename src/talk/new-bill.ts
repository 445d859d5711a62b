import type { CalendarDate } from '../values/dates.js';
import { takeDay } from './periods.js';
import type { Query } from './query.js';
import { takeAmount, takeCadence } from './slots.js';
import { patternOf, says } from './vocabulary.js';
import { take, type Word } from './words.js';

const AROUND_A_NAME = ['filler', 'bills', 'price', 'next', 'timeWords'];

/** The first run of words that is no part of the sentence around it, as it was typed. */
function nameAmong(words: readonly Word[]): string | undefined {
  const isPlain = ({ text, typed }: Word): boolean =>
    AROUND_A_NAME.some((list) => says(list, text)) && !/^(?:\p{Lu}\p{Ll}|\+)/u.test(typed);
  const start = words.findIndex((word) => !word.role && !isPlain(word));
  if (start < 0) return undefined;
  const rest = words.slice(start);
  const end = rest.findIndex(
    ({ role, text }) => role || ['afterName', 'next', 'price', 'it'].some((list) => says(list, text)),
  );
  const run = rest.slice(0, end > 0 ? end : undefined);
  const last = run.findLastIndex((word) => !isPlain(word) || word.text === 'plus');
  const name = run
    .slice(0, last + 1)
    .map(({ typed }) => typed)
    .join(' ')
    .replaceAll(' +', '+');
  return name === name.toLowerCase() ? name.replace(/(?<=^| )\p{Ll}/gu, (letter) => letter.toUpperCase()) : name;
}

/** "Add Disney+ at 7.99 a month from 3 March". Its words are taken as typed, since a new name is no slip. */
export function newBillIn(words: Word[], list: 'add' | 'addReminder', today: CalendarDate): Query {
  take(words, patternOf(list), 'ASIDE', () => true);
  const to = takeDay(words, today);
  const every = takeCadence(words);
  // In "Microsoft 365 for 99 a year" the price is the later number.
  const numbers = words.filter(({ role, text }) => !role && /^\d+$/.test(text)).slice(0, -1);
  for (const word of numbers) word.role = 'NUMBER';
  const amount = takeAmount(words, every !== undefined)?.amount;
  for (const word of numbers) delete word.role;
  return { topic: 'add', bill: nameAmong(words), amount, every, to };
}
