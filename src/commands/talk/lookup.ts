import { z } from 'zod';
import { cardText } from '../../cards/card-mail.js';
import { findMember } from '../../ledger/members/members.js';
import { PERS, TOPICS } from '../../talk/query.js';
import { addMonths, formatDate } from '../../values/dates.js';
import { Refusal } from '../../values/refusal.js';
import { parseTypedDate } from '../../values/typed/date.js';
import { parseTypedInterval } from '../../values/typed/interval.js';
import { defineCommand } from '../command.js';
import { flag, line, pageField, wholeNumber } from '../fields.js';
import { answerQuery } from './answer.js';
import { loadScope, type PagedQuery, type Scope } from './scope.js';

const MOST_YEARS = 10;

export const lookupInput = z.object({
  topic: z.enum(TOPICS),
  bill: line("a bill's id, its name, or its kind in English, such as gym; with add, the new bill's name").optional(),
  owner: line("only this member's bills; with assign, the new owner").optional(),
  mine: flag('the asker said "my" or "I"'),
  from: line('the first day of a period, as YYYY-MM-DD').optional(),
  to: line('its last day; with later, the day to ask again; with add, the next date').optional(),
  per: z.enum(PERS).optional().describe('the cost for one day, week, month, quarter or year'),
  every: line("only bills of this cadence, such as P1Y; with add, the new bill's").optional(),
  amount: line('with add or edit, the price').optional(),
  over: line('only bills that cost more').optional(),
  under: line('only bills that cost less').optional(),
  count: wholeNumber(1, 50).optional().describe('how many of the dearest or cheapest'),
  by: z.enum(['member', 'category']).optional().describe('member or category, to sum a period by'),
  page: pageField,
});

export function checkPeriod({ from, to }: PagedQuery, today: string): void {
  if (from && to && from > to) throw new Refusal(`${formatDate(from)} is after ${formatDate(to)}.`);
  if (
    [from, to].some(
      (date) => date && (date < addMonths(today, -12 * MOST_YEARS) || date > addMonths(today, 12 * MOST_YEARS)),
    )
  )
    throw new Refusal(`I look ${MOST_YEARS} years back and ahead at most.`);
}

export async function queryOf({ ledger }: Scope, input: z.output<typeof lookupInput>): Promise<PagedQuery> {
  const [from, to] = [input.from, input.to].map((typed) => typed && parseTypedDate(typed, ledger.today));
  const owner = input.owner && (await findMember(ledger, input.owner)).id;
  const query = { ...input, from, to, owner, every: input.every && parseTypedInterval(input.every) };
  checkPeriod(query, ledger.today);
  return query;
}

/** What `ask` makes of plain words, as a command: for the buttons of its answers, and for a model to pick. */
export const lookup = defineCommand({
  name: 'lookup',
  summary: 'Answer a question about bills, or offer the button for a wish',
  arguments: ['topic'],
  input: lookupInput,
  who: 'member',
  unlisted: true,
  async run(call, input) {
    const scope = await loadScope(call, call.member);
    const { card } = await answerQuery(scope, await queryOf(scope, input));
    return { card, data: { reply: cardText(card) } };
  },
});
