import { plainCard } from '../cards/blocks.js';
import { openMailbox } from '../ledger/connections.js';
import { workingMailbox, type ConnectedMailbox } from '../ledger/evidence/mailboxes.js';
import { AccessRevoked } from '../ports/connection.js';
import { NotSent, type Mailbox, type SentMail } from '../ports/mailbox.js';
import { lastKnownBill } from '../ledger/bills/bills.js';
import { recordEvent } from '../ledger/history/events.js';
import { readLedger, writeLedger, type Writing } from '../ledger/ledger.js';
import type { Services } from '../ledger/services.js';
import { recordInstruction } from '../ledger/evidence/instructions.js';
import { conclude, tell } from '../outbox/messages.js';
import type { JobKind } from '../platform/jobs/job.js';
import type { StepReason } from '../policy/finding.js';
import { messageOf } from '../values/refusal.js';
import { actionById, moveAction, SEND_JOB, type Action } from './action.js';
import { claimMail, outgoingMail, type ClaimedMail } from './claim.js';
import { handToOwner } from './hand-over.js';
import { improveWording } from './letters/model-draft.js';
import { recordAgreement } from './negotiate.js';

/** A sent mail can take a moment to show in Sent. */
const PAUSES_BETWEEN_LOOKS_MS = [3_000, 15_000];
const TELL_OWNER_AFTER_MS = 30 * 60_000;

function failingKey(actionId: string): string {
  return `action-failing:${actionId}`;
}

async function recordSent(writing: Writing, action: Action, sent: SentMail): Promise<void> {
  const { billId, memberId, ruleId, request, step, recipient } = action;
  // Nothing is awaited after accepting an offer: the next charge is the proof.
  const state = step === 'accept' ? 'done' : 'sent';
  // Another process may have taken the claim for expired while the mail was leaving.
  const current = (await actionById(writing, action.id)) ?? action;
  if (current.sentAt) return;
  const settled = current.state === 'sending' || current.state === 'unknown' ? state : current.state;
  await moveAction(writing, current, {
    state: settled,
    sentAt: writing.now,
    externalId: sent.id,
    threadId: sent.threadId,
  });
  const summary = `Sent the ${step === 'opening' ? `request to ${request}` : `${step.replace('_', '-')} mail`} to ${recipient}.`;
  await recordEvent(writing, {
    type: 'action.sent',
    billId,
    memberId,
    ruleId,
    summary,
    facts: { actionId: action.id, request, step },
  });
  if (request === 'cancel' && step === 'opening' && settled === 'sent')
    await recordInstruction(writing, billId, { kind: 'notice_given' }, { memberId, ruleId });
  await recordAgreement(writing, action, { memberId });
  await conclude(writing, failingKey(action.id), plainCard('The mail has left', 'There is nothing to do.'));
}

async function markUnknown(services: Services, action: Action): Promise<void> {
  await writeLedger(services, async (writing) => {
    await moveAction(writing, action, { state: 'unknown' });
    await writing.enqueue(SEND_JOB, action.id);
  });
}

/** With its claim released, it no longer counts as a mail that may have left. */
async function handBack(writing: Writing, action: Action, reason: StepReason, quote?: string): Promise<void> {
  await moveAction(writing, action, { claimedAt: null });
  await handToOwner(writing, action, reason, quote);
}

async function recordFailure(services: Services, action: Action, error: unknown): Promise<void> {
  if (error instanceof AccessRevoked) {
    await writeLedger(services, (writing) => handBack(writing, action, 'no_mailbox'));
  } else if (error instanceof NotSent && !error.worthRetrying) {
    await writeLedger(services, (writing) => handBack(writing, action, 'send_refused', error.message));
  } else if (error instanceof NotSent || action.state === 'planned') {
    await writeLedger(services, (writing) => moveAction(writing, action, { state: 'planned', claimedAt: null }));
    throw error;
  } else {
    services.log.warn({ err: error, actionId: action.id }, 'A mail may or may not have left, so Sent is checked');
    await markUnknown(services, action);
  }
}

