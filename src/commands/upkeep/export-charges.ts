import { SUMMARY_COLUMNS, summaryOf } from '../../ledger/bills/bills.js';
import { atHome, type RateSource } from '../../bills/home-money.js';
import { loadRates } from '../../ledger/rates.js';
import { spentOn } from '../../reports/spending.js';
import type { Ledger } from '../../ledger/ledger.js';
import { memberNames } from '../../ledger/members/members.js';
import { findInChunks, parseStored, storedAmount } from '../../ledger/stored.js';
import { maySee, visibleTo, type Viewer } from '../../ledger/members/viewer.js';
import type { Rows } from '../../platform/database/database.js';
import type { Provider } from '../../ports/provider.js';
import { toDecimal } from '../../values/money.js';
import { toCsv, type CsvCell, type Exported } from './csv.js';

export const COLUMNS = 'date vendor plan category amount currency tax refunded invoiceNumber owner mail'.split(' ');

/** As the JSON export holds it. */
interface ExportedCharge {
  date: string;
  vendor: string;
  plan: string | null;
  category: string | null;
  amountMinor: number;
  currency: string;
  taxMinor: number | null;
  refundedMinor: number;
  invoiceNumber: string | null;
  owner: string;
  mail: string | null;
  /** Less refunds. Null where no rate is known. */
  homeAmountMinor: number | null;
  homeCurrency: string;
  rate: RateSource | null;
}

export interface PaperedCharge {
  charge: ExportedCharge;
  /** The notices of its invoice and receipts. */
  paperIds: string[];
}

function paperIdsOf({ paperIds, noticeId }: Rows.Charge): string[] {
  return paperIds ? parseStored<string[]>(paperIds) : [noticeId ?? []].flat();
}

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
export async function chargesToExport(
  ledger: Ledger,
  viewer: Viewer,
  month: string | null,
  providers: readonly Provider[],
): Promise<PaperedCharge[]> {
  const { db } = ledger;
  const date = month ? { gte: `${month}-01`, lte: `${month}-31` } : {};
  const stored = await db.charge.findMany({
    where: { date, bill: visibleTo(viewer) },
    orderBy: [{ date: 'asc' }, { bill: { vendor: 'asc' } }, { position: 'asc' }],
  });
  const summaries = await db.bill.findMany({ where: visibleTo(viewer), select: SUMMARY_COLUMNS });
  const bills = new Map(summaries.map((row) => [row.id, summaryOf(row)]));
  const nameOf = await memberNames(ledger);
  const links = await mailLinks(ledger, viewer, stored.flatMap(paperIdsOf), providers);
  const rates = await loadRates(ledger, stored[0]?.date);

  return stored.flatMap((charge) => {
    const bill = bills.get(charge.billId);
    if (!bill) return [];
    const paperIds = paperIdsOf(charge);
    const home = atHome(spentOn(charge), rates);
    const exported = {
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
      mail: [charge.noticeId, ...paperIds].map((id) => links.get(id ?? '')).find(Boolean) ?? null,
      homeAmountMinor: home?.amountMinor ?? null,
      homeCurrency: rates.currency,
      rate: home?.source ?? null,
    };
    return { charge: exported, paperIds };
  });
}

export function cellsOf({
  amountMinor,
  taxMinor,
  refundedMinor,
  homeAmountMinor,
  ...charge
}: ExportedCharge): Record<string, CsvCell> {
  const decimal = (minor: number | null, currency = charge.currency): string | null =>
    minor === null ? null : toDecimal({ amountMinor: minor, currency });
  return {
    ...charge,
    amount: decimal(amountMinor),
    tax: decimal(taxMinor),
    refunded: decimal(refundedMinor || null),
    homeAmount: decimal(homeAmountMinor, charge.homeCurrency),
  };
}

export async function exportCharges(
  ledger: Ledger,
  viewer: Viewer,
  month: string | null,
  providers: readonly Provider[],
): Promise<Exported> {
  const charges = (await chargesToExport(ledger, viewer, month, providers)).map(({ charge }) => charge);
  return {
    noun: 'charge',
    count: charges.length,
    json: { format: 'renewals-charges', version: 1, month, charges },
    csv: toCsv(COLUMNS, charges.map(cellsOf)),
  };
}
