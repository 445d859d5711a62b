import { daysApart } from '../bills/timing.js';
import { vendorByKey } from '../values/catalogue/catalogue.js';
import { doesTheSameJob } from '../values/categories.js';
import type { BillSummary } from './bill-summary.js';
import { isVital } from './risk.js';
import { isLongTerm } from './timing.js';

/** A vendor of these sells one service, whatever its plans are called. */
const ONE_SERVICE = new Set(['music', 'storage', 'ai', 'video', 'news', 'books']);

/** These sell passes and channels, each at a price of its own. */
const SELLS_CHANNELS = new Set(['now', 'wow', 'sky', 'primevideo', 'appletv', 'slingtv', 'canalplus']);

/** Each person, car or flat has its own. */
const ONE_EACH = new Set(['hosting', 'health', 'transport', 'education', 'finance', 'donation']);

const DAYS_TOGETHER = 3;

/** A bill is compared with the oldest and newest few of a crowded group, which keeps a pass linear. */
const GROUP_EDGE = 20;

/** Groups of bills that pay for one service or one job. Pass only bills that all of the summary's readers may see. */
export function baselineOverlaps<Summary extends BillSummary>(bills: readonly Summary[]): Summary[][] {
  return [...groupsOf(bills, overlapKeys)]
    .map(([key, group]) => {
      const overlaps = key.startsWith('vendor ') ? isPaidTwice : doSameJob;
      const edges = edgesOf(group);
      return group.filter((bill) => edges.some((other) => other.id !== bill.id && overlaps(bill, other)));
    })
    .filter((group) => group.length > 1);
}

/** The groups in which a bill may overlap with another. */
export function overlapKeys(bill: BillSummary): string[] {
  if (bill.lead !== null) return [];
  const job = jobOf(bill);
  return [`vendor ${bill.vendorKey}`, ...(doesTheSameJob(job) ? [`job ${job}`] : [])];
}

export function doSameJob(a: BillSummary, b: BillSummary): boolean {
  return a.vendorKey !== b.vendorKey && jobOf(a) === jobOf(b) && doesTheSameJob(a.category);
}

export function isPaidTwice(a: BillSummary, b: BillSummary): boolean {
  if (a.vendorKey !== b.vendorKey || isVital(a) || ONE_EACH.has(jobOf(a))) return false;
  // A store's own name on a statement says nothing of what was bought.
  if (isUnnamedPurchase(a) || isUnnamedPurchase(b)) return false;
  if (a.ownerId === b.ownerId && !ranTogether(a, b)) return false;
  if (ONE_SERVICE.has(jobOf(a)) && jobOf(a) === jobOf(b) && !SELLS_CHANNELS.has(a.vendorKey)) return true;
  if (a.plan !== null && b.plan !== null) return a.plan.toLowerCase() === b.plan.toLowerCase();
  if (arePaidTogether(a, b)) return false;
  // Two sums that vary are equal by chance.
  return !a.variable && a.amountMinor !== null && a.amountMinor === b.amountMinor && a.currency === b.currency;
}

/** Whoever pays two together from one account, to a payee that has no price list, means to have two. */
function arePaidTogether(a: BillSummary, b: BillSummary): boolean {
  const isOneAccount = a.accountId !== null && a.accountId === b.accountId && !a.lastMail && !b.lastMail;
  return isOneAccount && !vendorByKey(a.vendorKey) && daysApart(a.lastSeenOn, b.lastSeenOn) <= DAYS_TOGETHER;
}

function jobOf({ category }: BillSummary): string {
  return category?.toLowerCase() ?? '';
}

function isUnnamedPurchase({ intermediary, vendorKey, plan }: BillSummary): boolean {
  return plan === null && intermediary === vendorKey;
}

/** A change of plan or card leaves the old bill looking alive until its next charge fails to come. */
function ranTogether(a: BillSummary, b: BillSummary): boolean {
  const [earlier, later] = a.firstSeenOn <= b.firstSeenOn ? [a, b] : [b, a];
  return earlier.lastSeenOn >= later.firstSeenOn || earlier.origin === 'hand' || isLongTerm(earlier.interval);
}

export function groupsOf<Summary extends BillSummary>(
  bills: readonly Summary[],
  keysOf: (bill: Summary) => string[],
): Map<string, Summary[]> {
  const groups = new Map<string, Summary[]>();
  for (const bill of bills.filter(({ status }) => status === 'active').toSorted(byArrival)) {
    for (const key of keysOf(bill)) {
      const group = groups.get(key);
      if (group) group.push(bill);
      else groups.set(key, [bill]);
    }
  }
  return groups;
}

export function edgesOf<Summary>(group: Summary[]): Summary[] {
  return group.length <= 2 * GROUP_EDGE ? group : [...group.slice(0, GROUP_EDGE), ...group.slice(-GROUP_EDGE)];
}

/** The baseline first, then by first evidence. */
export function byArrival(a: BillSummary, b: BillSummary): number {
  if ((a.origin === 'new') !== (b.origin === 'new')) return a.origin === 'new' ? 1 : -1;
  if (a.firstSeenOn !== b.firstSeenOn) return a.firstSeenOn < b.firstSeenOn ? -1 : 1;
  if (a.vendorKey !== b.vendorKey) return a.vendorKey < b.vendorKey ? -1 : 1;
  return (a.amountMinor ?? 0) - (b.amountMinor ?? 0) || (a.id < b.id ? -1 : 1);
}
