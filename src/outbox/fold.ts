import { foldCard } from '../cards/notices.js';
import { writeLedger, type LedgerStore, type Ledger, type Writing } from '../ledger/ledger.js';
import { chunksOf } from '../ledger/stored.js';
import type { Rows } from '../platform/database/database.js';
import { groupBy } from '../bills/lists.js';
import { rewrite, tell } from './messages.js';

export const HOUR_MS = 3_600_000;
export const MOST_CARDS_AN_HOUR = 5;
const FOLD_KEY = 'fold:';
const MOST_FROM_ONE_SENDER = 2;
const SENDER_WINDOW_MS = 7 * 24 * HOUR_MS;

type Listed = Pick<Rows.Message, 'id' | 'sender' | 'urgent' | 'foldedInto'>;

interface Flood {
  ids: string[];
  sender: string | null;
  /** The message that already leads to the earlier part of it. */
  foldKey: string | null;
}

const COLUMNS = { id: true, sender: true, urgent: true, foldedInto: true } as const;

export function isFold({ key }: Rows.Message): boolean {
  return key.startsWith(FOLD_KEY);
}

/** One sender's cards are counted apart, so that junk never hides a real card. Nor is a last day hidden. */
async function floodsFor({ db, now }: Ledger, memberId: string | null): Promise<Flood[]> {
  const cards = { memberId, decisionId: { not: null } };
  const unposted = await db.message.findMany({
    where: { ...cards, waiting: true, retired: false, foldedInto: null, copies: { none: {} } },
    select: COLUMNS,
  });
  const since = (windowMs: number): Date => new Date(now.getTime() - windowMs);
  const foldsSince = (windowMs: number, sender: string | null): Promise<{ key: string } | null> =>
    db.message.findFirst({
      where: { memberId, sender, key: { startsWith: FOLD_KEY }, createdAt: { gt: since(windowMs) } },
    });
  const posted = { ...cards, toldBy: 'chat', foldedInto: null };
  const floods: Flood[] = [];
  const rest: Listed[] = [];
  for (const [sender, own] of groupBy(unposted, (card) => card.sender)) {
    const foldKey = sender && ((await foldsSince(SENDER_WINDOW_MS, sender))?.key ?? null);
    const before = sender
      ? await db.message.count({ where: { ...posted, sender, toldAt: { gt: since(SENDER_WINDOW_MS) } } })
      : 0;
    if (foldKey || (sender && before + own.length > MOST_FROM_ONE_SENDER))
      floods.push({ ids: own.map(({ id }) => id), sender, foldKey });
    else rest.push(...own.filter(({ urgent }) => !urgent));
  }
  const foldKey = (await foldsSince(HOUR_MS, null))?.key ?? null;
  const before = await db.message.count({ where: { ...posted, toldAt: { gt: since(HOUR_MS) } } });
  if (rest.length > 0 && (foldKey || before + rest.length > MOST_CARDS_AN_HOUR))
    floods.push({ ids: rest.map(({ id }) => id), sender: null, foldKey });
  return floods;
}

async function fold(writing: Writing, to: string | null, { ids, sender, foldKey }: Flood): Promise<void> {
  const { db } = writing;
  const key = foldKey ?? `${FOLD_KEY}${ids[0]}`;
  for (const chunk of chunksOf(ids, 400))
    await db.message.updateMany({
      where: { id: { in: chunk } },
      data: { foldedInto: key, waiting: false, failingSince: null },
    });
  const card = foldCard(await db.message.count({ where: { foldedInto: key } }), sender !== null);
  const standing = await db.message.findUnique({ where: { key } });
  if (standing) await rewrite(writing, standing, card);
  else await tell(writing, { key, to, card, sender });
}

/** Where too many cards come at once, one message leads to them. True if this card is now among those. */
export async function foldIfFlooded(
  store: LedgerStore,
  ledger: Ledger,
  { id, memberId }: Rows.Message,
): Promise<boolean> {
  if ((await floodsFor(ledger, memberId)).length === 0) return false;
  return writeLedger(store, async (writing) => {
    const floods = await floodsFor(writing, memberId);
    for (const flood of floods) await fold(writing, memberId, flood);
    return floods.some(({ ids }) => ids.includes(id));
  });
}
