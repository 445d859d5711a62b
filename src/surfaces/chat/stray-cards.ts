import type { Card } from '../../ports/card.js';
import { pressSchema } from '../../cards/card-schemas.js';
import { withdrawnCard } from '../../cards/notices.js';
import type { ChatUser } from '../../commands/from-chat.js';
import { decisionById } from '../../review/card/decision.js';
import { publishDecision } from '../../review/card/publish.js';
import { writeLedger, type LedgerStore } from '../../ledger/ledger.js';
import { memberByChatId } from '../../ledger/members/members.js';
import { parseStored } from '../../ledger/stored.js';
import { adoptPost, type Post } from '../../outbox/messages.js';

interface PressedPost {
  reference: string;
  /** It is in the presser's own chat with the bot. */
  isDirect: boolean;
}

/** What a post in the channel should show. `stray` is where it stands if the outbox does not know, and is then blanked. */
export async function presentCard(store: LedgerStore, messageId: string, stray: Post | null): Promise<Card | null> {
  const where = { id: messageId, memberId: null };
  const message = await store.database.read.message.findFirst({ where, include: { copies: true } });
  if (!message) return null;
  // Otherwise this may be the very post whose reply is on its way.
  const isSpare = message.retired || message.copies.some(({ surface }) => surface === stray?.surface);
  if (!stray || !isSpare) return parseStored<Card>(message.card);
  await writeLedger(store, (writing) => adoptPost(writing, stray, { to: null, card: withdrawnCard() }));
  return withdrawnCard();
}

/**
 * A post whose reply was lost stands in the chat, but the outbox does not know where. A press on it tells, and from
 * then on it changes with its decision.
 */
export async function adoptStrayCard(
  store: LedgerStore,
  { surface, id }: ChatUser,
  value: unknown,
  { reference, isDirect }: PressedPost,
): Promise<void> {
  const { data: press } = pressSchema.safeParse(value);
  if (press?.command !== 'decide') return;
  await writeLedger(store, async (writing) => {
    const member = await memberByChatId(writing, surface, id);
    const decision = member && (await decisionById(writing, member, String(press.input['id'])));
    if (!member || !decision) return;
    const about = { billId: decision.billId, decisionId: decision.id };
    await adoptPost(
      writing,
      { surface, reference },
      { ...about, to: isDirect ? member.id : null, card: withdrawnCard() },
    );
    await publishDecision(writing, decision.id);
  });
}
