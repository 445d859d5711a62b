import { isGroupAddress } from '../../bills/discretion/sensitive-kind.js';
import { isSmallPrint } from '../../readers/mail/attached-pdfs.js';
import { withConnection } from '../../intake/connections/health.js';
import { openMailbox } from '../../ledger/connections.js';
import { workingMailboxes, type ConnectedMailbox } from '../../ledger/evidence/mailboxes.js';
import type { Ledger } from '../../ledger/ledger.js';
import { memberNames, type Member } from '../../ledger/members/members.js';
import { maySee, visibleTo } from '../../ledger/members/viewer.js';
import type { Services } from '../../ledger/services.js';
import type { Rows } from '../../platform/database/database.js';
import { withDeadline } from '../../platform/http/deadline.js';
import type { Mailbox } from '../../ports/mailbox.js';
import { parseMessage } from '../../readers/formats/mime/message.js';
import { Refusal } from '../../values/refusal.js';

const PATIENCE_MS = 60_000;
const MOST_MAILS_A_CHARGE = 4;
const MOST_PDFS_A_MAIL = 5;

export interface InvoiceFile {
  extension: 'pdf' | 'eml';
  bytes: Uint8Array;
}

/** `mayCome`: a mailbox failed, so another try could bring it. */
export type Invoice = { files: InvoiceFile[] } | { why: string; mayCome?: boolean };

type Mail = Rows.Mail & { source: Rows.Source };

/** Sharing a mailbox's bills does not share its mail, unless it is one such as billing@ that is nobody's own. */
function isOpenTo(member: Member, { ownerId, isPrivate, key }: Rows.Source): boolean {
  return ownerId === member.id || (!isPrivate && isGroupAddress(key));
}

async function filesOf(raw: Uint8Array): Promise<InvoiceFile[]> {
  const message = await parseMessage(raw).catch((error: unknown) => {
    if (error instanceof Refusal) return null;
    throw error;
  });
  const pdfs = (message?.pdfs ?? []).filter(({ bytes }) => bytes.subarray(0, 1024).includes('%PDF-'));
  // Terms and conditions are no invoice, and the mail itself may then be the only one.
  const papers = pdfs.filter(({ filename }) => !isSmallPrint(filename)).slice(0, MOST_PDFS_A_MAIL);
  return papers.length > 0
    ? papers.map(({ bytes }) => ({ extension: 'pdf', bytes }))
    : [{ extension: 'eml', bytes: raw }];
}

/** One store receipt may list a shared bill beside another member's private one. */
async function tellsOfHiddenBill({ db }: Ledger, member: Member, mail: Mail): Promise<boolean> {
  const notices = await db.notice.findMany({ where: { mailId: mail.id }, select: { id: true } });
  if (mail.source.ownerId === member.id || notices.length < 2) return false;
  const OR = notices.map(({ id }) => ({ evidenceIds: { contains: id } }));
  return (await db.bill.count({ where: { state: 'live', NOT: visibleTo(member), OR } })) > 0;
}

/** The mails of these notices in their order, each followed by its copies in other mailboxes. */
async function mailsOf({ db }: Ledger, noticeIds: readonly string[]): Promise<Mail[]> {
  const include = { source: true };
  const notices = await db.notice.findMany({ where: { id: { in: [...noticeIds] } }, include: { mail: { include } } });
  const mails = new Map<string, Mail>();
  for (const { mail, vendorKey } of notices.toSorted((a, b) => noticeIds.indexOf(a.id) - noticeIds.indexOf(b.id))) {
    const { messageId, date, sender } = mail;
    const copies = messageId
      ? await db.notice.findMany({
          where: { vendorKey, mail: { messageId, date, sender } },
          select: { mail: { include } },
        })
      : [];
    for (const one of [mail, ...copies.map((copy) => copy.mail)]) mails.set(one.id, one);
  }
  return [...mails.values()];
}

/** Gives a charge's invoice from the mailboxes whose mail the member may read. A mailbox that fails is not asked again. */
export async function invoiceFetcher(
  services: Services,
  ledger: Ledger,
  member: Member,
): Promise<(noticeIds: readonly string[]) => Promise<Invoice>> {
  const open = (await workingMailboxes(ledger)).filter(({ source }) => isOpenTo(member, source));
  const mailboxes = new Map(open.map((row) => [row.sourceId, row]));
  const clients = new Map<string, Mailbox>();
  const failed = new Set<string>();
  const nameOf = await memberNames(ledger);

  async function fetchRaw({ sourceId, connection }: ConnectedMailbox, id: string): Promise<Uint8Array | null> {
    let raw: Uint8Array | null = null;
    if (failed.has(sourceId)) return null;
    failed.add(sourceId);
    await withConnection(services, connection, async () => {
      const client = clients.get(sourceId) ?? openMailbox(services, connection);
      clients.set(sourceId, client);
      raw = (await withDeadline(PATIENCE_MS, undefined, (signal) => client.fetch(id, 'now', signal)))?.raw ?? null;
      failed.delete(sourceId);
    }).catch((error: unknown) => services.log.warn({ err: error }, 'An invoice could not be fetched'));
    return raw;
  }

  function whyNone(mails: readonly Mail[], tried: readonly Mail[]): Invoice {
    if (tried.some(({ sourceId }) => failed.has(sourceId)))
      return { why: 'The mailbox did not answer. Try again later.', mayCome: true };
    if (tried.length > 0) return { why: 'The mail is no longer in the mailbox.' };
    const [mail] = mails.filter(({ source }) => maySee(member, source));
    if (!mail) return { why: 'No invoice or receipt was seen.' };
    const { kind, ownerId, id } = mail.source;
    if (kind !== 'mailbox') return { why: 'The mail came as a file, and was not kept.' };
    if (isOpenTo(member, mail.source) && !mailboxes.has(id)) return { why: 'Its mailbox is no longer connected.' };
    return { why: `The mail is in a mailbox of ${nameOf(ownerId)}'s, who can export it.` };
  }

  return async (noticeIds) => {
    const mails = await mailsOf(ledger, noticeIds);
    const tried: Mail[] = [];
    let plain: InvoiceFile[] | null = null;
    for (const mail of mails) {
      const mailbox = mailboxes.get(mail.sourceId);
      if (!mailbox || tried.length === MOST_MAILS_A_CHARGE || (await tellsOfHiddenBill(ledger, member, mail))) continue;
      tried.push(mail);
      const raw = await fetchRaw(mailbox, mail.externalId);
      const files = raw && (await filesOf(raw));
      if (files?.[0]?.extension === 'pdf') return { files };
      plain ??= files;
    }
    return plain ? { files: plain } : whyNone(mails, tried);
  };
}
