import { changeState } from '../../ledger/connections.js';
import { AccessRevoked, ConnectionPaused } from '../../ports/connection.js';
import { writeLedger, type Writing } from '../../ledger/ledger.js';
import { chunksOf, findInChunks } from '../../ledger/stored.js';
import { insertMany, type Rows } from '../../platform/database/database.js';
import { takeMail } from './take-mail.js';
import { RETRY_JOB } from './job-names.js';
import type { OpenMailbox } from './open-mailbox.js';

/** One failure is the mail's own. This many in a row are an outage, and the rest are better left where they are. */
const FAILURES_IN_A_ROW = 3;

/** Those not read yet. An unreadable one counts only with `retryUnreadable`: it may have been rescued from spam. */
export async function unreadAmong(
  { db }: Writing,
  sourceId: string,
  ids: string[],
  retryUnreadable: boolean,
): Promise<string[]> {
  const verdict = retryUnreadable ? { not: 'unreadable' } : undefined;
  const read = await findInChunks(ids, (chunk) =>
    db.mail.findMany({ where: { sourceId, externalId: { in: chunk }, verdict }, select: { externalId: true } }),
  );
  const known = new Set(read.map(({ externalId }) => externalId));
  return ids.filter((id) => !known.has(id));
}

/** They will be read in the order given. Returns how many were not waiting already. */
export async function addWaiting(
  writing: Writing,
  sourceId: string,
  ids: string[],
  { background, firstPosition, unlikely = false }: { background: boolean; firstPosition: number; unlikely?: boolean },
): Promise<number> {
  const { db } = writing;
  let added = 0;
  for (const chunk of chunksOf([...new Set(ids)], 400)) {
    const where = { sourceId, externalId: { in: chunk } };
    const waiting = new Set((await db.waitingMail.findMany({ where })).map(({ externalId }) => externalId));
    if (!unlikely && waiting.size > 0)
      await db.waitingMail.updateMany({ where, data: background ? { unlikely } : { unlikely, background } });
    const data = chunk
      .filter((id) => !waiting.has(id))
      .map((externalId, index) => ({
        sourceId,
        externalId,
        background,
        unlikely,
        position: firstPosition + added + index,
      }));
    added += await insertMany(writing, 'WaitingMail', data);
  }
  return added;
}

export async function removeWaiting({ db }: Writing, { sourceId, externalId }: Rows.WaitingMail): Promise<void> {
  await db.waitingMail.deleteMany({ where: { sourceId, externalId } });
}

async function readOne(
  { services, row, client }: OpenMailbox,
  waiting: Rows.WaitingMail,
  signal: AbortSignal,
): Promise<void> {
  const mail = await client.fetch(waiting.externalId, waiting.background ? 'background' : 'now', signal);
  const alsoWrite = async (writing: Writing): Promise<void> => {
    await removeWaiting(writing, waiting);
    if (mail?.remember) await changeState(writing, row.connectionId, mail.remember);
  };
  const options = { receiver: client.receiver, failingSince: waiting.failingSince, alsoWrite };
  if (mail) await takeMail(services, row.source, mail, options);
  else await writeLedger(services, alsoWrite);
}

async function putAside(
  { db, enqueue }: Writing,
  { sourceId, externalId, failingSince }: Rows.WaitingMail,
): Promise<void> {
  // By the wall clock, like the pauses between a job's tries.
  const data = { attempts: { increment: 1 }, failingSince: failingSince ?? new Date() };
  await db.waitingMail.updateMany({ where: { sourceId, externalId }, data });
  if (!failingSince) await enqueue(RETRY_JOB, sourceId);
}

export interface Outcome {
  failures: { waiting: Rows.WaitingMail; error: unknown }[];
  isOutage: boolean;
}

/** Reads each into the ledger. One that fails is put aside for the retry job, so that it blocks no other. */
export async function readWaiting(
  mailbox: OpenMailbox,
  batch: Rows.WaitingMail[],
  signal: AbortSignal,
): Promise<Outcome> {
  const { services } = mailbox;
  const failures: Outcome['failures'] = [];
  let inARow = 0;
  for (const waiting of batch) {
    if (signal.aborted) break;
    try {
      await readOne(mailbox, waiting, signal);
      inARow = 0;
    } catch (error) {
      if (signal.aborted) break;
      if (error instanceof AccessRevoked || error instanceof ConnectionPaused) throw error;
      services.log.warn({ err: error, sourceId: waiting.sourceId }, 'A mail could not be read yet, and waits');
      await writeLedger(services, (writing) => putAside(writing, waiting));
      failures.push({ waiting, error });
      if (++inARow === FAILURES_IN_A_ROW) return { failures, isOutage: true };
    }
  }
  return { failures, isOutage: false };
}
