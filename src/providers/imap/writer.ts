import { setTimeout as pause } from 'node:timers/promises';
import type { ImapFlow } from 'imapflow';
import type { Clock } from '../../platform/clock.js';
import { AccessRevoked } from '../../ports/connection.js';
import { NotSent, type Mailbox, type OutgoingMail, type SentMail } from '../../ports/mailbox.js';
import { ACTION_HEADER } from '../../values/own-mail.js';
import { messageOf, Refusal } from '../../values/refusal.js';
import { composeInThread, headerIn, idsOf } from '../mail-thread.js';
import { ensureFolder, examine, findFolder } from './folders.js';
import type { MailIndex } from './mail-index.js';
import type { Patience, Session } from './session.js';
import { submit } from './smtp.js';
import type { Account } from './state.js';

/** A server's search can lag, so the newest of Sent are looked at one by one. */
const NEWEST_SENT = 30;
const LOOKS = { usual: 2, whereServerFiles: 15 };
const FILING_TRIES = 3;

const NO_SMTP = 'This mailbox was connected with no SMTP server. Connect it again with --smtp.';

function beforeSending(error: unknown): never {
  if (error instanceof AccessRevoked || error instanceof NotSent) throw error;
  throw new NotSent(messageOf(error), true, { cause: error });
}

async function lookInSent(client: ImapFlow, index: MailIndex, mail: OutgoingMail): Promise<SentMail | null> {
  const path = await findFolder(client, 'Sent');
  const validity = path && (await examine(client, path));
  const count = client.mailbox ? client.mailbox.exists : 0;
  if (!path || !validity || count === 0) return null;
  const { threadId, messageId } = idsOf(mail);
  const newest = await client.fetchAll(`${Math.max(1, count - NEWEST_SENT + 1)}:*`, {
    uid: true,
    headers: [ACTION_HEADER],
  });
  const uid =
    newest.find(({ headers }) => headers && headerIn(headers, ACTION_HEADER) === mail.actionId)?.uid ??
    (count > NEWEST_SENT
      ? ((await client.search({ header: { 'message-id': messageId } }, { uid: true })) || [])[0]
      : undefined);
  const [place] = uid ? await index.summarise(client, { path, validity, kind: 'sent' }, [uid]) : [];
  return place ? { id: place.id, threadId } : null;
}

async function append(client: ImapFlow, use: 'Sent' | 'Drafts', raw: Buffer, date: Date): Promise<void> {
  const path = await ensureFolder(client, use);
  if (!(await client.append(path, raw, use === 'Sent' ? ['\\Seen'] : ['\\Seen', '\\Draft'], date)))
    throw new Refusal(`The mail server did not take the mail into ${path}.`);
}

export function imapWriter(
  { smtp, preset }: Account,
  { session, index, patience, clock }: { session: Session; index: MailIndex; patience: Patience; clock: Clock },
): Pick<Mailbox, 'send' | 'saveDraft' | 'findSent'> {
  const findSent = (mail: OutgoingMail): Promise<SentMail | null> =>
    session.run((client) => lookInSent(client, index, mail));

  /** Some servers file a copy by themselves, a moment later. Ours is added only where none turns up. */
  async function fileOnce(mail: OutgoingMail, raw: Buffer): Promise<SentMail | null> {
    for (let looks = preset?.filesSentMail ? LOOKS.whereServerFiles : LOOKS.usual; looks > 0; looks -= 1) {
      const filed = await findSent(mail);
      if (filed) return filed;
      if (looks > 1) await pause(patience.filingMs);
    }
    await session.run((client) => append(client, 'Sent', raw, clock()));
    return findSent(mail);
  }

  return {
    async send(mail) {
      if (!smtp) throw new NotSent(NO_SMTP, false);
      const raw = await composeInThread(mail, clock()).catch(beforeSending);
      // A mail must not leave while its copy cannot be filed, nor its answer read.
      await session.run((client) => ensureFolder(client, 'Sent')).catch(beforeSending);
      await submit(smtp, patience, mail, raw);
      for (let tries = 1; tries <= FILING_TRIES; tries += 1) {
        const filed = await fileOnce(mail, raw).catch(() => pause(tries * patience.filingMs, 'failed' as const));
        if (filed === null) break;
        if (filed !== 'failed') return filed;
      }
      // It has left, which matters more than its copy.
      const { messageId, threadId } = idsOf(mail);
      return { id: messageId, threadId };
    },

    async saveDraft(mail) {
      const raw = await composeInThread(mail, clock()).catch(beforeSending);
      await session.run((client) => append(client, 'Drafts', raw, clock())).catch(beforeSending);
      return { id: idsOf(mail).messageId };
    },

    findSent,
  };
}
