import { SUMMARY_COLUMNS, summaryOf } from '../../ledger/bills/bills.js';
import type { Ledger } from '../../ledger/ledger.js';
import { memberNames } from '../../ledger/members/members.js';
import { findInChunks, storedAmount } from '../../ledger/stored.js';
import { maySee, visibleTo, type Viewer } from '../../ledger/members/viewer.js';
import type { Rows } from '../../platform/database/database.js';
import type { Provider } from '../../ports/provider.js';
import { toDecimal } from '../../values/money.js';
import { toCsv, type Exported } from './csv.js';

const COLUMNS = 'date vendor plan category amount currency tax refunded invoiceNumber owner mail'.split(' ');

/** Where no provider has a link, a mail gets the `mid:` address of RFC 2392, which mail programs look up. */
function linkTo(
  { source, externalId, messageId }: Rows.Mail & { source: Rows.Source },
  providers: readonly Provider[],
): string | null {
  const link = providers.find(({ name }) => name === source.provider)?.linkToMail?.(source.key, externalId);
  if (link) return link;
  return messageId && `mid:${encodeURIComponent(messageId.replace(/^<|>$/g, '')).replaceAll('%40', '@')}`;
}

/** By notice id. A bill may be shared while the mailbox that it came from stays private. */
async function mailLinks(
  { db }: Ledger,
  viewer: Viewer,
  noticeIds: string[],
  providers: readonly Provider[],
): Promise<Map<string, string | null>> {
  const notices = await findInChunks(noticeIds, (ids) =>
    db.notice.findMany({ where: { id: { in: ids } }, select: { id: true, mail: { include: { source: true } } } }),
  );
  return new Map(
    notices.filter(({ mail }) => maySee(viewer, mail.source)).map(({ id, mail }) => [id, linkTo(mail, providers)]),
  );
}

/** Oldest first. `month` is `2026-03`, or null for all time. */
export async function exportCharges(
  ledger: Ledger,
  viewer: Viewer,
  month: string | null,
  providers: readonly Provider[],
): Promise<Exported> {
  const { db } = ledger;
  const date = month ? { gte: `${month}-01`, lte: `${month}-31` } : {};
  const stored = await db.charge.findMany({
    where: { date, bill: visibleTo(viewer) },
    orderBy: [{ date: 'asc' }, { bill: { vendor: 'asc' } }, { position: 'asc' }],
  });
  const summaries = await db.bill.findMany({ where: visibleTo(viewer), select: SUMMARY_COLUMNS });
  const bills = new Map(summaries.map((row) => [row.id, summaryOf(row)]));
  const nameOf = await memberNames(ledger);
  const links = await mailLinks(
    ledger,
    viewer,
    stored.flatMap(({ noticeId }) => noticeId ?? []),
    providers,
  );

  const charges = stored.flatMap((charge) => {
    const bill = bills.get(charge.billId);
    if (!bill) return [];
    return {
      date: charge.date,
      vendor: bill.vendor,
      plan: bill.plan,
      category: bill.category,
      amountMinor: Number(charge.amountMinor),
      currency: charge.currency,
      taxMinor: storedAmount(charge.taxMinor),
      refundedMinor: Number(charge.refundedMinor),
      invoiceNumber: charge.invoiceNumber,
      owner: nameOf(bill.ownerId),
      mail: links.get(charge.noticeId ?? '') ?? null,
    };
  });
  const rows = charges.map(({ amountMinor, taxMinor, refundedMinor, ...charge }) => {
    const decimal = (minor: number): string => toDecimal({ amountMinor: minor, currency: charge.currency });
    return {
      ...charge,
      amount: decimal(amountMinor),
      tax: taxMinor === null ? null : decimal(taxMinor),
      refunded: refundedMinor > 0 ? decimal(refundedMinor) : null,
    };
  });
  return {
    noun: 'charge',
    count: charges.length,
    json: { format: 'renewals-charges', version: 1, month, charges },
    csv: toCsv(COLUMNS, rows),
  };
}
