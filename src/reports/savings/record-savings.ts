import { recordEvent, type NewEvent } from '../../ledger/history/events.js';
import { readLedger, writeLedger, type LedgerStore, type Ledger } from '../../ledger/ledger.js';
import { loadSavingCases } from './saving-cases.js';
import { provenSavings } from './saving-proof.js';
import { recordedSavings, type RecordedSaving, type Saving } from './savings.js';
import type { JobKind } from '../../platform/jobs/job.js';
import { formatDate } from '../../values/dates.js';
import { formatMoney } from '../../values/money.js';
import { ledgerMoment, whenChanged } from '../when-changed.js';

const SAVINGS_JOB = 'savings.record';

function nameOf({ amount, dueOn, claim }: Saving): string {
  const when = dueOn ? ` for ${formatDate(dueOn)}` : claim.interval ? ' a year' : '';
  return `${formatMoney(amount)}${when}`;
}

function groundOf({ stage, claim }: Saving): string {
  if (claim.yearlyMinor && stage === 'expected') return 'a cheaper bill has replaced it';
  if (claim.cause === 'cancellation')
    return stage === 'expected' ? 'the cancellation is confirmed' : 'a statement covers that day and shows no charge';
  return stage === 'expected'
    ? `a lower price than ${formatMoney(claim.was)} is agreed`
    : 'a statement shows the agreed price';
}

function eventOf(type: NewEvent['type'], billId: string, saving: Saving, summary: string): NewEvent {
  const { key, stage, amount, dueOn, claim } = saving;
  return { type, billId, summary, facts: { key, stage, amount, dueOn, claim } satisfies Saving };
}

/** What the evidence bears out now, by key. */
async function provenNow(
  ledger: Ledger,
  recorded: RecordedSaving[],
): Promise<Map<string, { billId: string; saving: Saving }>> {
  const proven = new Map<string, { billId: string; saving: Saving }>();
  for (const [billId, savingCase] of await loadSavingCases(ledger, recorded))
    for (const saving of provenSavings(savingCase)) proven.set(saving.key, { billId, saving });
  return proven;
}

/** Every bill's savings as `recordSavings` would leave them, for whoever may not write. */
export async function currentSavings(ledger: Ledger): Promise<RecordedSaving[]> {
  const recorded = await recordedSavings(ledger);
  if (await awaitsReview(ledger)) return recorded.filter(({ stands }) => stands);
  return [...(await provenNow(ledger, recorded)).values()].map(({ billId, saving }) => ({
    ...saving,
    billId,
    stands: true,
  }));
}

/** The events that would bring the recorded savings into line with the evidence. */
async function missingEvents(ledger: Ledger): Promise<NewEvent[]> {
  const recorded = await recordedSavings(ledger);
  const proven = await provenNow(ledger, recorded);
  const standing = new Map(recorded.filter(({ stands }) => stands).map((saving) => [saving.key, saving]));
  return [
    ...[...standing.values()]
      .filter(({ key }) => !proven.has(key))
      .map((saving) =>
        eventOf(
          'saving.withdrawn',
          saving.billId,
          saving,
          `Withdrew the ${saving.stage} saving of ${nameOf(saving)}: the ledger no longer bears it out.`,
        ),
      ),
    ...[...proven.values()]
      .filter(({ saving }) => !standing.has(saving.key))
      .map(({ billId, saving }) =>
        eventOf(
          `saving.${saving.stage}`,
          billId,
          saving,
          `${saving.stage === 'expected' ? 'Expects' : 'Verified'} a saving of ${nameOf(saving)}: ${groundOf(saving)}.`,
        ),
      ),
  ];
}

/** A statement counts as covering its days before its lines have reached their bills. */
async function awaitsReview({ db }: Ledger): Promise<boolean> {
  return (await db.staleVendor.count()) > 0;
}

/** False where it must wait for a review. It writes only when something has changed. */
export async function recordSavings(store: LedgerStore): Promise<boolean> {
  const ledger = await readLedger(store);
  if (await awaitsReview(ledger)) return false;
  if ((await missingEvents(ledger)).length === 0) return true;
  return writeLedger(store, async (writing) => {
    if (await awaitsReview(writing)) return false;
    for (const event of await missingEvents(writing)) await recordEvent(writing, event);
    return true;
  });
}

export function savingsJob(store: LedgerStore): JobKind {
  return whenChanged(
    SAVINGS_JOB,
    async () => ledgerMoment(await readLedger(store)),
    () => recordSavings(store),
  );
}
