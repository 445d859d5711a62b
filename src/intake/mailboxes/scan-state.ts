import { workingMailbox, type ConnectedMailbox } from '../../ledger/evidence/mailboxes.js';
import type { Writing, Ledger } from '../../ledger/ledger.js';
import { parseStored } from '../../ledger/stored.js';
import type { Rows } from '../../platform/database/database.js';
import { addMonths } from '../../values/dates.js';
import { Refusal } from '../../values/refusal.js';
import { SCAN_JOB } from './job-names.js';
import { addWaiting } from './waiting-mail.js';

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

/** A yearly bill's last receipt, with a month to spare. */
const BACKFILL_MONTHS = 13;

/** Background reading of a mailbox: a backfill, a gap in its history, or a reread. */
export interface Scan {
  /**
   * What is still to be listed. The likely bills are listed first, so that they are read first, and then the rest.
   * `gapFrom` is the last sync: since then, what its owner sent or what went to spam may belong to a correspondence.
   */
  listing: { after: string; likelyBills: boolean; page: string | null; gapFrom?: string } | null;
  /** Mails set waiting so far. */
  total: number;
}

export function scanOf({ scan }: Pick<Rows.Mailbox, 'scan'>): Scan {
  return scan === null ? { listing: null, total: 0 } : parseStored<Scan>(scan);
}

export async function saveScan({ db, enqueue }: Writing, sourceId: string, scan: Scan): Promise<void> {
  await db.mailbox.update({ where: { sourceId }, data: { scan: JSON.stringify(scan) } });
  await enqueue(SCAN_JOB, sourceId);
}

/** Lists the whole window even after a short gap: listing costs next to nothing, and known mail is not fetched again. */
export async function beginScan(writing: Writing, mailbox: Omit<ConnectedMailbox, 'source'>): Promise<void> {
  const { listing, total } = scanOf(mailbox);
  const lastSync = mailbox.connection.workedAt?.toISOString();
  const windowStart = new Date(addMonths(writing.today, -BACKFILL_MONTHS)).toISOString();
  const [after = windowStart] = [windowStart, listing?.after, lastSync].filter((each) => each !== undefined).toSorted();
  const gapFrom = listing?.gapFrom ?? lastSync;
  await saveScan(writing, mailbox.sourceId, { listing: { after, likelyBills: true, page: null, gapFrom }, total });
}

/** Sets mail waiting behind whatever the scan holds already. */
export async function addToScan(
  writing: Writing,
  sourceId: string,
  scan: Scan,
  ids: string[],
  unlikely: boolean = false,
): Promise<void> {
  const added = await addWaiting(writing, sourceId, ids, { background: true, firstPosition: scan.total, unlikely });
  await saveScan(writing, sourceId, { ...scan, total: scan.total + added });
}

export async function scanProgress(
  { db }: Ledger,
  mailbox: Rows.Mailbox,
): Promise<{ read: number; total: number; isListing: boolean } | null> {
  if (mailbox.scan === null) return null;
  const { listing, total } = scanOf(mailbox);
  const left = await db.waitingMail.count({ where: { sourceId: mailbox.sourceId, background: true } });
  return { read: Math.max(0, total - left), total, isListing: listing !== null };
}
