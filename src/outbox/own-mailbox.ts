import type { Ledger } from '../ledger/ledger.js';
import { workingMailboxes, type ConnectedMailbox } from '../ledger/evidence/mailboxes.js';
import type { Member } from '../ledger/members/members.js';

/** Mail for a member goes from this mailbox to its own address, since nobody but the member can have chosen that. */
export async function ownMailbox(ledger: Ledger, member: Member): Promise<ConnectedMailbox | null> {
  const mailboxes = await workingMailboxes(ledger, member.id);
  return mailboxes.find(({ source }) => source.key === member.email?.toLowerCase()) ?? mailboxes[0] ?? null;
}
