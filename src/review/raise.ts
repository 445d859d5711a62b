import { dropEntries, remindLater } from '../actions/calendar-entries.js';
import { recordEvent } from '../ledger/history/events.js';
import { isRequest, nameOfKind } from '../ledger/history/findings.js';
import type { Writing } from '../ledger/ledger.js';
import type { Prisma, Rows } from '../platform/database/database.js';
import { hashOf, newId } from '../platform/ids.js';
import type { BillSummary } from '../policy/bill-summary.js';
import { comingPrice } from '../policy/coming-price.js';
import { addDays, daysBetween, earliest, formatDate } from '../values/dates.js';
import { closingWords } from './closing-reason.js';
import { awaitedMemberId } from './card/deciders.js';
import { publishDecision } from './card/publish.js';
import { returnDay } from './card/view.js';

const DAYS_IN_SIGHT = 7;

export async function endDecision(
  writing: Writing,
  id: string,
  ending: Pick<Prisma.DecisionUpdateInput, 'state' | 'outcome' | 'choice' | 'decidedById'>,
): Promise<void> {
  await writing.db.decision.update({ where: { id }, data: { ...ending, liveBillId: null, endedAt: writing.now } });
  await dropEntries(writing, { key: { startsWith: `later:${id}:` } });
}

/** `bill` is null where it has left the ledger. */
export async function closeDecision(
  writing: Writing,
  decision: Rows.Decision,
  bill: BillSummary | null,
): Promise<void> {
  const gone = await writing.db.finding.findMany({ where: { decisionId: decision.id } });
  const outcome = await closingWords(writing, bill, gone);
  await endDecision(writing, decision.id, { state: 'closed', outcome });
  await recordEvent(writing, {
    type: 'decision.closed',
    billId: decision.billId,
    summary: outcome,
    facts: { decisionId: decision.id },
  });
  await publishDecision(writing, decision.id);
}

async function openDecision(
  writing: Writing,
  billId: string,
  open: readonly Rows.Finding[],
  factsHash: string,
): Promise<string> {
  const id = newId();
  await writing.db.decision.create({
    data: { id, billId, liveBillId: billId, state: 'open', factsHash, openedOn: writing.today, openedAt: writing.now },
  });
  const kinds = open.map(({ kind }) => kind);
  await recordEvent(writing, {
    type: 'decision.opened',
    billId,
    summary: `Asked about ${kinds.map(nameOfKind).join(' and ')}.`,
    facts: { decisionId: id, kinds },
  });
  return id;
}

/** An edit notifies nobody. A step cannot wait for the owner to scroll back, and an old card is out of sight. */
function needsTelling(finding: Rows.Finding, { returnedOn, openedOn }: Rows.Decision, today: string): boolean {
  if (finding.kind === 'proposal') return false;
  return isRequest(finding) || finding.kind === 'missed' || daysBetween(returnedOn ?? openedOn, today) > DAYS_IN_SIGHT;
}

/** The day on which a card that was put off comes back, which follows a deadline that has moved earlier. */
async function returnsOn(
  writing: Writing,
  live: Rows.Decision,
  bill: BillSummary,
  open: readonly Rows.Finding[],
): Promise<string> {
  const { today } = writing;
  const planned = live.snoozedUntil ?? today;
  const actBy = earliest(open.map((finding) => finding.actBy).filter((day) => day !== null && day >= today));
  if (!actBy || planned <= actBy || planned <= addDays(today, 1)) return planned;
  const date = actBy === today ? today : returnDay(actBy, today, open);
  const outcome = `Put off until later. Its deadline has moved, so the card returns on ${formatDate(date)}.`;
  await writing.db.decision.update({ where: { id: live.id }, data: { snoozedUntil: date, outcome } });
  await dropEntries(writing, { key: { startsWith: `later:${live.id}:` } });
  await remindLater(writing, bill, { decisionId: live.id, memberId: await awaitedMemberId(writing, bill), date });
  return date;
}

/** Its own question has gone by, or was a stranger's, so what is asked now gets a card of its own. */
async function isOvertaken(
  { db, today }: Writing,
  { id }: Rows.Decision,
  open: readonly Rows.Finding[],
): Promise<boolean> {
  if (open.some(({ decisionId }) => decisionId === id)) return false;
  if (open.some(({ kind }) => kind === 'new_sender' || kind === 'missed')) return true;
  const OR = [{ kind: 'new_sender' }, { actBy: { lt: today }, kind: { notIn: ['manual_step', 'counter_offer'] } }];
  return (await db.finding.count({ where: { decisionId: id, OR } })) > 0;
}

/** One question at a time for a bill: it opens with its first open finding, later ones join it, and it closes with its last. */
export async function syncDecision(writing: Writing, bill: BillSummary): Promise<void> {
  const { db, today } = writing;
  const open = await db.finding.findMany({
    where: { billId: bill.id, state: 'open' },
    orderBy: [{ kind: 'asc' }, { subject: 'asc' }],
  });
  let live = await db.decision.findUnique({ where: { liveBillId: bill.id } });
  if (live && (open.length === 0 || (await isOvertaken(writing, live, open)))) {
    await closeDecision(writing, live, bill);
    live = null;
  }
  if (open.length === 0) return;
  const factsHash = hashOf(
    ...open.map(({ facts }) => facts),
    JSON.stringify([bill.contact?.address, comingPrice(bill)?.amountMinor]),
  );
  const id = live?.id ?? (await openDecision(writing, bill.id, open, factsHash));
  const joining = open.filter(({ decisionId }) => decisionId !== id);
  if (joining.length > 0)
    await db.finding.updateMany({
      where: { id: { in: joining.map((finding) => finding.id) } },
      data: { decisionId: id },
    });

  if (live && live.factsHash !== factsHash) {
    // A nudge was about the old findings, and the new ones may have a deadline of their own.
    const fresh = joining.length > 0 ? { nudgedOn: null, adminToldOn: null, returnedOn: today } : {};
    await db.decision.update({ where: { id }, data: { factsHash, revision: { increment: 1 }, ...fresh } });
  }
  if (live?.state === 'snoozed' && (joining.length > 0 || (await returnsOn(writing, live, bill, open)) <= today)) {
    await db.decision.update({
      where: { id },
      data: { state: 'open', showing: { increment: 1 }, returnedOn: today, snoozedUntil: null, outcome: null },
    });
  }
  const shown = live?.state === 'open' ? live : null;
  const news = shown && joining.find((finding) => needsTelling(finding, shown, today));
  await publishDecision(writing, id, news ? [{ to: await awaitedMemberId(writing, bill), occasion: news.id }] : []);
}
