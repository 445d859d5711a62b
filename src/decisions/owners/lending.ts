import { consentCard } from '../../cards/consent-card.js';
import { recordEvent } from '../../ledger/history/events.js';
import type { Ledger, Writing } from '../../ledger/ledger.js';
import type { Member } from '../../ledger/members/members.js';
import { markBillStale } from '../../ledger/evidence/stale-vendors.js';
import { tell } from '../../outbox/messages.js';
import type { BillSummary } from '../../policy/bill-summary.js';

/** Tells whose mailbox a bill's vendor knows. Null where that is no mailbox that mail could leave. */
export async function mailboxOwners({ db }: Ledger): Promise<(bill: BillSummary) => string | null> {
  const sources = await db.source.findMany({ where: { kind: 'mailbox' } });
  return ({ mailSourceId }) => sources.find(({ id }) => id === mailSourceId)?.ownerId ?? null;
}

/** How the keys start of the cards that ask one member about another, for one bill or for several. */
export function consentKey(lenderId: string, ownerId: string, billId: string | null): string {
  return `consent:${lenderId}:${ownerId}:${billId ?? 'several'}:`;
}

export async function askToLend(
  writing: Writing,
  bills: readonly BillSummary[],
  lenderId: string,
  owner: Member,
): Promise<void> {
  const billId = bills.length === 1 ? bills[0]?.id : undefined;
  const key = `${consentKey(lenderId, owner.id, billId ?? null)}${writing.id}`;
  await tell(writing, { key, to: lenderId, billId, card: consentCard(bills, owner) });
}

/** The gate asks again just before a mail is sent, so withdrawing also holds back what is already planned. */
export async function setLending(
  writing: Writing,
  bills: readonly BillSummary[],
  lender: Member,
  isLent: boolean,
): Promise<void> {
  const mailLentBy = isLent ? lender.id : null;
  const summary = isLent
    ? `Let its mail leave ${lender.name}'s mailbox.`
    : `Stopped its mail from leaving ${lender.name}'s mailbox.`;
  for (const { id } of bills) {
    if (await writing.db.bill.count({ where: { id, mailLentBy } })) continue;
    await writing.db.bill.update({ where: { id }, data: { mailLentBy } });
    await recordEvent(writing, { type: 'mailbox.changed', billId: id, memberId: lender.id, summary });
    await markBillStale(writing, id);
  }
}
