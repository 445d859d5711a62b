import { UNFINISHED } from '../actions/action.js';
import { keepDeadlineInStep } from '../actions/calendar-entries.js';
import { cancelByRule } from '../actions/cancel.js';
import { settleByLedger, raiseUnattendedCancellation } from '../actions/follow-through.js';
import { isRunning, listBills } from '../ledger/bills/bills.js';
import { earlierFinder, recordJudgements } from '../ledger/history/findings.js';
import { policySettings } from '../ledger/household.js';
import type { Ledger, Writing } from '../ledger/ledger.js';
import { backfillingSourceIds } from '../ledger/evidence/mailboxes.js';
import type { JudgeContext } from '../policy/context.js';
import type { Rebuilt } from './rebuild-vendors.js';
import { standingRules } from '../ledger/history/rules.js';
import { chunksOf, findInChunks } from '../ledger/stored.js';
import { usageFinder } from '../ledger/evidence/usage.js';
import { recordInstruction } from '../ledger/evidence/instructions.js';
import type { BillSummary } from '../policy/bill-summary.js';
import type { Judgement } from '../policy/finding.js';
import { judgeBill } from '../policy/judge.js';
import type { Bill } from '../bills/bill.js';
import { groupBy } from '../bills/lists.js';
import { doesTheSameJob } from '../values/categories.js';
import { addDays } from '../values/dates.js';
import { withdrawMootProposals } from './proposal-basis.js';
import { syncDecision } from './raise.js';

export function allBills(ledger: Ledger): Promise<BillSummary[]> {
  return listBills(ledger, 'system', { all: true });
}

/** Only those that could be a duplicate of one of these: of the same vendor, or doing the same job. */
export async function billsComparableTo(ledger: Ledger, bills: readonly Bill[]): Promise<BillSummary[]> {
  if (bills.some(({ cardExpiresOn }) => cardExpiresOn)) return allBills(ledger);
  const jobs = new Set(
    bills.flatMap(({ category }) => (category && doesTheSameJob(category) ? [category.toLowerCase()] : [])),
  );
  // Looked up apart, since as a condition on the bill it is tested for every one.
  const links = await ledger.db.billKey.findMany({ where: { key: { in: bills.map(({ vendorKey }) => vendorKey) } } });
  const sameVendor = { id: { in: links.map(({ billId }) => billId) } };
  return listBills(ledger, 'system', {
    all: true,
    where: { OR: [sameVendor, ...[...jobs].map((job) => ({ searchText: { endsWith: job } }))] },
  });
}

async function warnedCards({ db, today }: Ledger): Promise<JudgeContext['warnedCards']> {
  const where = { kind: 'card_expiring', state: { in: ['open', 'answered'] }, raisedOn: { gt: addDays(today, -180) } };
  return (await db.finding.findMany({ where })).map(({ billId, subject }) => ({
    billId,
    card: subject.split(' ')[0] ?? null,
  }));
}

async function actOnRule(writing: Writing, bill: Bill, { tier, ruleId, facts, actBy }: Judgement): Promise<void> {
  if (tier === 'cancel') await cancelByRule(writing, bill, ruleId, actBy);
  else if (ruleId && facts.kind === 'price_rise') {
    await recordInstruction(
      writing,
      bill.id,
      { kind: 'accept_price', price: facts.to, interval: facts.interval },
      { memberId: null, ruleId },
    );
  }
}

/** Judges freshly rebuilt bills, and does what each finding's tier calls for. `others` holds every bill that one of them could duplicate. */
export async function judgeBills(writing: Writing, rebuilt: Rebuilt['bills'], others: BillSummary[]): Promise<void> {
  if (rebuilt.length === 0) return;
  const { db, household, today } = writing;
  const tomorrow = addDays(today, 1);
  const ids = rebuilt.map(({ bill }) => bill.id);
  const rows = await findInChunks(ids, (chunk) =>
    db.bill.findMany({
      where: { id: { in: chunk } },
      select: {
        id: true,
        cacheHash: true,
        distrusted: true,
        unjudgedFrom: true,
        findings: true,
        decisions: { where: { liveBillId: { not: null } }, select: { id: true } },
        actions: { where: { state: { in: UNFINISHED } }, select: { request: true, step: true, state: true } },
      },
    }),
  );
  const stored = new Map(rows.map((row) => [row.id, row]));
  const deadlines = groupBy(
    await findInChunks(ids, (chunk) =>
      db.calendarEntry.findMany({ where: { billId: { in: chunk }, kind: 'deadline', wanted: true } }),
    ),
    ({ billId }) => billId,
  );
  const settings = policySettings(household);
  const rules = await standingRules(writing);
  const backfilling = await backfillingSourceIds(writing);
  const usageOf = await usageFinder(writing);
  const earlierOf = await earlierFinder(
    writing,
    rows.flatMap(({ findings }) => findings),
  );
  const caughtUp: string[] = [];

  for (const { bill, cacheHash } of rebuilt) {
    const row = stored.get(bill.id);
    // It has been rebuilt again since, by a review that judges it itself.
    if (row?.cacheHash !== cacheHash) continue;
    const historyPending = bill.notices.some(({ sourceId }) => backfilling.has(sourceId));
    const judgements = judgeBill(bill, {
      today,
      settings,
      rules,
      others,
      warnedCards: bill.cardExpiresOn ? await warnedCards(writing) : [],
      usage: usageOf(bill),
      distrusted: row.distrusted,
      historyPending,
      earlier: row.findings.map(earlierOf),
      unjudgedFrom: row.unjudgedFrom,
      isCancellationUnsent: row.actions.some(
        ({ request, step, state }) => request === 'cancel' && step === 'opening' && state === 'planned',
      ),
    });
    if (!historyPending && row.unjudgedFrom !== tomorrow) caughtUp.push(bill.id);
    if (row.actions.length > 0) await settleByLedger(writing, bill);
    await raiseUnattendedCancellation(writing, bill);
    const { fresh, touchesCard } = await recordJudgements(
      writing,
      bill.id,
      row.findings,
      judgements,
      historyPending && isRunning(bill),
    );
    for (const judgement of fresh) await actOnRule(writing, bill, judgement);
    if (row.findings.some(({ kind, state }) => kind === 'proposal' && state === 'open'))
      await withdrawMootProposals(writing, bill);
    if (touchesCard || row.decisions.length > 0) await syncDecision(writing, bill);
    await keepDeadlineInStep(writing, bill, deadlines.get(bill.id) ?? []);
  }
  for (const chunk of chunksOf(caughtUp, 400))
    await db.bill.updateMany({ where: { id: { in: chunk } }, data: { unjudgedFrom: tomorrow } });
}
