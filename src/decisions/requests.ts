import { unfinishedActions, type Action } from '../actions/action.js';
import { startCancellation } from '../actions/cancel.js';
import { closeCorrespondence } from '../actions/hand-over.js';
import type { Letter } from '../actions/letters/compose-letter.js';
import { planMail, type LetterTopic } from '../actions/plan.js';
import type { Contact } from '../bills/bill.js';
import { recordInstruction } from '../ledger/evidence/instructions.js';
import type { Writing } from '../ledger/ledger.js';
import type { Member } from '../ledger/members/members.js';
import type { BillSummary } from '../policy/bill-summary.js';
import type { FindingFacts, StepReason, VendorRequest } from '../policy/finding.js';
import { disputedTogether, totalOwed } from '../policy/owed.js';
import type { Decision } from '../review/card/decision.js';
import { defaultTarget, routeFor } from '../review/card/view.js';
import { earliest } from '../values/dates.js';
import type { Money } from '../values/money.js';
import { Refusal } from '../values/refusal.js';

/** What a member may add to a choice that writes to the vendor. */
export interface MailOptions {
  /** An address that they vouch for. */
  to?: string;
  target?: Money;
  wording?: Partial<Letter>;
}

export const VENDOR_REQUESTS = ['cancel', 'negotiate', 'downgrade', 'dispute'] as const satisfies VendorRequest[];

const HELD_BACK: readonly (StepReason | undefined)[] = ['drafted', 'no_mailbox', 'send_refused'];

/** The charge that a dispute is about. */
function disputedCharge(findings: readonly FindingFacts[]): LetterTopic['charge'] {
  const together = disputedTogether(findings);
  for (const facts of [...together, ...findings]) {
    if (facts.kind === 'charge_after_cancel') {
      const dates = together.flatMap((one) => ('on' in one ? one.on : []));
      const price = totalOwed(together)[0] ?? null;
      return { ...facts, price, unrefunded: dates.length > 1 ? dates : undefined };
    }
    if (facts.kind === 'double_charge')
      return { on: facts.dates.at(-1) ?? '', price: facts.price, proof: 'statement', dates: facts.dates };
    if (facts.kind === 'price_rise') return { on: facts.startsOn, price: facts.to, proof: 'statement' };
  }
  return undefined;
}

/** What a request's mail says besides the bill's own facts. A preview and the mail itself must agree on it. */
export function topicOf(
  request: VendorRequest,
  findings: readonly FindingFacts[],
  typedTarget: Money | undefined,
): Pick<LetterTopic, 'target' | 'charge'> {
  return {
    target: typedTarget ?? (request === 'negotiate' || request === 'dispute' ? defaultTarget(findings) : null),
    charge: request === 'dispute' ? disputedCharge(findings) : undefined,
  };
}

/** A request of this kind that is still under way. One that waits for the owner gives way to a new address, or to mail having become possible. */
export async function requestUnderWay(
  writing: Writing,
  bill: BillSummary,
  request: VendorRequest,
  { to }: MailOptions,
): Promise<Action | undefined> {
  const running = (await unfinishedActions(writing, bill.id)).findLast((action) => action.request === request);
  if (running?.state !== 'manual') return running;
  const wasHeldBack = running.step === 'opening' && !running.claimedAt && HELD_BACK.includes(running.details.reason);
  if (!to && !(wasHeldBack && (await routeFor(writing, bill)) === 'mail')) return running;
  await closeCorrespondence(writing, running, 'stopped');
  return undefined;
}

export async function vouchFor(writing: Writing, bill: BillSummary, member: Member, address: string): Promise<Contact> {
  if (member.id !== bill.ownerId) throw new Refusal("Only the bill's owner can say where its mail goes.");
  await recordInstruction(
    writing,
    bill.id,
    { kind: 'edit', fields: { contactAddress: address } },
    { memberId: member.id },
  );
  return { address, trust: 'owner' };
}

/** Starts a request to the vendor on the word of a member who may decide. */
export async function startRequest(
  writing: Writing,
  {
    bill,
    member,
    request,
    decision,
  }: { bill: BillSummary; member: Member; request: VendorRequest; decision: Decision | null },
  { to, target, wording }: MailOptions,
): Promise<Action> {
  const findings = decision?.findings ?? [];
  // A rise may be months off, but whoever cancels does not want the next renewal either.
  const deadlines = [decision?.actBy ?? bill.cancelBy, request === 'cancel' ? bill.cancelBy : null];
  const plan = {
    memberId: member.id,
    ruleId: null,
    standsIn: member.id !== bill.ownerId,
    recipient: to ? await vouchFor(writing, bill, member, to) : bill.contact,
    decisionId: decision?.id ?? null,
    actBy: request === 'dispute' ? null : earliest(deadlines.filter((day) => day !== null && day >= writing.today)),
    wording,
  };
  if (request === 'cancel') return startCancellation(writing, bill, plan);
  return planMail(writing, bill, { ...plan, ...topicOf(request, findings, target), request, step: 'opening' });
}
