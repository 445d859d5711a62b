import type { PriceLabel } from '../../bills/instructions.js';
import { senderOf } from '../../values/addresses.js';
import type { Money } from '../../values/money.js';
import type { NoticeDetails } from '../../values/notice.js';
import type { Ledger } from '../ledger.js';
import { findInChunks, parseStored, storedAmount } from '../stored.js';

/** The label under which a typed price stood in the bill's last mail with an amount. Undefined where it stood nowhere. */
export async function labelOfPrice({ db }: Ledger, billId: string, price: Money): Promise<PriceLabel | undefined> {
  const { evidenceIds } = await db.bill.findUniqueOrThrow({ where: { id: billId }, select: { evidenceIds: true } });
  const notices = await findInChunks(parseStored<string[]>(evidenceIds), (ids) =>
    db.notice.findMany({ where: { id: { in: ids } }, include: { mail: { select: { date: true, sender: true } } } }),
  );
  const last = notices
    .map((notice) => ({ ...notice, figures: parseStored<NoticeDetails>(notice.details).figures }))
    .filter(({ amountMinor, figures }) => amountMinor !== null || figures)
    .toSorted((a, b) => a.mail.date.localeCompare(b.mail.date))
    .at(-1);
  if (!last?.mail.sender) return undefined;
  const sender = senderOf(last.mail.sender);
  if (storedAmount(last.amountMinor) === price.amountMinor) return { sender, label: null };
  // An item's price may equal a sum, and the sums stand last.
  const figure = last.figures?.findLast(
    (one) => one.amountMinor === price.amountMinor && one.currency === price.currency,
  );
  return figure && { sender, label: figure.label };
}