/** Nothing has left while a mailbox cannot even be opened. */
function openToSend(services: Services, { connection }: ConnectedMailbox): Mailbox {
  try {
    return openMailbox(services, connection);
  } catch (cause) {
    throw new NotSent(messageOf(cause), true, { cause });
  }
}

async function carryOut(services: Services, { action, mailbox: from, mail, draftOnly }: ClaimedMail): Promise<void> {
  let sent: SentMail | null = null;
  try {
    const mailbox = openToSend(services, from);
    if (draftOnly) await mailbox.saveDraft(mail);
    else sent = await mailbox.send(mail);
  } catch (error) {
    return recordFailure(services, action, error);
  }
  await writeLedger(services, async (writing) => {
    if (sent) return recordSent(writing, action, sent);
    await recordEvent(writing, {
      type: 'action.drafted',
      billId: action.billId,
      summary: `Left a draft to ${action.recipient}.`,
    });
    await handToOwner(writing, action, 'drafted');
  });
}

async function lookInSent(services: Services, action: Action): Promise<void> {
  const ledger = await readLedger(services);
  const from = await workingMailbox(ledger.db, action.sourceId ?? '');
  const since = action.claimedAt ?? action.plannedAt;
  const sent =
    from && (await openMailbox(services, from.connection).findSent(await outgoingMail(ledger, action, from), since));
  await writeLedger(services, async (writing) => {
    if (sent) return recordSent(writing, action, sent);
    const pause = PAUSES_BETWEEN_LOOKS_MS[action.lookups];
    if (pause === undefined) {
      await handToOwner(writing, action, 'outcome_unknown');
      return;
    }
    await moveAction(writing, action, { lookups: action.lookups + 1 });
    await writing.enqueue(SEND_JOB, action.id, pause);
  });
}

async function advance(services: Services, id: string): Promise<void> {
  const ledger = await readLedger(services);
  const action = await actionById(ledger, id);
  // This job never runs twice at once, so a claim that it finds belongs to a run that died.
  if (action?.state === 'sending') return markUnknown(services, action);
  if (action?.state !== 'planned' && action?.state !== 'unknown') return;
  if (action.notBefore && action.notBefore > ledger.today) return;
  if (action.state === 'unknown') return lookInSent(services, action);
  await improveWording(services, action);
  const claim = await writeLedger(services, (writing) => claimMail(writing, id));
  if (claim) await carryOut(services, claim);
}

async function tellOfFailure(writing: Writing, id: string, error: string): Promise<void> {
  const action = await actionById(writing, id);
  if (!action) return;
  const bill = await lastKnownBill(writing, action.billId);
  const card = plainCard(
    `The mail to ${bill.vendor} is held up`,
    `I keep trying, but so far it fails: ${error}`,
    'If the deadline is near, do it by hand.',
  );
  await tell(writing, {
    key: failingKey(id),
    to: bill.ownerId,
    alertsId: bill.ownerId,
    billId: bill.id,
    card,
    urgent: true,
  });
}

export function sendJob(services: Services): JobKind {
  return {
    name: SEND_JOB,
    run: (id) => advance(services, id),
    async pending() {
      const { db, today } = await readLedger(services);
      const due = await db.action.findMany({
        where: {
          state: { in: ['planned', 'sending', 'unknown'] },
          OR: [{ notBefore: null }, { notBefore: { lte: today } }],
        },
        orderBy: { plannedAt: 'asc' },
        select: { id: true },
      });
      return due.map(({ id }) => id);
    },
    async onFailure(id, { since, error }) {
      if (Date.now() - since.getTime() >= TELL_OWNER_AFTER_MS)
        await writeLedger(services, (writing) => tellOfFailure(writing, id, error));
    },
  };
}
