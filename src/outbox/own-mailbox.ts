import type { Reading } from '../ledger/ledger.js';
import { workingMailboxes, type ConnectedMailbox } from '../ledger/mailboxes.js';
import type { Member } from '../ledger/members.js';

/** Mail for a member goes from this mailbox to its own address, since nobody but the member can have chosen that. */
export async function ownMailbox(reading: Reading, member: Member): Promise<ConnectedMailbox | null> {
  const mailboxes = await workingMailboxes(reading, member.id);
  return mailboxes.find(({ source }) => source.key === member.email?.toLowerCase()) ?? mailboxes[0] ?? null;
}
