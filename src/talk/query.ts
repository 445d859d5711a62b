import type { CalendarDate } from '../values/dates.js';

/** What can be asked of one bill. */
export const FACTS = [
  'summary',
  'price',
  'next',
  'last-day',
  'notice',
  'term-end',
  'owner',
  'status',
  'history',
  'last-paid',
  'how',
  'why',
] as const;

/** What can be asked of all bills, or of some. */
export const LISTS = [
  'list',
  'costs',
  'due',
  'spent',
  'months',
  'dearest',
  'cheapest',
  'saved',
  'rises',
  'trials',
  'cancelled',
  'deadlines',
] as const;

/** Each is answered with a button. */
export const WISHES = [
  'cancel',
  'keep',
  'later',
  'done',
  'negotiate',
  'downgrade',
  'dispute',
  'add',
  'edit',
  'assign',
  'mark-cancelled',
] as const;

export const TOPICS = [...FACTS, ...LISTS, ...WISHES] as const;
export const PERS = ['day', 'week', 'month', 'quarter', 'year'] as const;

export type Fact = (typeof FACTS)[number];
export type List = (typeof LISTS)[number];
export type Wish = (typeof WISHES)[number];
export type Topic = (typeof TOPICS)[number];
export type Per = (typeof PERS)[number];

/** A question as it was understood, which is the input of the command `lookup`. It holds no figure of the ledger's. */
export type Query = {
  topic: Topic;
  /** An id, or the words that name bills. For `add`, the new bill's name. */
  bill?: string;
  owner?: string;
  /** The asker said "my", which may mean their own bills or the household's. */
  mine?: boolean;
  from?: CalendarDate;
  to?: CalendarDate;
  per?: Per;
  /** Only bills of this cadence. For `add`, the new bill's. */
  every?: string;
  amount?: string;
  over?: string;
  under?: string;
  count?: number;
  by?: 'member' | 'category';
};

export function isFact(topic: Topic): topic is Fact {
  return FACTS.some((each) => each === topic);
}

export function isWish(topic: Topic): topic is Wish {
  return WISHES.some((each) => each === topic);
}
