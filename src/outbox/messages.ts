import type { Card } from '../ports/card.js';
import type { Writing } from '../ledger/ledger.js';
import type { Rows } from '../platform/database/database.js';
import { newId } from '../platform/ids.js';
import type { ChatSurface } from '../ports/chat.js';

export const DELIVER_JOB = 'outbox.deliver';

export const MAIL_JOB = 'outbox.mail';

/** Redraws the cards of the decision that is its subject. Named here so that an action can ask for it. */
export const REDRAW_JOB = 'decision.redraw';

export interface NewMessage {
  /** The same key never makes a second post. Put in it whatever makes this occasion a new one. */
  key: string;
  /** A member's id, or null for the channel. */
  to: string | null;
  card: Card;
  /** Lets the message be blanked if that bill turns private. */
  billId?: string;
  decisionId?: string;
  /** Goes out in quiet hours too. */
  urgent?: boolean;
  /** The member who must learn of it, by mail where no chat brings it. */
  alertsId?: string;
  /** Who wrote the mail behind a new bill's card. */
  sender?: string | null;
}

/** Changes a message wherever it was posted. A retired one is posted nowhere new. */
export async function rewrite(
  writing: Writing,
  message: Rows.Message,
  card: Card,
  retired: boolean = message.retired,
): Promise<void> {
  const json = JSON.stringify(card);
  if (json === message.card && retired === message.retired) return;
  await writing.db.message.update({
    where: { id: message.id },
    data: { card: json, retired, waiting: true, version: message.version + (json === message.card ? 0 : 1) },
  });
  await writing.enqueue(DELIVER_JOB, message.id);
}

/** Says a thing once. Returns false if it had been said. */
export async function tell(
  writing: Writing,
  { key, to, card, urgent = false, ...about }: NewMessage,
): Promise<boolean> {
  if (await writing.db.message.findUnique({ where: { key }, select: { id: true } })) return false;
  const id = newId();
  await writing.db.message.createMany({
    data: { ...about, id, key, memberId: to, urgent, card: JSON.stringify(card), createdAt: writing.now },
  });
  await writing.enqueue(DELIVER_JOB, id);
  return true;
}

/** Turns an earlier message into its sequel, such as "working again", and posts nothing new. */
export async function conclude(writing: Writing, key: string, card: Card): Promise<void> {
  const message = await writing.db.message.findUnique({ where: { key } });
  if (message) await rewrite(writing, message, card, true);
}

/** For a surface that has just learned how to reach the channel or a member: open cards are posted there too. */
export async function offerOpenCards(writing: Writing, memberId: string | null): Promise<void> {
  const where = { memberId, retired: false, OR: [{ decisionId: { not: null } }, { waiting: true }] };
  const messages = await writing.db.message.findMany({ where, select: { id: true } });
  // With a new version, a delivery that is under way and has passed that surface by cannot end the wait.
  await writing.db.message.updateMany({ where, data: { waiting: true, version: { increment: 1 } } });
  for (const { id } of messages) await writing.enqueue(DELIVER_JOB, id);
}

/** Where a card was posted. */
export interface Post {
  surface: ChatSurface;
  reference: string;
}

/** Starts the key of an answer that was given aloud in the channel. */
export const ANSWER_KEY = 'answer:';

/** Keeps an answer that stands in the channel, so that it is blanked if a bill in it turns private. */
export async function keepAnswer({ db, now }: Writing, post: Post, card: Card): Promise<void> {
  const key = `${ANSWER_KEY}${post.surface}:${post.reference}`;
  const row = { id: newId(), key, card: JSON.stringify(card), retired: true, waiting: false, createdAt: now };
  await db.message.upsert({
    where: { key },
    update: {},
    create: { ...row, copies: { create: { ...post, version: 1 } } },
  });
}

/** Takes in a post whose reply was lost, so that it is changed like any other and posted nowhere else. */
export async function adoptPost(
  writing: Writing,
  post: Post,
  { to, card, billId, decisionId }: Omit<NewMessage, 'key'>,
): Promise<void> {
  const key = `stray:${post.surface}:${post.reference}`;
  if (await tell(writing, { key, to, card, billId, decisionId }))
    await writing.db.message.update({
      where: { key },
      data: { retired: true, copies: { create: { ...post, version: 0 } } },
    });
}
