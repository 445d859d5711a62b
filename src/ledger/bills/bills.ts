import type { Prisma } from '../../platform/database/database.js';
import { compareText } from '../../bills/lists.js';
import type { CalendarDate } from '../../values/dates.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import type { BillFacts } from '../../bills/bill.js';
import type { BillStatus } from '../../bills/instructions.js';
import { formatPrice, moneyOf } from '../../values/money.js';
import { findByName } from '../../values/name-search.js';
import { Refusal } from '../../values/refusal.js';
import { vendorKey } from '../../values/vendor-names.js';
import type { Ledger } from '../ledger.js';
import { parseStored } from '../stored.js';
import { visibleTo, type Viewer } from '../members/viewer.js';

const RUNNING: BillStatus[] = ['trial', 'active', 'cancelling'];
const MOST_CANDIDATES = 8;

export const SUMMARY_COLUMNS = { id: true, ownerId: true, isPrivate: true, facts: true } as const;

/** The words that were typed fit more than one bill. */
export class SeveralBills extends Refusal {}

export function summaryOf(row: { id: string; ownerId: string; isPrivate: boolean; facts: string }): BillSummary {
  return Object.assign(parseStored<BillFacts>(row.facts), {
    id: row.id,
    ownerId: row.ownerId,
    isPrivate: row.isPrivate,
  });
}

export function isRunning({ status }: BillFacts): boolean {
  return RUNNING.includes(status);
}

/** A lone date that has passed says nothing of when the bill is next due. */
function bySoonest(today: CalendarDate): (a: BillSummary, b: BillSummary) => number {
  const keyOf = ({ nextDate, vendor, interval, lead, paidByHand }: BillSummary): string =>
    `${nextDate && (nextDate >= today || interval || lead || paidByHand) ? nextDate : '9999'} ${vendor.toLowerCase()}`;
  return (a, b) => compareText(keyOf(a), keyOf(b)) || (a.amountMinor ?? 0) - (b.amountMinor ?? 0);
}

/** Soonest first. `all` adds cancelled and ended bills. */
export async function listBills(
  { db, today }: Ledger,
  viewer: Viewer,
  { all = false, where = {} }: { all?: boolean; where?: Prisma.BillWhereInput } = {},
): Promise<BillSummary[]> {
  const rows = await db.bill.findMany({
    where: { AND: [visibleTo(viewer), where, { state: 'live' }, all ? {} : { status: { in: RUNNING } }] },
    select: SUMMARY_COLUMNS,
    orderBy: { position: 'asc' },
  });
  return rows.map(summaryOf).toSorted(bySoonest(today));
}

/** A member's own possible bills, which are in no other list. */
export async function possibleBills({ db }: Ledger, ownerId: string): Promise<BillSummary[]> {
  const where = { ownerId, state: 'possible', status: { in: RUNNING } };
  return (await db.bill.findMany({ where, select: SUMMARY_COLUMNS, orderBy: { position: 'asc' } })).map(summaryOf);
}

/** Follows a merged id to the bill that took it in. */
export async function billById(ledger: Ledger, viewer: Viewer, id: string): Promise<BillSummary | null> {
  const row = await ledger.db.bill.findFirst({
    where: { AND: [{ id }, visibleTo(viewer)] },
    select: { ...SUMMARY_COLUMNS, state: true, mergedIntoId: true },
  });
  if (row?.mergedIntoId) return billById(ledger, viewer, row.mergedIntoId);
  return row?.state === 'live' || row?.state === 'possible' ? summaryOf(row) : null;
}

/** A bill as it last stood, even if nothing supports it any more. For history that must still name it. */
export async function lastKnownBill({ db }: Ledger, id: string): Promise<BillSummary> {
  return summaryOf(await db.bill.findUniqueOrThrow({ where: { id }, select: SUMMARY_COLUMNS }));
}

export function billName({ vendor, plan }: Pick<BillFacts, 'vendor' | 'plan'>): string {
  if (!plan) return vendor;
  const isNamed =
    plan.toLowerCase().includes(vendor.toLowerCase()) || vendorKey(plan.split(' ')[0] ?? '') === vendorKey(vendor);
  return isNamed ? plan : `${vendor} ${plan}`;
}

function describeCandidate(bill: BillSummary): string {
  const price = moneyOf(bill);
  return `${bill.id} (${billName(bill)}${price ? `, ${formatPrice(price, bill.interval)}` : ''})`;
}

/** By id, or by a few letters of its name. A bill that the viewer may not see is refused like one that is not there. */
export async function findBill(ledger: Ledger, viewer: Viewer, typed: string): Promise<BillSummary> {
  const byId = await billById(ledger, viewer, typed);
  if (byId) return byId;
  const bills = await listBills(ledger, viewer, { all: true });
  const byVendor = findByName(typed, bills, ({ vendor }) => vendor);
  const sure = byVendor.matches.length > 0 ? byVendor.matches : findByName(typed, bills, billName).matches;
  const possible = sure.length === 0 && typeof viewer === 'object' ? await possibleBills(ledger, viewer.id) : [];
  const matches = [...sure, ...findByName(typed, possible, billName).matches];
  const running = matches.filter(isRunning);
  const candidates = running.length > 0 ? running : matches;
  const [only] = candidates;
  if (only && candidates.length === 1) return only;
  if (only) {
    const named = candidates.slice(0, MOST_CANDIDATES).map(describeCandidate).join(', ');
    throw new SeveralBills(`"${typed}" fits ${candidates.length} bills. Type more of the name, or an id: ${named}.`);
  }
  const hint = byVendor.suggestion ? `Did you mean ${byVendor.suggestion.vendor}?` : 'The command "list" shows them.';
  throw new Refusal(`There is no bill "${typed}". ${hint}`);
}
