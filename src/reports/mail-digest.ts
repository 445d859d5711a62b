import { digestCard, digestMail, type Digest } from '../cards/digest-card.js';
import { inLocale } from '../values/locale.js';
import { openMailbox } from '../ledger/connections.js';
import { readLedger, writeLedger, type Writing } from '../ledger/ledger.js';
import { type ConnectedMailbox } from '../ledger/evidence/mailboxes.js';
import type { Member } from '../ledger/members/members.js';
import type { Services } from '../ledger/services.js';
import { DELIVER_JOB } from '../outbox/messages.js';
import { newId } from '../platform/ids.js';

/**
 * A mailed digest is a message that is posted nowhere. Its key carries this mark while the mail is on its way, which
 * claims it: whatever happens next, it is never mailed again.
 */
const MAILING = 'mailing:';

export interface ClaimedMail {
  id: string;
  key: string;
  member: Member;
  mailbox: ConnectedMailbox;
  digest: Digest;
}

export async function claimMail({ db, now }: Writing, mail: Omit<ClaimedMail, 'id'>): Promise<ClaimedMail> {
  const id = newId();
  await db.message.createMany({
    data: {
      id,
      key: MAILING + mail.key,
      memberId: mail.member.id,
      card: JSON.stringify(digestCard(mail.digest)),
      retired: true,
      waiting: false,
      createdAt: now,
    },
  });
  return { ...mail, id };
}

/** A digest whose mail failed, or may have, is posted as a direct message. Call it only while no mail is on its way. */
export async function postUnmailed(services: Services): Promise<void> {
  const claims = await services.database.read.message.findMany({
    where: { key: { startsWith: MAILING } },
    select: { id: true, key: true },
  });
  for (const { id, key } of claims) {
    await writeLedger(services, async ({ db, enqueue }) => {
      await db.message.update({
        where: { id },
        data: { key: key.slice(MAILING.length), retired: false, waiting: true },
      });
      await enqueue(DELIVER_JOB, id);
    });
  }
}

export async function sendClaimed(
  services: Services,
  { id, key, member, mailbox, digest }: ClaimedMail,
): Promise<void> {
  const address = mailbox.source.key;
  const { subject, text } = digestMail(digest);
  const { locale } = (await readLedger(services)).household;
  try {
    await openMailbox(services, mailbox.connection).send({
      actionId: id,
      from: { name: member.name, address },
      to: address,
      subject: inLocale(subject, locale),
      text: inLocale(text, locale),
    });
    await writeLedger(services, ({ db }) => db.message.update({ where: { id }, data: { key } }));
  } catch (error) {
    services.log.warn({ err: error }, 'A digest could not be mailed, and goes as a direct message');
  }
  await postUnmailed(services);
}
