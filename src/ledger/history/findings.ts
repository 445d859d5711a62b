import type { Rows } from '../../platform/database/database.js';
import { newId } from '../../platform/ids.js';
import type { EarlierFinding, Finding, FindingFacts, FindingKind, Judgement } from '../../policy/finding.js';
import { recordEvent } from './events.js';
import type { Ledger, Writing } from '../ledger.js';
import { markBillStale } from '../evidence/stale-vendors.js';
import { findInChunks, parseStored } from '../stored.js';

const REQUEST_KINDS: readonly string[] = ['manual_step', 'counter_offer', 'proposal'] satisfies FindingKind[];

const GROUNDS: Record<Judgement['ground'], string> = {
  needs_decision: 'it needs a decision',
  rule: 'a rule covers it',
  trusted: 'the bill has renewed three times at a stable price',
  just_kept: 'its owner has just kept it at this price',
  within_tolerance: 'it is within the tolerance',
  under_auto_approve: 'it is under the auto-approve amount',
  baseline: 'it was there before the source was connected',
  too_old: 'it is too old to act on',
  routine: 'it is routine',
};

export function factsOf(finding: Pick<Rows.Finding, 'facts'>): FindingFacts {
  return parseStored<FindingFacts>(finding.facts);
}

/** It comes from an action or an assistant, and not from the ledger. */
export function isRequest({ kind }: { kind: string }): boolean {
  return REQUEST_KINDS.includes(kind);
}

const KIND_NAMES: Record<string, string> = {
  big_renewal: 'a large renewal',
  card_expiring: 'a payment card that runs out',
  charge_after_cancel: 'a charge after cancelling',
  counter_offer: "the vendor's offer",
  deadline: 'a deadline',
  double_charge: 'a double charge',
  duplicate_service: 'a second bill for the same thing',
  expiring: 'its expiry',
  lapsed: 'its lapsing',
  manual_step: 'a step to do by hand',
  missed: 'a moment that has passed',
  new_sender: 'mail from a new sender',
  new_vendor: 'a new bill',
  notice_deadline: 'the last day for notice',
  notice_unknown: 'its notice period',
  over_budget: 'going over the budget',
  payment_due: 'a payment that is due',
  payment_failed: 'a failed payment',
  price_rise: 'a price rise',
  proposal: "an assistant's proposal",
  renewal: 'a renewal',
  spend_jump: 'a jump in spending',
  term_ending: 'the end of its term',
  trial_converting: 'a trial that will cost money',
  unused: 'little or no use',
};

export function nameOfKind(kind: string): string {
  return KIND_NAMES[kind] ?? kind;
}

/** Tells of each stored finding whether anybody has really been told. */
export async function earlierFinder(
  { db }: Ledger,
  rows: readonly Rows.Finding[],
): Promise<(row: Rows.Finding) => EarlierFinding> {
  const asked = new Set(rows.flatMap(({ state, decisionId }) => (state === 'answered' ? [] : (decisionId ?? []))));
  const told = await findInChunks([...asked], async (ids) => {
    const where = { decisionId: { in: ids }, toldBy: { not: null } };
    const posted = await db.message.findMany({ where, select: { decisionId: true } });
    // Whoever pressed Later, or answered, has seen it.
    const pressed = await db.decision.findMany({ where: { id: { in: ids }, state: { in: ['snoozed', 'decided'] } } });
    return [...posted.map(({ decisionId }) => decisionId), ...pressed.map(({ id }) => id)];
  });
  const toldIds = new Set(told);
  return (row) => ({ ...row, facts: factsOf(row), isTold: row.state === 'answered' || toldIds.has(row.decisionId) });
}

export async function withdrawFinding(writing: Writing, { id, billId, kind, subject }: Rows.Finding): Promise<void> {
  await writing.db.finding.update({ where: { id }, data: { state: 'withdrawn' } });
  const summary = `Stopped asking about ${nameOfKind(kind)}.`;
  await recordEvent(writing, { type: 'finding.withdrawn', billId, summary, facts: { kind, subject } });
}

async function recordTier(
  writing: Writing,
  billId: string,
  { facts, subject, tier, ground, ruleId }: Judgement,
): Promise<void> {
  const raised = tier === 'escalate';
  await recordEvent(writing, {
    type: raised ? 'finding.raised' : 'finding.silent',
    billId,
    ruleId,
    summary: `${raised ? 'Brought up' : 'Silently handled'} ${nameOfKind(facts.kind)}, as ${GROUNDS[ground]}.`,
    facts: { kind: facts.kind, subject, tier, ground, finding: facts },
  });
}

/**
 * Brings a bill's stored findings into line with today's judgement. An answered one is never raised again.
 * Returns those whose tier is new, and whether the bill's card is touched.
 */
export async function recordJudgements(
  writing: Writing,
  billId: string,
  stored: readonly Rows.Finding[],
  judgements: readonly Judgement[],
  historyPending: boolean,
): Promise<{ fresh: Judgement[]; touchesCard: boolean }> {
  const { db, today } = writing;
  const unmatched = new Map(stored.filter((row) => !isRequest(row)).map((row) => [`${row.kind} ${row.subject}`, row]));
  const fresh: Judgement[] = [];
  for (const judgement of judgements) {
    const { subject, tier, ruleId, actBy } = judgement;
    const { kind } = judgement.facts;
    const row = unmatched.get(`${kind} ${subject}`);
    unmatched.delete(`${kind} ${subject}`);
    if (row?.state === 'answered') continue;
    const data = {
      tier,
      ruleId,
      actBy,
      state: tier === 'escalate' ? 'open' : 'silent',
      facts: JSON.stringify(judgement.facts),
    };
    if (!row) await db.finding.createMany({ data: { ...data, id: newId(), billId, kind, subject, raisedOn: today } });
    else if (Object.entries(data).some(([column, value]) => Reflect.get(row, column) !== value)) {
      await db.finding.updateMany({ where: { id: row.id }, data });
    }
    if (row?.state === data.state && row.tier === tier) continue;
    await recordTier(writing, billId, judgement);
    fresh.push(judgement);
  }
  // Findings that lean on history are not judged while it is incomplete, which is not to say that they ended.
  if (!historyPending)
    for (const row of unmatched.values()) if (row.state === 'open') await withdrawFinding(writing, row);
  return {
    fresh,
    touchesCard: stored.some(({ state }) => state === 'open') || fresh.some(({ tier }) => tier === 'escalate'),
  };
}

/** Asks a bill's owner for something that its own evidence does not show. The next review puts it on a card. */
export async function raiseRequest(
  writing: Writing,
  billId: string,
  { facts, subject, actBy }: Finding,
): Promise<void> {
  const { kind } = facts;
  const key = { billId, kind, subject };
  if (await writing.db.finding.findUnique({ where: { billId_kind_subject: key } })) return;
  await writing.db.finding.create({
    data: {
      ...key,
      id: newId(),
      tier: 'escalate',
      state: 'open',
      facts: JSON.stringify(facts),
      actBy,
      raisedOn: writing.today,
    },
  });
  await recordEvent(writing, {
    type: 'finding.raised',
    billId,
    summary: `Asked the owner about ${nameOfKind(kind)}.`,
    facts: { kind, subject, tier: 'escalate', ground: 'needs_decision', finding: facts },
  });
  await markBillStale(writing, billId);
}
