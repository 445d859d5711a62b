import { insertMany, type Prisma } from '../../platform/database/database.js';
import { hashOf } from '../../platform/ids.js';
import type { MailReading } from '../../readers/mail/mail.js';
import { viaKey } from '../../bills/vendor-groups.js';
import type { Notice, UsageSignal } from '../../values/notice.js';
import { dateInZone } from '../../values/time-zones.js';
import { vendorKey } from '../../values/vendor-names.js';
import { recordEvent } from '../history/events.js';
import type { Writing } from '../ledger.js';
import { latestArrival } from './provenance.js';

export interface ReadMail {
  reading: MailReading | Unread;
  source: { id: string; ownerId: string };
  externalId: string;
  threadId?: string;
  importId?: string;
  receivedAt?: Date;
}

/** A mail that yields no reading: it could not be read, the product wrote it, or it answers one that the product wrote. */
export interface Unread {
  verdict: 'unreadable' | 'own' | 'reply';
  reason: string | null;
}

function noticeRow(notice: Notice, mailId: string, index: number): Prisma.NoticeCreateManyInput {
  const { vendor, plan, amountMinor, currency, interval, nextDate, ...details } = notice;
  return {
    id: `${mailId}-${index}`,
    mailId,
    vendorKey: vendorKey(vendor),
    viaKey: viaKey(notice),
    kind: notice.kind,
    vendor,
    plan,
    amountMinor,
    currency,
    interval,
    nextDate,
    details: JSON.stringify(details),
  };
}

/** A forward is dated by its original, but no mail is newer than its arrival. */
function dayOf({ household, now }: Writing, sentAt: Date | null, receivedAt: Date | undefined): string {
  const instant = sentAt && !(receivedAt && sentAt > receivedAt) ? sentAt : (receivedAt ?? now);
  return dateInZone(instant, household.timezone);
}

/** What every copy of a mail shares, whichever servers it passed. Null where too little is known to tell mails apart. */
function contentKeyOf({ envelope: { messageId, from, sentAt, subject }, notices }: MailReading): string | null {
  if (messageId !== null || !from || !sentAt) return null;
  return hashOf(
    from.address,
    sentAt.toISOString(),
    subject,
    ...notices.map(({ invoiceNumber }) => invoiceNumber ?? ''),
  );
}

function mailRow(
  writing: Writing,
  { source, externalId, threadId, importId, receivedAt, reading }: ReadMail,
): Prisma.MailCreateManyInput {
  const read = 'envelope' in reading ? reading : null;
  // Who wrote to a member is nobody's business unless the mail is about a bill, or posed as one.
  const kept = read && (read.notices.length + read.usage.length > 0 || read.verdict === 'suspect') ? read : null;
  const couriers = kept?.envelope.couriers ?? {};
  return {
    id: hashOf(source.id, externalId).slice(0, 24),
    sourceId: source.id,
    externalId,
    threadId: threadId ?? null,
    importId: importId ?? null,
    date: dayOf(writing, read?.envelope.sentAt ?? null, receivedAt),
    verdict: reading.verdict,
    reason: reading.reason,
    reader: read?.reader ?? null,
    messageId: kept?.envelope.messageId ?? null,
    contentKey: kept && contentKeyOf(kept),
    sender: kept?.envelope.from?.address ?? null,
    replyTo: kept?.envelope.replyTo ?? null,
    recipient: kept?.envelope.to ?? null,
    authentication: kept?.envelope.authentication ?? 'unknown',
    courier: couriers.group || couriers.forwarder ? JSON.stringify(couriers) : null,
    arrival: 0,
    language: kept?.language ?? null,
  };
}

function usageRow(
  { vendor, ...signal }: UsageSignal,
  mail: { id: string; date: string },
  memberId: string,
  index: number,
): Prisma.UsageCreateManyInput & { vendorKey: string } {
  return {
    ...signal,
    id: `${mail.id}-${index}`,
    mailId: mail.id,
    vendorKey: vendorKey(vendor),
    memberId,
    witness: 'vendor',
    date: mail.date,
  };
}

/** The mail of one import arrives together, and so does all that a mailbox held when it was connected. */
async function arrivalOf(writing: Writing, { source, importId, receivedAt }: ReadMail): Promise<number> {
  const { db, household } = writing;
  const receivedOn = dateInZone(receivedAt ?? writing.now, household.timezone);
  const beingRead = { sourceId: source.id, backfilledAt: null, source: { addedOn: { gte: receivedOn } } };
  if (importId || (await db.mailbox.count({ where: beingRead })) > 0) {
    const last = await db.mail.findFirst({
      where: { sourceId: source.id, importId: importId ?? null, arrival: { gt: 0 } },
      orderBy: { arrival: 'desc' },
    });
    if (last?.arrival) return last.arrival;
  }
  return (await latestArrival(writing)) + 1;
}

/** Stores the facts of mails that came together, in place of any earlier reading of them, and returns the vendor keys that this touches. */
export async function storeMails(writing: Writing, arrivals: readonly ReadMail[]): Promise<string[]> {
  const { db } = writing;
  const mails = arrivals.map((arrival) => ({ ...arrival, row: mailRow(writing, arrival) }));
  const where = { id: { in: mails.map(({ row }) => row.id) } };
  const earlier = await db.mail.findMany({
    where,
    select: { id: true, arrival: true, import: true, notices: { select: { vendorKey: true } } },
  });
  const fresh = mails.find(({ reading }) => 'notices' in reading && reading.notices.length > 0);
  const arrival = fresh ? await arrivalOf(writing, fresh) : 0;
  if (earlier.length > 0) await db.mail.deleteMany({ where });

  for (const { row, source, reading } of mails) {
    const before = earlier.find(({ id }) => id === row.id);
    if (before?.notices.length) row.arrival = before.arrival ?? 0;
    else if ('notices' in reading && reading.notices.length > 0) row.arrival = arrival;
    // A mail that is read again stays with the import that first brought it, so a crash now cannot take it away.
    if (before?.import?.completedAt) row.importId = before.import.id;
    if (row.verdict !== 'suspect' || before) continue;
    await recordEvent(writing, {
      type: 'mail.suspect',
      summary: `Ignored a suspect mail. ${row.reason}`,
      privateTo: source.ownerId,
    });
  }
  const read = mails.flatMap(({ reading, ...mail }) => ('notices' in reading ? [{ ...mail, reading }] : []));
  const notices = read.flatMap(({ reading, row }) =>
    reading.notices.map((notice, index) => noticeRow(notice, row.id, index)),
  );
  const usage = read.flatMap(({ reading, row, source }) =>
    reading.usage.map((signal, index) => usageRow(signal, row, source.ownerId, index)),
  );
  await insertMany(
    writing,
    'Mail',
    mails.map(({ row }) => row),
  );
  await insertMany(writing, 'Notice', notices);
  await insertMany(writing, 'Usage', usage);
  return [...earlier.flatMap((mail) => mail.notices), ...notices, ...usage].map((row) => row.vendorKey);
}
