import type { Topic } from './query.js';
import { says } from './vocabulary.js';

/** The first list of phrases.txt that a sentence about a bill says gives its topic. */
export const ABOUT_A_BILL: [list: string, topic: Topic][] = [
  ['markCancelled', 'mark-cancelled'],
  ['whatIf', 'price'],
  ['how', 'how'],
  ['notice', 'notice'],
  ['saved', 'saved'],
  ['lastDay', 'last-day'],
  ['advice', 'why'],
  ['edit', 'edit'],
  ['assign', 'assign'],
  ['done', 'done'],
  ['negotiate', 'negotiate'],
  ['downgrade', 'downgrade'],
  ['dispute', 'dispute'],
  ['later', 'later'],
  ['keep', 'keep'],
  ['cancel', 'cancel'],
  ['history', 'history'],
  ['why', 'why'],
  ['owner', 'owner'],
  ['cheapest', 'cheapest'],
  ['dearest', 'dearest'],
  ['byMonth', 'months'],
  ['lastPaid', 'last-paid'],
  ['termEnd', 'term-end'],
  ['status', 'status'],
  ['decisions', 'why'],
  ['next', 'next'],
  ['price', 'price'],
  ['summary', 'summary'],
  ['bills', 'summary'],
  ['trials', 'next'],
];

/** The same for a sentence that names no bill. */
export const ABOUT_ALL: [list: string, topic: Topic][] = [
  ['saved', 'saved'],
  ['trials', 'trials'],
  ['cancelled', 'cancelled'],
  ['deadlines', 'deadlines'],
  ['history', 'rises'],
  ['byMonth', 'months'],
  ['byMember', 'costs'],
  ['byCategory', 'costs'],
  ['cheapest', 'cheapest'],
  ['dearest', 'dearest'],
  ['due', 'due'],
  ['price', 'costs'],
  ['howMany', 'list'],
  ['bills', 'list'],
];

export const COMMANDS: [list: string, command: string][] = [
  ['owes', 'owes'],
  ['possible', 'possible'],
  ['rules', 'rules'],
  ['budget', 'budget'],
  ['advice', 'brief'],
  ['brief', 'brief'],
  ['decisions', 'decisions'],
];

export function firstSaid<T>(
  table: readonly [string, T][],
  line: string,
  fits: (found: T) => boolean = () => true,
): T | undefined {
  return table.find(([list, found]) => fits(found) && says(list, line))?.[1];
}
