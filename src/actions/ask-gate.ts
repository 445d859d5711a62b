import type { Ledger } from '../ledger/ledger.js';
import { mailboxForBill, type ConnectedMailbox } from '../ledger/evidence/mailboxes.js';
import { standingRules } from '../ledger/history/rules.js';
import { vendorAddresses } from '../ledger/evidence/vendor-addresses.js';
import type { BillSummary } from '../policy/bill-summary.js';
import { gate, type Verdict } from '../policy/gate.js';
import type { Contact } from '../bills/bill.js';
import { senderOf } from '../values/addresses.js';
import { sendsFrom, vendorByKey } from '../values/catalogue/catalogue.js';
import type { Action } from './action.js';

const DAY_MS = 86_400_000;

export interface Intent extends Pick<Action, 'request' | 'step' | 'memberId' | 'ruleId'> {
  recipient: Contact | null;
  /** The member was not the owner, and was allowed to decide for them. */
  standsIn: boolean;
}

/** A mailbox is lent for writing to the vendor, not to wherever the bill's new owner says. */
async function goesToVendor(ledger: Ledger, bill: BillSummary, recipient: Contact | null): Promise<boolean> {
  if (recipient?.trust !== 'owner') return true;
  const known = vendorByKey(bill.vendorKey);
  // The new owner can rename the bill, so the catalogue counts only for a vendor whose mail it really has.
  if (known && sendsFrom(known, bill.lastMail?.sender ?? '') && sendsFrom(known, recipient.address)) return true;
  const { offered } = await vendorAddresses(ledger, bill);
  return [...bill.senders.map(({ id }) => id), ...offered.map(senderOf)].includes(senderOf(recipient.address));
}

/** Gathers what the gate needs to know from the ledger as it stands now. */
export async function askGate(
  ledger: Ledger,
  bill: BillSummary,
  intent: Intent,
): Promise<{ verdict: Verdict; mailbox: ConnectedMailbox | null }> {
  const { db, household, now } = ledger;
  const known = await mailboxForBill(ledger, bill);
  const mailbox =
    known && (known.source.ownerId === bill.ownerId || (await goesToVendor(ledger, bill, intent.recipient)))
      ? known
      : null;
  const authority =
    intent.memberId === null
      ? { rule: (await standingRules(ledger)).find(({ id }) => id === intent.ruleId) ?? null }
      : { member: { id: intent.memberId, standsIn: intent.standsIn } };
  const verdict = gate({
    kind: intent.step === 'accept' ? 'accept' : intent.request,
    bill,
    authority,
    mode: household.mode,
    recipient: intent.recipient,
    hasMailbox: mailbox !== null,
    sentToday: await db.action.count({ where: { claimedAt: { gt: new Date(now.getTime() - DAY_MS) } } }),
    dailyCap: household.dailyMailCap,
  });
  return { verdict, mailbox };
}
