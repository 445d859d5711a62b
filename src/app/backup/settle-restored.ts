import { plainCard } from '../../cards/blocks.js';
import { changeState } from '../../ledger/connections.js';
import { recordEvent } from '../../ledger/history/events.js';
import type { Writing } from '../../ledger/ledger.js';
import { listMembers } from '../../ledger/members/members.js';
import { mondayOf } from '../../reports/quietness.js';
import { newId } from '../../platform/ids.js';
import { dateInZone } from '../../values/time-zones.js';
import { PROVIDERS } from '../providers.js';

export interface Settled {
  /** Mails that may have left after the backup. */
  mailsInDoubt: number;
  /** Mails whose day is still to come. */
  mailsPlanned: number;
}

/** This week's digest is known by its key, so taking the key keeps it from going a second time. */
async function passOverDigests(writing: Writing, madeAt: string | null): Promise<void> {
  const { db, now, today, household } = writing;
  const monday = mondayOf(today);
  if (madeAt !== null && dateInZone(new Date(madeAt), household.timezone) > monday) return;
  const card = JSON.stringify(
    plainCard('No digest this week', 'The ledger was restored, and it may have gone already.'),
  );
  for (const { id: memberId } of await listMembers(writing)) {
    const key = `digest:${memberId}:${monday}`;
    const create = { id: newId(), key, memberId, card, retired: true, waiting: false, createdAt: now };
    await db.message.upsert({ where: { key }, create, update: {} });
  }
}

/** The world went on after the backup. Whatever may have happened since is never done a second time. */
export async function settleRestored(writing: Writing, madeAt: string | null): Promise<Settled> {
  const { db, today } = writing;
  // From `unknown` a mail is looked for in Sent, and else its owner is asked.
  const { count: mailsInDoubt } = await db.action.updateMany({
    where: {
      OR: [{ state: 'sending' }, { state: 'planned', OR: [{ notBefore: null }, { notBefore: { lte: today } }] }],
    },
    data: { state: 'unknown' },
  });
  await db.message.updateMany({ where: { decisionId: null, retired: false }, data: { waiting: false } });
  await passOverDigests(writing, madeAt);
  // An open decision must have its card, and a posted one may by now show an answer that this ledger never heard.
  await db.message.updateMany({
    where: { decisionId: { not: null }, retired: false },
    data: { version: { increment: 1 }, waiting: true },
  });
  // These may have been used up or signed out of.
  await db.token.deleteMany({ where: { purpose: { in: ['login', 'session', 'connect'] } } });
  for (const { id, provider } of await db.connection.findMany()) {
    const change = PROVIDERS.find(({ name }) => name === provider)?.afterRestore;
    if (change) await changeState(writing, id, change);
  }
  await recordEvent(writing, {
    type: 'ledger.restored',
    summary: 'Restored the ledger from a backup.',
    facts: { madeAt, mailsInDoubt },
  });
  return { mailsInDoubt, mailsPlanned: await db.action.count({ where: { state: 'planned' } }) };
}
