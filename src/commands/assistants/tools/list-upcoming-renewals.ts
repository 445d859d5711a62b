import { z } from 'zod';
import { homeTotal, sumOf, type HomeTotal } from '../../../bills/home-money.js';
import { overrunText } from '../../../cards/budget-text.js';
import { ratesText, totalText } from '../../../cards/total-text.js';
import { budgetStandings } from '../../../ledger/budgets.js';
import { loadRates } from '../../../ledger/rates.js';
import { countOf } from '../../../cards/blocks.js';
import { listBills } from '../../../ledger/bills/bills.js';
import { readLedger } from '../../../ledger/ledger.js';
import { memberNames } from '../../../ledger/members/members.js';
import { usageFinder } from '../../../ledger/evidence/usage.js';
import { visibleTo } from '../../../ledger/members/viewer.js';
import type { BillSummary } from '../../../policy/bill-summary.js';
import { groupBy } from '../../../bills/lists.js';
import { addDays, describeDistance, type CalendarDate } from '../../../values/dates.js';
import { billRecord, billSchema, dateField, minorUnits } from '../bill-record.js';
import { monthlyCost } from '../../../bills/yearly.js';
import { spokenName } from '../untrusted.js';
import { nextOffsetField, offsetField, partOf } from './fields.js';
import { defineTool } from './tool.js';

const USUAL_DAYS = 30;
const MOST_DAYS = 730;

/** A contract that renews in spring may need its notice this week. */
function fallsWithin(bill: BillSummary, today: CalendarDate, until: CalendarDate): boolean {
  const { nextDate, cancelBy, noticePeriod, termEnd } = bill;
  if (nextDate !== null && nextDate <= until) return true;
  return (noticePeriod ?? termEnd) !== null && cancelBy !== null && cancelBy >= today && cancelBy <= until;
}

function describeWindow(bills: readonly BillSummary[], monthly: HomeTotal, days: number, today: CalendarDate): string {
  const window = days === 0 ? 'today' : `in the next ${countOf(days, 'day')}`;
  if (bills.length === 0) return `Nothing comes up ${window}.`;
  const cost = monthly.parts.length > 0 ? `, costing ${totalText(monthly)} a month` : '';
  const rates = ratesText(monthly);
  const first = bills.find(({ nextDate }) => nextDate !== null && nextDate >= today);
  const next = first?.nextDate
    ? ` Next is ${spokenName(first.vendor)}, ${describeDistance(today, first.nextDate)}.`
    : '';
  return `${countOf(bills.length, 'bill')} ${bills.length === 1 ? 'comes' : 'come'} up ${window}${cost}.${rates ? ` ${rates}` : ''}${next}`;
}

export const listUpcomingRenewals = defineTool({
  name: 'list_upcoming_renewals',
  title: 'List upcoming renewals',
  description:
    'The bills that renew, or must be given notice, in the coming days: soonest first, with monthly cost, days left, evidence of use and what waits to be decided. Start a briefing here.',
  scopes: ['advise', 'approve'],
  effect: 'reads',
  input: z.strictObject({
    days: z.number().int().min(0).max(MOST_DAYS).default(USUAL_DAYS).describe('How many days to look ahead.'),
    offset: offsetField,
  }),
  output: z.object({
    today: dateField,
    until: dateField,
    total: z.number().int().describe('How many bills fall in the window.'),
    monthlyTotals: z
      .array(z.object({ amountMinor: minorUnits, currency: z.string() }))
      .describe('What they cost a month, one total for each currency.'),
    homeMonthlyTotal: z
      .object({ amountMinor: minorUnits, currency: z.string(), rates: z.string().nullable() })
      .describe('The same as one total in the home currency, and the rates that it used.'),
    overBudget: z.array(z.string()).describe('One sentence for each budget that the shared bills exceed.'),
    bills: z.array(
      billSchema.extend({ findings: z.array(z.string()).describe('What its open card asks about, if it has one.') }),
    ),
    nextOffset: nextOffsetField,
    otherBillIdsToDecide: z.array(z.string()).describe('Bills with an open card that this list does not show.'),
  }),
  untrustedFields: ['vendor', 'plan', 'untrustedQuote'],
  async run(store, { member }, { days, offset }) {
    const ledger = await readLedger(store);
    const { db, today } = ledger;
    const until = addDays(today, days);
    const bills = (await listBills(ledger, member)).filter((bill) => fallsWithin(bill, today, until));
    const { items, nextOffset } = partOf(bills, offset);
    const asked = groupBy(
      await db.finding.findMany({
        where: { state: 'open', decision: { state: 'open' }, bill: visibleTo(member) },
        select: { billId: true, kind: true },
        orderBy: [{ bill: { position: 'asc' } }, { kind: 'asc' }],
      }),
      ({ billId }) => billId,
    );
    const nameOf = await memberNames(ledger);
    const usageOf = await usageFinder(ledger);
    const shown = new Set(items.map(({ id }) => id));
    const costs = bills.flatMap((bill) => (bill.isLeavingTrial ? [] : sumOf(bill, monthlyCost(bill))));
    const monthly = homeTotal(costs, await loadRates(ledger));
    const waiting = asked.size > 0 ? `${countOf(asked.size, 'decision')} waiting.` : 'nothing to decide.';
    return {
      speech: `${describeWindow(bills, monthly, days, today)} There ${asked.size > 1 ? 'are' : 'is'} ${waiting}`,
      data: {
        today,
        until,
        total: bills.length,
        monthlyTotals: monthly.parts,
        homeMonthlyTotal: { amountMinor: monthly.amountMinor, currency: monthly.currency, rates: ratesText(monthly) },
        overBudget: (await budgetStandings(ledger)).filter(({ isOver }) => isOver).map(overrunText),
        bills: items.map((bill) => ({
          ...billRecord(bill, { today, owner: nameOf(bill.ownerId), usage: usageOf(bill) }),
          findings: [...new Set(asked.get(bill.id)?.map(({ kind }) => kind))],
        })),
        nextOffset,
        otherBillIdsToDecide: [...asked.keys()].filter((id) => !shown.has(id)),
      },
    };
  },
});
