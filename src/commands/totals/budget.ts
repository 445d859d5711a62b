import { z } from 'zod';
import { button, buttons, note, text } from '../../cards/blocks.js';
import { budgetName } from '../../cards/budget-text.js';
import { ratesNote, totalText } from '../../cards/total-text.js';
import { listBills } from '../../ledger/bills/bills.js';
import { budgetStandings } from '../../ledger/budgets.js';
import { recordEvent } from '../../ledger/history/events.js';
import { homeCurrency } from '../../ledger/household.js';
import { readLedger, type Ledger, type Writing } from '../../ledger/ledger.js';
import type { Member } from '../../ledger/members/members.js';
import { loadRates } from '../../ledger/rates.js';
import { countedIn, standingOf, type Standing } from '../../policy/budget.js';
import type { Budget } from '../../values/budget.js';
import type { Form } from '../../ports/card.js';
import { reviewBudgets } from '../../review/budgets.js';
import { writeAndReview } from '../../review/review.js';
import { describeCadence } from '../../values/cadence.js';
import { CATEGORIES } from '../../values/categories.js';
import { formatMoney, formatPrice } from '../../values/money.js';
import { findByName } from '../../values/name-search.js';
import { Refusal } from '../../values/refusal.js';
import { parseTypedAmount } from '../../values/typed/amount.js';
import { defineCommand } from '../command.js';
import { flag, line } from '../fields.js';

const MOST_BUDGETS = 40;
const PERIOD = /\s*(?:\/|\b(?:a|per|each|every)\s)?\s*(?:(y(?:ear(?:ly)?|r)|annually)|mo(?:nth(?:ly)?)?)$/i;

/** Those of the catalogue, and whatever the shared bills and the budgets go by. */
async function knownCategories(ledger: Ledger): Promise<string[]> {
  const named = [...(await listBills(ledger, 'channel')), ...(await ledger.db.budget.findMany())];
  return [...new Set([...named.flatMap(({ category }) => category?.toLowerCase() || []), ...CATEGORIES])];
}

/** A category that no bill has yet is taken, unless it looks like a slip on one that is known. */
async function categoryNamed(ledger: Ledger, typed: string | undefined): Promise<string | null> {
  const category = typed?.toLowerCase();
  if (!category || category === 'all') return null;
  const known = await knownCategories(ledger);
  const { suggestion } = findByName(category, known, (name) => name);
  if (suggestion && !known.includes(category))
    throw new Refusal(`No bill has the category "${typed}". Did you mean ${suggestion}?`);
  return category;
}

async function saveBudget(writing: Writing, budget: Budget): Promise<void> {
  const { db } = writing;
  const category = budget.category ?? '';
  if (budget.amountMinor === 0)
    throw new Refusal('A budget is more than nothing. To remove one, type "off" for its amount.');
  if ((await db.budget.count({ where: { category: { not: category } } })) >= MOST_BUDGETS)
    throw new Refusal(`There can be ${MOST_BUDGETS} budgets at most.`);
  const standing = standingOf(budget, await listBills(writing, 'channel'), await loadRates(writing));
  const data = { ...budget, category, counted: JSON.stringify(countedIn(standing)) };
  await db.budget.upsert({ where: { category }, create: data, update: data });
}

async function changeBudget(writing: Writing, by: Member, amount: string, typed: string | undefined): Promise<void> {
  const category = await categoryNamed(writing, typed);
  let summary = `Removed ${budgetName({ category })}.`;
  if (/^(?:off|none)$/i.test(amount)) {
    const { count } = await writing.db.budget.deleteMany({ where: { category: category ?? '' } });
    if (count === 0) throw new Refusal(`There is no ${category ?? 'overall'} budget to remove.`);
  } else {
    const money = parseTypedAmount(amount.replace(PERIOD, ''), homeCurrency(writing.household));
    const budget = { ...money, category, interval: PERIOD.exec(amount)?.[1] ? 'P1Y' : 'P1M' };
    await saveBudget(writing, budget);
    summary = `Set ${budgetName(budget)} to ${formatPrice(budget, budget.interval)}.`;
  }
  await recordEvent(writing, { type: 'settings.changed', memberId: by.id, summary });
  await reviewBudgets(writing);
}

async function budgetForm(ledger: Ledger): Promise<Form> {
  const options = (await knownCategories(ledger)).map((name) => ({ value: name, label: name }));
  return {
    title: 'Set a budget',
    fields: [
      {
        name: 'category',
        label: 'For',
        type: 'select',
        required: true,
        value: 'all',
        options: [{ value: 'all', label: 'All bills' }, ...options].slice(0, 100),
      },
      {
        name: 'amount',
        label: 'A month',
        type: 'text',
        required: true,
        hint: 'Such as 200, or 2400 a year. "off" removes it.',
      },
    ],
    submitLabel: 'Save',
    press: { command: 'budget', input: {} },
  };
}

function rowOf({ budget, total, isOver }: Standing): { cells: string[] } {
  const gap = formatMoney({ ...budget, amountMinor: Math.abs(budget.amountMinor - total.amountMinor) });
  return {
    cells: [
      budget.category ?? 'All bills',
      formatPrice(budget, budget.interval),
      total.parts.length > 0 ? `${totalText(total)} ${describeCadence(budget.interval)}` : 'nothing',
      `${gap} ${isOver ? 'over' : 'left'}`,
    ],
  };
}

export const budget = defineCommand({
  name: 'budget',
  summary: 'What the shared bills may cost, overall or in a category',
  arguments: ['amount...'],
  input: z.object({
    amount: line('for a month, such as 200; or 2400 a year; or off').optional(),
    category: line('such as video; all bills unless given').optional(),
    form: flag(),
  }),
  who: 'member',
  sameForAll: true,
  async run({ services, member }, { amount, category, form }) {
    if ((amount || form) && !member.isAdmin) throw new Refusal('Only an admin may change a budget.');
    if (amount) await writeAndReview(services, (writing) => changeBudget(writing, member, amount, category));
    const ledger = await readLedger(services);
    const wanted = amount ? null : await categoryNamed(ledger, category);
    const standings = (await budgetStandings(ledger)).filter((one) => !wanted || one.budget.category === wanted);
    const blocks = [
      standings.length > 0
        ? {
            type: 'table' as const,
            columns: ['For', 'Budget', 'The bills cost', 'That leaves'],
            rows: standings.map(rowOf),
          }
        : text(`No ${wanted ? `${wanted} ` : ''}budget is set.`),
      ...ratesNote(...standings.map(({ total }) => total)),
      note(
        'When a new bill or a rise takes a budget over, I ask its owner once. Private bills and trials do not count.',
      ),
      ...buttons(member.isAdmin && button('Set a budget', 'budget', { form: true }, { opensForm: true })),
    ];
    const data = standings.map(({ budget: set, total, isOver }) => ({
      ...set,
      totalMinor: total.amountMinor,
      over: isOver,
    }));
    return { card: { title: 'Budgets', blocks }, data, ...(form && { form: await budgetForm(ledger) }) };
  },
});
