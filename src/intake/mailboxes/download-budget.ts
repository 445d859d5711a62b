import type { Writing } from '../../ledger/ledger.js';
import type { Rows } from '../../platform/database/database.js';

const DAY_MS = 86_400_000;

/**
 * Gmail shuts a mailbox out for hours past about 2,500 MB a day. Any 24 hours can touch two of our days, and new mail
 * and the owner's other programs need their part.
 */
const BACKGROUND_KB_A_DAY = 1_000_000;

type Downloads = Pick<Rows.Mailbox, 'downloadingSince' | 'downloadedKb'>;

function spentKb({ downloadingSince, downloadedKb }: Downloads, now: Date): number {
  return downloadingSince && Math.abs(now.getTime() - downloadingSince.getTime()) < DAY_MS ? downloadedKb : 0;
}

export function mayDownload(mailbox: Downloads, now: Date): boolean {
  return spentKb(mailbox, now) < BACKGROUND_KB_A_DAY;
}

export async function countDownload({ db, now }: Writing, sourceId: string, bytes: number): Promise<void> {
  const mailbox = await db.mailbox.findUnique({ where: { sourceId } });
  if (!mailbox) return;
  const before = spentKb(mailbox, now);
  // It travels as base64.
  const downloadedKb = before + Math.ceil((bytes * 4) / 3 / 1000);
  await db.mailbox.update({
    where: { sourceId },
    data: { downloadedKb, downloadingSince: before > 0 ? mailbox.downloadingSince : now },
  });
}
