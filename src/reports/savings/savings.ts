import type { Interval } from '../../values/cadence.js';
import type { CalendarDate } from '../../values/dates.js';
import { sumByCurrency, type Money } from '../../values/money.js';
import type { Ledger } from '../../ledger/ledger.js';
import { parseStored } from '../../ledger/stored.js';
import type { Viewer } from '../../ledger/members/viewer.js';
import { hiddenBillIds } from '../../ledger/history/visible-events.js';

/** What a cancellation or an agreed price promises, as a member's word made it. */
export interface ExpectedSaving {
  /** The instruction that made it. Stored events hold it under this name. */
  wordId: string;
  cause: 'cancellation' | 'lower_price';
  /** Where another bill took its place: what a year saves, set against that one. */
  yearlyMinor?: number;
  /** The day of the confirmation or the agreement. */
  madeOn: CalendarDate;
  /** What each due date would have cost, and what it should cost now. */
  was: Money;
  nowMinor: number;
  interval: Interval | null;
}

/** The facts of a `saving.*` event. */
export interface Saving {
  /** One saving, however often it is recorded and withdrawn. */
  key: string;
  stage: 'expected' | 'verified';
  /** Expected: a year's worth. Verified: one due date's. */
  amount: Money;
  dueOn: CalendarDate | null;
  claim: ExpectedSaving;
}

export interface RecordedSaving extends Saving {
  billId: string;
  stands: boolean;
}

/** The last word on each saving that was ever recorded. */
export async function recordedSavings({ db }: Ledger): Promise<RecordedSaving[]> {
  const events = await db.event.findMany({
    where: { type: { in: ['saving.expected', 'saving.verified', 'saving.withdrawn'] } },
    select: { type: true, billId: true, facts: true },
    orderBy: { id: 'asc' },
  });
  const latest = new Map<string, RecordedSaving>();
  for (const { type, billId, facts } of events) {
    const saving = parseStored<Saving>(facts);
    if (billId) latest.set(saving.key, { ...saving, billId, stands: type !== 'saving.withdrawn' });
  }
  return [...latest.values()];
}

export async function savingsVisibleTo(ledger: Ledger, viewer: Viewer): Promise<RecordedSaving[]> {
  const hidden = await hiddenBillIds(ledger, viewer);
  return (await recordedSavings(ledger)).filter(({ stands, billId }) => stands && !hidden.has(billId));
}

export function totalsOf(savings: readonly Saving[]): Record<Saving['stage'], Money[]> {
  const total = (wanted: Saving['stage']): Money[] =>
    sumByCurrency(savings.filter(({ stage }) => stage === wanted).map(({ amount }) => amount));
  return { expected: total('expected'), verified: total('verified') };
}
