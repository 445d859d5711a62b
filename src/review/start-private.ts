import { MORE_PRIVATE_CARD, startsPrivateCard, type Discretion } from '../cards/bills/starts-private-card.js';
import { isRunning } from '../ledger/bills/bills.js';
import { recordEvent } from '../ledger/history/events.js';
import type { Ledger, Writing } from '../ledger/ledger.js';
import { rebuildVendors, type Rebuilt } from './rebuild-vendors.js';
import { tell } from '../outbox/messages.js';
import type { Bill } from '../bills/bill.js';
import { reasonToStartPrivate } from '../bills/discretion/starts-private.js';
import { moneyOf, sameFigureIn } from '../values/money.js';

const KEY_PREFIX = 'starts-private:';
const MOST_TOLD_A_DAY = 3;

/** The same payment under another currency, or on a joint account that the private bill's owner imports too. */
async function repeatsAPrivateBill({ db }: Ledger, bill: Bill): Promise<boolean> {
  const price = moneyOf(bill);
  if (!price || !bill.accountId || bill.notices.length > 0) return false;
  const links = await db.billKey.findMany({
    where: { key: bill.vendorKey, bill: { isPrivate: true, state: 'live' } },
    select: { bill: { select: { ownerId: true, amountMinor: true, currency: true } } },
  });
  for (const { ownerId, amountMinor, currency } of links.map((link) => link.bill)) {
    if (!currency || sameFigureIn(price, currency)?.amountMinor !== Number(amountMinor)) continue;
    if (ownerId === bill.ownerId && currency !== price.currency) return true;
    const isJoint =
      ownerId !== bill.ownerId && (await db.import.count({ where: { sourceId: bill.accountId, memberId: ownerId } }));
    if (isJoint) return true;
  }
  return false;
}

async function tellOwner(writing: Writing, bill: Bill, reason: Discretion): Promise<void> {
  const { id: billId, ownerId: to } = bill;
  const today = `${KEY_PREFIX}${to}:${writing.today}:`;
  if ((await writing.db.message.count({ where: { key: { startsWith: today } } })) < MOST_TOLD_A_DAY)
    await tell(writing, { key: `${today}${billId}`, to, billId, card: startsPrivateCard(bill, reason) });
  else await tell(writing, { key: `${today}more`, to, card: MORE_PRIVATE_CARD });
}

async function latestPosition({ db }: Ledger): Promise<number> {
  return (await db.bill.aggregate({ _max: { position: true } }))._max.position ?? 0;
}

/** Returns whether any turned private. */
async function hideNewBills(writing: Writing, { bills, promoted }: Rebuilt, after: number): Promise<boolean> {
  const { db } = writing;
  const made = await db.bill.findMany({
    where: { OR: [{ position: { gt: after } }, { id: { in: promoted } }], isPrivate: false, state: 'live' },
    select: { id: true },
  });
  const ids = new Set(made.map(({ id }) => id));
  let isAny = false;
  for (const { bill } of bills.filter((one) => ids.has(one.bill.id))) {
    const reason = reasonToStartPrivate(bill) ?? ((await repeatsAPrivateBill(writing, bill)) ? 'twin' : null);
    if (!reason) continue;
    await db.bill.update({ where: { id: bill.id }, data: { isPrivate: true } });
    await recordEvent(writing, {
      type: 'bill.privacy',
      billId: bill.id,
      summary: 'It started private.',
      facts: { reason },
    });
    if (isRunning(bill)) await tellOwner(writing, bill, reason);
    isAny = true;
  }
  return isAny;
}

/**
 * Rebuilds these vendors, and judges each bill's privacy once, in the transaction that makes it a bill. A private bill takes
 * one member's evidence, so they are then rebuilt again, which gives anybody else's a bill of their own.
 */
export async function rebuildDiscreetly(writing: Writing, keys: readonly string[]): Promise<Rebuilt> {
  const retired: Rebuilt['retired'] = [];
  for (;;) {
    const before = await latestPosition(writing);
    const rebuilt = await rebuildVendors(writing, keys);
    retired.push(...rebuilt.retired);
    if (!(await hideNewBills(writing, rebuilt, before))) return { ...rebuilt, retired };
  }
}
