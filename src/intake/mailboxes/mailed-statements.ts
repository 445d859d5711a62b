import { createHash } from 'node:crypto';
import { statementCard } from '../../cards/statement-cards.js';
import { openMailbox } from '../../ledger/connections.js';
import { workingMailbox } from '../../ledger/evidence/mailboxes.js';
import type { Unread } from '../../ledger/evidence/mails.js';
import type { Writing } from '../../ledger/ledger.js';
import type { Services } from '../../ledger/services.js';
import { conclude, tell } from '../../outbox/messages.js';
import type { Rows } from '../../platform/database/database.js';
import { newId } from '../../platform/ids.js';
import type { Card } from '../../ports/card.js';
import type { StoredMail } from '../../ports/mailbox.js';
import type { Attachment } from '../../readers/formats/mime/message.js';
import type { MailReading } from '../../readers/mail/mail.js';
import { senderOf } from '../../values/addresses.js';
import { messageOf, Refusal } from '../../values/refusal.js';
import { dateInZone } from '../../values/time-zones.js';
import { withConnection } from '../connections/health.js';

/** A vendor's statement of account has fewer. */
const FEWEST_PAYEES = 3;
/** Older ones are only listed. */
const NEWS_FOR_MS = 7 * 86_400_000;

export const OPEN_STATEMENT = { state: { in: ['found', 'told'] } };

export type FoundStatement = Pick<Rows.MailedStatement, 'externalId' | 'contentHash' | 'fileName' | 'sender'> & {
  receivedAt: Date;
};

const contentHashOf = ({ bytes }: Attachment): string => createHash('sha256').update(bytes).digest('hex');
const messageKeyOf = (id: string): string => `statement:${id}`;

/** One that only lacks an answer, such as the order of its dates, is asked about at the press. */
async function isStatement({ filename: fileName, bytes }: Attachment): Promise<boolean> {
  const { readStatementFile } = await import('../../readers/statements/read-statement.js');
  try {
    const options = { fileName, homeCurrency: 'USD', isHomeGuessed: false, flags: {}, remembered: () => undefined };
    const file = await readStatementFile(bytes, options);
    const lines = file.kind === 'statement' ? file.accounts.flatMap(({ transactions }) => transactions) : [];
    return new Set(lines.map(({ description }) => description)).size >= FEWEST_PAYEES;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return /Pass --(?:date-order|charges|currency)/.test(error.message);
  }
}

export async function statementsIn(mail: StoredMail, reading: MailReading | Unread): Promise<FoundStatement[]> {
  if (mail.folder !== 'inbox' || !('envelope' in reading)) return [];
  const { attachedTables, statementSender } = await import('../../readers/mail/attached-statements.js');
  const sender = statementSender(reading, mail.raw);
  if (!sender) return [];
  const found: FoundStatement[] = [];
  for (const file of await attachedTables(mail.raw)) {
    if (!(await isStatement(file))) continue;
    // As in an import, an account's number is not kept.
    const fileName = file.filename.replace(/\d(?=\d{8})/g, '•') || 'a PDF';
    found.push({
      externalId: mail.id,
      contentHash: contentHashOf(file),
      fileName,
      sender,
      receivedAt: mail.receivedAt,
    });
  }
  return found;
}

/** The mailbox's owner alone hears of them: of a new one, unless its sender's last is still unanswered. */
export async function offerStatements(
  writing: Writing,
  sourceId: string,
  all: readonly FoundStatement[],
): Promise<void> {
  const { db, now, household } = writing;
  for (const { receivedAt, ...found } of all) {
    const mailbox = await workingMailbox(db, sourceId);
    const earlier = await db.mailedStatement.findMany({ where: { sourceId } });
    const states = earlier
      .filter(({ sender }) => senderOf(sender) === senderOf(found.sender))
      .map(({ state }) => state);
    if (!mailbox || states.includes('refused') || earlier.some(({ contentHash }) => contentHash === found.contentHash))
      continue;
    const isNews = mailbox.backfilledAt !== null && now.getTime() - receivedAt.getTime() < NEWS_FOR_MS;
    const state = isNews && !states.includes('told') ? 'told' : 'found';
    const date = dateInZone(receivedAt, household.timezone);
    const row = await db.mailedStatement.create({ data: { ...found, id: newId(), sourceId, date, state } });
    const { ownerId, isPrivate } = mailbox.source;
    if (state === 'told')
      await tell(writing, { key: messageKeyOf(row.id), to: ownerId, card: statementCard(row, isPrivate) });
  }
}

/** Turns what was said of them into `card`, and with no state forgets them. */
export async function closeStatements(
  writing: Writing,
  where: { sourceId: string; id?: { in: string[] } },
  state: 'imported' | 'refused' | null,
  card: Card,
): Promise<void> {
  const { mailedStatement } = writing.db;
  for (const { id } of await mailedStatement.findMany({ where })) await conclude(writing, messageKeyOf(id), card);
  await (state ? mailedStatement.updateMany({ where, data: { state } }) : mailedStatement.deleteMany({ where }));
}

/** From its mailbox, since no mail is stored. Null where the mail no longer holds it. */
export async function fetchStatement(services: Services, offered: Rows.MailedStatement): Promise<Attachment | null> {
  const mailbox = await workingMailbox(services.database.read, offered.sourceId);
  const fetched: (StoredMail | null)[] = [];
  if (mailbox) {
    const { connection } = mailbox;
    await withConnection(services, connection, async () => {
      fetched.push(await openMailbox(services, connection).fetch(offered.externalId, 'now'));
    }).catch((error: unknown) => {
      throw new Refusal(`The mail could not be fetched. ${messageOf(error)}`);
    });
  }
  const [mail] = fetched;
  if (mail === undefined) throw new Refusal('Its mailbox cannot be read. Reconnect it first.');
  const { attachedTables } = await import('../../readers/mail/attached-statements.js');
  const files = mail ? await attachedTables(mail.raw) : [];
  return files.find((file) => contentHashOf(file) === offered.contentHash) ?? null;
}
