import { groupBy } from '../bills/lists.js';
import type { Sum } from '../bills/home-money.js';
import { listBills } from '../ledger/bills/bills.js';
import { partsOf, sharesByBill } from '../ledger/bills/shares.js';
import type { Ledger } from '../ledger/ledger.js';
import type { Rows } from '../platform/database/database.js';
import type { BillSummary } from '../policy/bill-summary.js';
import type { CalendarDate } from '../values/dates.js';

/** What was spent under one heading. */
interface Spent extends Sum {
  /** A month as `YYYY-MM`, a category, or a member's id. */
  key: string;
}

export type Spending = Record<'byMonth' | 'byCategory' | 'byMember', Map<string, Sum[]>>;

type Summed = { key: string; total: bigint | number };

export const CHARGE_COLUMNS = {
  billId: true,
  date: true,
  amountMinor: true,
  refundedMinor: true,
  currency: true,
  settledMinor: true,
  settledCurrency: true,
} as const;

export function categoryOf({ category }: BillSummary): string {
  return category?.toLowerCase() ?? 'no category';
}

/** A charge less its refunds, with its day and with what the bank took for it. */
export function spentOn(charge: Pick<Rows.Charge, keyof typeof CHARGE_COLUMNS>): Sum {
  const { date, amountMinor, refundedMinor, currency, settledMinor, settledCurrency } = charge;
  const charged = { amountMinor: Number(amountMinor), currency };
  const taken = settledCurrency && { amountMinor: Number(settledMinor), currency: settledCurrency };
  return {
    amountMinor: Number(amountMinor - refundedMinor),
    currency,
    on: date,
    exchange: taken ? { charged, taken } : null,
  };
}

/** Charges less refunds, of the bills that a member may see. A split bill counts by its shares, any other to its owner. */
export async function spendingBetween(
  ledger: Ledger,
  viewer: { id: string },
  from: CalendarDate,
  to: CalendarDate,
): Promise<Spending> {
  const { db } = ledger;
  const { currency } = ledger.household;
  // Charges in the home currency need no rate, so the database sums them. Prisma cannot group by a part of a column.
  const months = await db.$queryRaw<Summed[]>`
    SELECT substr("date", 1, 7) AS "key", CAST(SUM("amountMinor" - "refundedMinor") AS BIGINT) AS "total"
    FROM "Charge"
    WHERE "date" BETWEEN ${from} AND ${to} AND "currency" = ${currency}
      AND "billId" NOT IN (SELECT "id" FROM "Bill" WHERE "isPrivate" AND "ownerId" <> ${viewer.id})
    GROUP BY 1`;
  const perBill = await db.$queryRaw<Summed[]>`
    SELECT "billId" AS "key", CAST(SUM("amountMinor" - "refundedMinor") AS BIGINT) AS "total"
    FROM "Charge"
    WHERE "date" BETWEEN ${from} AND ${to} AND "currency" = ${currency}
    GROUP BY 1`;
  const foreign = await db.charge.findMany({
    where: { date: { gte: from, lte: to }, currency: { not: currency } },
    select: CHARGE_COLUMNS,
  });
  const bills = new Map((await listBills(ledger, viewer, { all: true })).map((bill) => [bill.id, bill]));
  const shares = await sharesByBill(ledger);
  const spentOf = ({ key, total }: Summed): Spent => ({ key, currency, amountMinor: Number(total) });
  const abroad = foreign.filter(({ billId }) => bills.has(billId));

  const byMonth = [...months.map(spentOf), ...abroad.map((one) => ({ ...spentOn(one), key: one.date.slice(0, 7) }))];
  const byCategory: Spent[] = [];
  const byMember: Spent[] = [];
  for (const spent of [...perBill.map(spentOf), ...abroad.map((one) => ({ ...spentOn(one), key: one.billId }))]) {
    const bill = bills.get(spent.key);
    if (!bill) continue;
    byCategory.push({ ...spent, key: categoryOf(bill) });
    const payers = shares.get(bill.id) ?? [{ memberId: bill.ownerId, weight: 1 }];
    for (const { memberId, amountMinor } of partsOf(spent, payers))
      byMember.push({ ...spent, key: memberId, amountMinor });
  }
  const byKey = (parts: Spent[]): Map<string, Sum[]> => groupBy(parts, ({ key }) => key);
  return { byMonth: byKey(byMonth), byCategory: byKey(byCategory), byMember: byKey(byMember) };
}
