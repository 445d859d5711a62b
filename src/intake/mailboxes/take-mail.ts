import { takeOwnersMail, takeReply } from '../../actions/replies.js';
import { answeredAction, awaitingAnswer } from '../../actions/threads.js';
import type { StoredMail } from '../../ports/mailbox.js';
import { reviewVendorsNow, writeAndReview } from '../../review/review.js';
import { readLedger, writeLedger, type Writing } from '../../ledger/ledger.js';
import { storeMails, type ReadMail, type Unread } from '../../ledger/evidence/mails.js';
import type { Services } from '../../ledger/services.js';
import type { MailReading } from '../../readers/mail/mail.js';
import type { OpenedMail } from '../../readers/mail/open-mail.js';
import { Refusal } from '../../values/refusal.js';
import { modelFor } from '../model/model-reader.js';
import { cardMailedIn, isOwnersReply, takeCardReply } from './card-replies.js';
import { offerStatements, statementsIn } from './mailed-statements.js';

type Source = ReadMail['source'];

export interface TakeOptions {
  receiver: string;
  /** Since when this mail has been failing. After a long outage of the model's it is read without. */
  failingSince: Date | null;
  /** Runs in the transaction that stores the mail. */
  alsoWrite(writing: Writing): Promise<void>;
}

const LONGEST_WAIT_FOR_MODEL_MS = 30 * 60_000;

function unreadable(error: unknown): Unread {
  if (error instanceof Refusal) return { verdict: 'unreadable', reason: error.message };
  throw error;
}

function store(
  writing: Writing,
  source: Source,
  { id, threadId, receivedAt }: StoredMail,
  reading: MailReading | Unread,
): Promise<string[]> {
  return storeMails(writing, [{ source, externalId: id, threadId, receivedAt, reading }]);
}

/** Null while no mail from this mailbox awaits an answer, and for a mail that cannot be opened. */
async function openIfAwaited(
  services: Services,
  source: Source,
  mail: StoredMail,
  receiver: string,
): Promise<OpenedMail | null> {
  const awaiting = await awaitingAnswer(await readLedger(services), source.id);
  const mayAnswer =
    mail.folder === 'sent' ? awaiting.some(({ threadId }) => threadId === mail.threadId) : awaiting.length > 0;
  if (!mayAnswer || mail.folder === 'drafts') return null;
  const { openMail } = await import('../../readers/mail/read-mail.js');
  const opened = await openMail(mail.raw, receiver).catch(unreadable);
  return 'envelope' in opened ? opened : null;
}

/** True if it belongs to a correspondence with a vendor: as their reply, or as what the owner wrote to them by hand. */
async function takeIfInCorrespondence(
  services: Services,
  source: Source,
  mail: StoredMail,
  options: TakeOptions,
): Promise<boolean> {
  const opened = await openIfAwaited(services, source, mail, options.receiver);
  const isSent = mail.folder === 'sent';
  if (!opened || (isSent && opened.own)) return false;
  const { envelope, letter } = opened;
  return writeLedger(services, async (writing) => {
    const answered = answeredAction(await awaitingAnswer(writing, source.id), mail.threadId, envelope);
    if (!answered || answered.action.externalId === mail.id) return false;
    // A mail that was read before, as a reply or as a bill, keeps that part.
    const seen = await writing.db.mail.findFirst({
      where: { sourceId: source.id, externalId: mail.id, verdict: { not: 'unreadable' } },
    });
    if (seen && seen.verdict !== 'reply') return false;
    if (isSent) await takeOwnersMail(writing, answered.action, mail.receivedAt);
    else if (!seen) await takeReply(writing, answered, { externalId: mail.id, envelope, text: letter.text });
    await store(writing, source, mail, { verdict: isSent ? 'own' : 'reply', reason: null });
    await options.alsoWrite(writing);
    return true;
  });
}

/** True if it is the mailbox's owner's reply to a card that came by mail. */
async function takeIfCardReply(
  services: Services,
  source: Source,
  mail: StoredMail,
  options: TakeOptions,
): Promise<boolean> {
  const card = await cardMailedIn(await readLedger(services), source.id, mail.threadId);
  if (!card) return false;
  const { openMail } = await import('../../readers/mail/read-mail.js');
  const opened = await openMail(mail.raw, options.receiver).catch(unreadable);
  const { key: address } = await services.database.read.source.findUniqueOrThrow({ where: { id: source.id } });
  if (!('envelope' in opened) || !isOwnersReply(mail, opened, address)) return false;
  await writeAndReview(services, async (writing) => {
    const isNew = (await writing.db.mail.count({ where: { sourceId: source.id, externalId: mail.id } })) === 0;
    if (isNew) await takeCardReply(writing, card, source.ownerId, mail, opened.letter.text);
    await store(writing, source, mail, { verdict: 'own', reason: null });
    await options.alsoWrite(writing);
  });
  return true;
}

export async function readStoredMail(
  services: Services,
  ownerId: string,
  mail: StoredMail,
  { failingSince, receiver, homeCurrency }: Omit<TakeOptions, 'alsoWrite'> & { homeCurrency: string },
): Promise<MailReading | Unread> {
  if (mail.folder === 'sent' || mail.folder === 'drafts') return { verdict: 'own', reason: null };
  if (mail.folder === 'spam') return { verdict: 'unreadable', reason: 'The provider filed it as spam.' };
  const { readMail } = await import('../../readers/mail/read-mail.js');
  const mayWait = failingSince === null || Date.now() - failingSince.getTime() < LONGEST_WAIT_FOR_MODEL_MS;
  const model = modelFor(services, { mayWait, ownerId });
  return readMail(mail.raw, { homeCurrency, model, receiver }).catch(unreadable);
}

/**
 * Reads one mail from a connected mailbox into the ledger, in place of any earlier reading, and raises what it calls
 * for. A mail that cannot be read is stored with the cause. A throw means that it should wait and be tried again.
 */
export async function takeMail(
  services: Services,
  source: Source,
  mail: StoredMail,
  options: TakeOptions,
): Promise<void> {
  if (await takeIfCardReply(services, source, mail, options)) return;
  if (await takeIfInCorrespondence(services, source, mail, options)) return;
  const { currency: homeCurrency } = (await readLedger(services)).household;
  const reading = await readStoredMail(services, source.ownerId, mail, { ...options, homeCurrency });
  const statements = await statementsIn(mail, reading);
  await writeLedger(services, async (writing) => {
    const keys = await store(writing, source, mail, reading);
    await offerStatements(writing, source.id, statements);
    await options.alsoWrite(writing);
    if (keys.length > 0) await reviewVendorsNow(writing, keys);
  });
}
