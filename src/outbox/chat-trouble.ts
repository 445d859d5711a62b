import { plainCard } from '../cards/blocks.js';
import type { Card } from '../ports/card.js';
import { chatTroubleCard } from '../cards/notices.js';
import type { Ledger, Writing } from '../ledger/ledger.js';
import { listAdmins } from '../ledger/members/members.js';
import { parseStored } from '../ledger/stored.js';
import type { Rows } from '../platform/database/database.js';
import { redact } from '../platform/redact.js';
import { messageOf } from '../values/refusal.js';
import { ChannelClosed, type ChatSurface } from '../ports/chat.js';
import { HOUR_MS } from './fold.js';
import { MAIL_JOB, rewrite, tell } from './messages.js';

export const TROUBLE_KEY = 'chat-failing:';
const NAMES: Record<ChatSurface, string> = { slack: 'Slack', teams: 'Teams' };

export interface Fault {
  surface: ChatSurface;
  error: unknown;
}

/** Most outages are over sooner. A member who has no chat is no outage. */
export async function hasFailedForAnHour({ db, now }: Ledger): Promise<boolean> {
  const failingSince = { lte: new Date(now.getTime() - HOUR_MS) };
  return (await db.message.count({ where: { waiting: true, askedInChannel: false, failingSince } })) > 0;
}

/** The cards that the channel did not get go to those who must answer them. */
async function passOnDirectly(writing: Writing, { id, key }: Rows.Message): Promise<void> {
  const cards = await writing.db.message.findMany({
    where: { OR: [{ id }, { foldedInto: key }], memberId: null, alertsId: { not: null }, retired: false, toldAt: null },
  });
  for (const { alertsId, billId, decisionId, sender, urgent, ...card } of cards) {
    await writing.db.message.update({ where: { id: card.id }, data: { alertsId: null } });
    const about = { billId: billId ?? undefined, decisionId: decisionId ?? undefined, alertsId: alertsId ?? undefined };
    await tell(writing, {
      ...about,
      key: `${card.key}:direct`,
      to: alertsId,
      card: parseStored<Card>(card.card),
      sender,
      urgent,
    });
  }
}

function troubleTold({ db }: Ledger, surface: string): Promise<Rows.Message[]> {
  return db.message.findMany({ where: { key: { startsWith: `${TROUBLE_KEY}${surface}:` }, retired: false } });
}

/** Notes that a message could not be posted. Once that is more than a hiccup, its cards and the cause take another way. */
export async function noteUndelivered(
  writing: Writing,
  message: Rows.Message,
  faults: readonly Fault[],
): Promise<void> {
  const { db, now } = writing;
  await db.message.updateMany({ where: { id: message.id, failingSince: null }, data: { failingSince: now } });
  await writing.enqueue(MAIL_JOB, 'all');
  const isLasting = await hasFailedForAnHour(writing);
  const grave = faults.filter(({ error }) => isLasting || error instanceof ChannelClosed);
  if (grave.length > 0 || message.urgent) await passOnDirectly(writing, message);
  for (const { surface, error } of grave) {
    if ((await troubleTold(writing, surface)).length > 0) continue;
    const card = chatTroubleCard(NAMES[surface], redact(messageOf(error)));
    for (const { id } of await listAdmins(writing))
      await tell(writing, { key: `${TROUBLE_KEY}${surface}:${writing.id}:${id}`, to: id, alertsId: id, card });
  }
}

export async function noteChannelWorks(writing: Writing, surface: string): Promise<void> {
  for (const message of await troubleTold(writing, surface))
    await rewrite(writing, message, plainCard('The chat works again', 'There is nothing to do.'), true);
}
