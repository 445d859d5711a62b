import type { Card } from '../ports/card.js';
import { localCard } from '../cards/local-card.js';
import { getInTouchCard } from '../cards/notices.js';
import { personOf } from '../cards/person.js';
import { readLedger, writeLedger, type LedgerStore, type Ledger, type Writing } from '../ledger/ledger.js';
import { memberById } from '../ledger/members/members.js';
import { parseStored } from '../ledger/stored.js';
import type { Rows } from '../platform/database/database.js';
import type { JobKind } from '../platform/jobs/job.js';
import { noteChannelWorks, noteUndelivered, type Fault } from './chat-trouble.js';
import { ChannelClosed, type Chat } from '../ports/chat.js';
import { foldIfFlooded, isFold } from './fold.js';
import { DELIVER_JOB, MAIL_JOB, tell } from './messages.js';
import { inQuietHours } from './quiet-hours.js';

/** News that could not be posted for this long is left to the page, so that connecting a chat brings no flood. */
const NEWS_LIFE_MS = 30 * 86_400_000;

type Message = Rows.Message & { copies: Rows.MessageCopy[] };

/** `needless`: it has no copy there, and needs none. */
type Delivery = 'current' | 'needless' | 'held' | 'unreachable';

function hasLapsed(message: Message, now: Date): boolean {
  return (
    message.retired ||
    message.foldedInto !== null ||
    (!message.decisionId && now.getTime() - message.createdAt.getTime() > NEWS_LIFE_MS)
  );
}

async function recordCopy(store: LedgerStore, message: Message, copy: Rows.MessageCopy): Promise<Rows.MessageCopy> {
  await writeLedger(store, async (writing) => {
    await writing.db.messageCopy.createMany({ data: copy });
    await writing.db.message.updateMany({ where: { id: message.id }, data: { toldBy: 'chat', toldAt: writing.now } });
    if (message.memberId === null) await noteChannelWorks(writing, copy.surface);
  });
  return copy;
}

async function deliverTo(store: LedgerStore, ledger: Ledger, chat: Chat, message: Message): Promise<Delivery> {
  const { id: messageId, version, triedAt } = message;
  const { surface } = chat;
  const card = localCard(parseStored<Card>(message.card), ledger.household.locale);
  const member = message.memberId === null ? null : await memberById(ledger, message.memberId);
  const person = member && personOf(member);
  let copy = message.copies.find((posted) => posted.surface === surface);
  const lost = !copy && triedAt && (await chat.findPost?.(messageId, person, triedAt));
  if (lost) copy = await recordCopy(store, message, { messageId, surface, reference: lost, version: 0 });
  if (copy) {
    if (copy.version === version) return 'current';
    await chat.update(copy.reference, card);
    await store.database.write(({ db }) =>
      db.messageCopy.updateMany({ where: { messageId, surface }, data: { version } }),
    );
    return 'current';
  }
  if (hasLapsed(message, ledger.now) || member?.leftAt) return 'needless';
  if (!message.urgent && inQuietHours(ledger)) return 'held';
  if (chat.findPost && !triedAt)
    await store.database.write(({ db }) =>
      db.message.updateMany({ where: { id: messageId }, data: { triedAt: new Date() } }),
    );
  const reference = await chat.post(card, person, messageId);
  if (reference === null) return 'unreachable';
  await recordCopy(store, message, { messageId, surface, reference, version });
  return 'current';
}

/** Asks in the channel, once a day at most and with no detail, for a member whom no surface can message. */
async function askInChannel(writing: Writing, { id, urgent }: Message, memberId: string): Promise<void> {
  await writing.db.message.update({ where: { id }, data: { askedInChannel: true } });
  const card = getInTouchCard(personOf(await memberById(writing, memberId)));
  await tell(writing, { key: `get-in-touch:${memberId}:${writing.today}`, to: null, card, urgent });
}

async function noteUnreachable(store: LedgerStore, chats: readonly Chat[], message: Message): Promise<void> {
  const { memberId } = message;
  if (message.askedInChannel) return;
  const error = new ChannelClosed('I am in no channel there. A member can add me to a team or a group chat.');
  await writeLedger(store, async (writing) => {
    if (memberId !== null) await askInChannel(writing, message, memberId);
    await noteUndelivered(writing, message, memberId === null ? chats.map(({ surface }) => ({ surface, error })) : []);
  });
}

async function markFoldedAsTold(store: LedgerStore, { key }: Message): Promise<void> {
  await writeLedger(store, ({ db, now }) =>
    db.message.updateMany({ where: { foldedInto: key, toldAt: null }, data: { toldBy: 'chat', toldAt: now } }),
  );
}

async function deliver(store: LedgerStore, chats: readonly Chat[], id: string): Promise<void> {
  const ledger = await readLedger(store);
  const message = await ledger.db.message.findUnique({ where: { id }, include: { copies: true } });
  if (!message?.waiting) return;
  if (chats.length === 0) {
    if (message.alertsId && !message.retired) await store.database.write(({ enqueue }) => enqueue(MAIL_JOB, 'all'));
    return;
  }
  const isNewCard = message.decisionId !== null && message.copies.length === 0 && !hasLapsed(message, ledger.now);
  if (isNewCard && !inQuietHours(ledger) && (await foldIfFlooded(store, ledger, message))) return;

  // One surface being down must not keep the card from the other.
  const faults: Fault[] = [];
  const deliveries = await Promise.all(
    chats.map((chat) =>
      deliverTo(store, ledger, chat, message).catch(
        (error: unknown) => void faults.push({ surface: chat.surface, error }),
      ),
    ),
  );
  if (deliveries.includes('current') && isFold(message)) await markFoldedAsTold(store, message);
  const [fault] = faults;
  if (fault) {
    await writeLedger(store, (writing) => noteUndelivered(writing, message, faults));
    throw fault.error;
  }
  if (deliveries.includes('held')) return;
  if (deliveries.every((delivery) => delivery === 'unreachable')) return noteUnreachable(store, chats, message);
  // A copy on a surface that this process lacks stays owed to one that has it.
  const owed = message.copies.some(
    (copy) => copy.version < message.version && !chats.some(({ surface }) => surface === copy.surface),
  );
  if (owed) return;
  await store.database.write(({ db }) =>
    db.message.updateMany({ where: { id, version: message.version }, data: { waiting: false, failingSince: null } }),
  );
}

export function deliveryJob(store: LedgerStore, chats: readonly Chat[]): JobKind {
  return {
    name: DELIVER_JOB,
    run: (id) => deliver(store, chats, id),
    async pending() {
      if (chats.length === 0) return [];
      const waiting = await store.database.read.message.findMany({
        where: { waiting: true },
        select: { id: true },
        orderBy: { createdAt: 'asc' },
      });
      return waiting.map(({ id }) => id);
    },
  };
}
