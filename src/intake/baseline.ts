import { baselineCard } from '../cards/bills/baseline-card.js';
import { loadRates } from '../ledger/rates.js';
import { possibleCard } from '../cards/bills/possible-cards.js';
import type { BillSummary } from '../policy/bill-summary.js';
import type { Card } from '../ports/card.js';
import { withdrawnCard } from '../cards/notices.js';
import { pricesOf } from '../ledger/bills/bill-history.js';
import { listBills, possibleBills } from '../ledger/bills/bills.js';
import type { Ledger, Writing } from '../ledger/ledger.js';
import { memberById } from '../ledger/members/members.js';
import { parseStored } from '../ledger/stored.js';
import { rewrite, tell } from '../outbox/messages.js';
import type { Rows } from '../platform/database/database.js';
import { baselineOverlaps } from '../policy/overlap.js';
import { addMonths } from '../values/dates.js';

const KEY_PREFIX = 'baseline:';

function isFrom({ id }: Rows.Source, { mailSourceId, accountId }: BillSummary): boolean {
  return mailSourceId === id || accountId === id;
}

/** Files that show only new bills, or none, get no summary. */
async function summaryOf(ledger: Ledger, source: Rows.Source): Promise<Card | null> {
  const viewer = source.isPrivate ? { id: source.ownerId } : 'channel';
  const visible = await listBills(ledger, viewer);
  const bills = visible.filter((bill) => isFrom(source, bill));
  if (source.kind !== 'mailbox' && !bills.some(({ origin }) => origin === 'baseline')) return null;
  const yearAgo = addMonths(ledger.today, -12);
  const rises = [];
  for (const bill of bills) {
    const prices = (await pricesOf(ledger, viewer, bill.id)).filter(
      ({ currency, interval }) => currency === bill.currency && interval === bill.interval,
    );
    const from = prices.findLast((price) => price.from <= yearAgo) ?? prices[0];
    const to = prices.findLast((price) => price.from <= ledger.today);
    if (!from || !to || to.amountMinor <= from.amountMinor) continue;
    // Added seats raise the total and not the price.
    const isDearer =
      !bill.seats || (await ledger.db.finding.count({ where: { billId: bill.id, kind: 'price_rise' } })) > 0;
    if (isDearer) rises.push({ bill, from, to });
  }
  const overlaps = baselineOverlaps(visible).filter((group) => group.some((bill) => bills.includes(bill)));
  const owner = await memberById(ledger, source.ownerId);
  return baselineCard({
    owner: owner.name,
    sourceKind: source.kind,
    bills,
    rises,
    overlaps,
    rates: await loadRates(ledger),
  });
}

/** The one summary of what a source held when it was connected. */
export async function summariseBaseline(writing: Writing, sourceId: string): Promise<void> {
  const key = `${KEY_PREFIX}${sourceId}`;
  if (await writing.db.message.count({ where: { key } })) return;
  const source = await writing.db.source.findUniqueOrThrow({ where: { id: sourceId } });
  const card = await summaryOf(writing, source);
  if (card) await tell(writing, { key, to: source.isPrivate ? source.ownerId : null, card });
  // Others may read the summary, so its owner gets these apart.
  const possible = (await possibleBills(writing, source.ownerId)).filter((bill) => isFrom(source, bill));
  if (possible.length > 0)
    await tell(writing, { key: `possible:${sourceId}`, to: source.ownerId, card: possibleCard(possible) });
}

/** As it was told, to all who may see its source. */
export async function baselineOf({ db }: Ledger, sourceId: string): Promise<Card | null> {
  const message = await db.message.findUnique({ where: { key: `${KEY_PREFIX}${sourceId}` } });
  return message && parseStored<Card>(message.card);
}

/** A summary names several bills, so it is drawn anew when one of them turns private or is forgotten. */
export async function redrawBaselines(writing: Writing): Promise<void> {
  for (const message of await writing.db.message.findMany({ where: { key: { startsWith: KEY_PREFIX } } })) {
    const source = await writing.db.source.findUnique({ where: { id: message.key.slice(KEY_PREFIX.length) } });
    const mayStand = source && (!source.isPrivate || message.memberId === source.ownerId);
    await rewrite(writing, message, (mayStand ? await summaryOf(writing, source) : null) ?? withdrawnCard());
  }
}
