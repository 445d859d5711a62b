import { awaitingAnswer } from '../../actions/threads.js';
import { changeState } from '../../ledger/connections.js';
import { storeMails, type ReadMail } from '../../ledger/evidence/mails.js';
import { markStaleQuietly } from '../../ledger/evidence/stale-vendors.js';
import { readLedger, writeLedger, type Writing } from '../../ledger/ledger.js';
import type { Rows } from '../../platform/database/database.js';
import { AccessRevoked, ConnectionPaused, type StateChange } from '../../ports/connection.js';
import { reviewVendorsNow } from '../../review/review.js';
import { cardMailedIn } from './card-replies.js';
import { offerStatements, statementsIn, type FoundStatement } from './mailed-statements.js';
import type { OpenMailbox } from './open-mailbox.js';
import { readStoredMail } from './take-mail.js';

/** A model's readings are slow and paid for, so few are held unstored. */
const STORE_EVERY_MS = 1000;
/** So that the review, which holds the write lock, stays short. */
const BILLS_A_TRANSACTION = 60;

type Read = ReadMail & { remember?: StateChange; statements: FoundStatement[] };

/**
 * A backfill shows each bill as soon as it is found. Its older mail joins it at the next sweep or at the backfill's end,
 * since every rebuild goes through all of a vendor's mail again.
 */
async function reviewNewVendors(writing: Writing, keys: readonly string[]): Promise<void> {
  const links = await writing.db.billKey.findMany({
    where: { key: { in: [...new Set(keys)] }, bill: { state: 'live' } },
  });
  const known = new Set(links.map(({ key }) => key));
  await reviewVendorsNow(
    writing,
    keys.filter((key) => !known.has(key)),
  );
  await markStaleQuietly(writing, known);
}

async function storeTogether({ services, row }: OpenMailbox, mails: readonly Read[]): Promise<void> {
  await writeLedger(services, async (writing) => {
    const keys = await storeMails(writing, mails);
    await offerStatements(
      writing,
      row.sourceId,
      mails.flatMap(({ statements }) => statements),
    );
    const externalId = { in: mails.map((mail) => mail.externalId) };
    await writing.db.waitingMail.deleteMany({ where: { sourceId: row.sourceId, externalId } });
    const changes = mails.flatMap(({ remember }) => remember ?? []);
    if (changes.length > 0)
      await changeState(writing, row.connectionId, (state) => changes.reduce((now, change) => change(now), state));
    if (keys.length > 0) await (row.backfilledAt ? reviewVendorsNow : reviewNewVendors)(writing, keys);
  });
}

/**
 * Reads older mail with one download and one transaction for many. Returns the mail that must be read singly: all of
 * it while any may be a vendor's reply, and whatever fails here, so that the failure is put down to the right mail.
 */
export async function readTogether(
  mailbox: OpenMailbox,
  batch: Rows.WaitingMail[],
  signal: AbortSignal,
): Promise<Rows.WaitingMail[]> {
  const { services, row, client } = mailbox;
  const ledger = await readLedger(services);
  if (!client.fetchMany || batch.length === 0 || (await awaitingAnswer(ledger, row.sourceId)).length > 0) return batch;
  const left = new Map(batch.map((waiting) => [waiting.externalId, waiting]));
  const read: Read[] = [];
  let [storedAt, bills] = [Date.now(), 0];
  async function store(): Promise<void> {
    const mails = read.splice(0);
    if (mails.length > 0) await storeTogether(mailbox, mails);
    for (const { externalId } of mails) left.delete(externalId);
    [storedAt, bills] = [Date.now(), 0];
  }
  const options = { receiver: client.receiver, failingSince: null, homeCurrency: ledger.household.currency };
  try {
    try {
      for await (const mail of client.fetchMany([...left.keys()], signal)) {
        if (signal.aborted) break;
        if ((mail.folder === 'sent' || mail.isAlsoSent) && (await cardMailedIn(ledger, row.sourceId, mail.threadId)))
          continue;
        const { id: externalId, threadId, receivedAt, remember } = mail;
        const reading = await readStoredMail(services, row.source.ownerId, mail, options);
        const statements = await statementsIn(mail, reading);
        read.push({ source: row.source, externalId, threadId, receivedAt, reading, remember, statements });
        if ('notices' in reading && reading.notices.length > 0) bills += 1;
        if (bills >= BILLS_A_TRANSACTION || Date.now() - storedAt >= STORE_EVERY_MS) await store();
      }
    } finally {
      await store();
    }
  } catch (error) {
    if (error instanceof AccessRevoked || error instanceof ConnectionPaused) throw error;
    services.log.debug({ err: error, sourceId: row.sourceId }, 'Mail could not be read together, and is read singly');
  }
  return [...left.values()];
}
