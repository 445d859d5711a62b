import { workingMailbox } from '../../ledger/evidence/mailboxes.js';
import type { Writing } from '../../ledger/ledger.js';
import { Refusal } from '../../values/refusal.js';
import { addToScan, scanOf } from './scan-state.js';

/**
 * Sets a mailbox's mail waiting to be read anew, and returns how many. Each reading stands until its successor is
 * stored, and what people said of a bill is kept apart from readings, so nothing of theirs is lost.
 */
export async function rereadMailbox(writing: Writing, sourceId: string): Promise<number> {
  const mailbox = await workingMailbox(writing.db, sourceId);
  if (!mailbox) throw new Refusal('That mailbox is not connected. Connect it again first.');
  const mails = await writing.db.mail.findMany({
    where: { sourceId, verdict: { notIn: ['own', 'reply'] } },
    // `read` sorts first, so the mails that hold bills are read first.
    orderBy: [{ verdict: 'asc' }, { date: 'desc' }],
    select: { externalId: true },
  });
  await addToScan(
    writing,
    sourceId,
    scanOf(mailbox),
    mails.map(({ externalId }) => externalId),
  );
  return mails.length;
}
