import type { CalendarDate } from '../values/dates.js';
import type { Money } from '../values/money.js';
import { listBills } from '../ledger/bills/bills.js';
import type { Ledger } from '../ledger/ledger.js';
import { partsOf, sharesByBill } from '../ledger/bills/shares.js';

/** What was spent under one heading, in one currency. */
export interface Spent extends Money {
  /** A month as `YYYY-MM`, a category, or a member's id. */
  key: string;
}

export type Spending = Record<'byMonth' | 'byCategory' | 'byMember', Spent[]>;

const NO_CATEGORY = 'no category';

type Sum = { key: string; currency: string; total: bigint | number };

function spentOf({ key, currency, total }: Sum): Spent {
  return { key, currency, amountMinor: Number(total) };
}

function summed(parts: Spent[]): Spent[] {
  const totals = new Map<string, Spent>();
  for (const part of parts) {
    const name = `${part.currency} ${part.key}`;
    totals.set(name, { ...part, amountMinor: part.amountMinor + (totals.get(name)?.amountMinor ?? 0) });
  }
  return [...totals.values()].toSorted((a, b) => b.amountMinor - a.amountMinor);
}

/** Charges less refunds, of the bills that a member may see. A split bill counts by its shares, any other to its owner. */
export async function spendingBetween(
  ledger: Ledger,
  viewer: { id: string },
  from: CalendarDate,
  to: CalendarDate,
): Promise<Spending> {
  const { db } = ledger;
  // Prisma cannot group by a part of a column.
  const months = await db.$queryRaw<Sum[]>`
    SELECT substr("date", 1, 7) AS "key", "currency", CAST(SUM("amountMinor" - "refundedMinor") AS BIGINT) AS "total"
    FROM "Charge"
    WHERE "date" BETWEEN ${from} AND ${to}
      AND "billId" NOT IN (SELECT "id" FROM "Bill" WHERE "isPrivate" AND "ownerId" <> ${viewer.id})
    GROUP BY 1, 2`;
  const perBill = await db.$queryRaw<Sum[]>`
    SELECT "billId" AS "key", "currency", CAST(SUM("amountMinor" - "refundedMinor") AS BIGINT) AS "total"
    FROM "Charge"
    WHERE "date" BETWEEN ${from} AND ${to}
    GROUP BY 1, 2`;
  const bills = new Map((await listBills(ledger, viewer, { all: true })).map((bill) => [bill.id, bill]));
  const shares = await sharesByBill(ledger);

  const byCategory: Spent[] = [];
  const byMember: Spent[] = [];
  for (const spent of perBill.map(spentOf)) {
    const bill = bills.get(spent.key);
    if (!bill) continue;
    byCategory.push({ ...spent, key: bill.category ?? NO_CATEGORY });
    const payers = shares.get(bill.id) ?? [{ memberId: bill.ownerId, weight: 1 }];
    for (const { memberId, amountMinor } of partsOf(spent, payers))
      byMember.push({ ...spent, key: memberId, amountMinor });
  }
  return { byMonth: months.map(spentOf), byCategory: summed(byCategory), byMember: summed(byMember) };
}
