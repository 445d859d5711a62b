import { vendorByKey } from '../../values/catalogue/catalogue.js';
import { groupBy, splitBy } from '../lists.js';
import type { BillRow } from '../matching/draft.js';
import { stemOf } from '../vendor-groups.js';
import { underWholeNames } from './cut-names.js';
import { paymentOf, spendingAmong, type Line, type Payment } from './lines.js';
import { doubtingOwnPeople } from './own-people.js';
import { followPlans } from './plans.js';
import { fillDueDates, followOffSchedule, followToANewPrice, joinSuccessive, type Series } from './series.js';
import { isBoughtOnTop, joinHalves, withoutLeftovers } from './side-by-side.js';

import {
  asOneSeries,
  atAnyAmount,
  byHandAtFixedAmounts,
  byLaterName,
  contractsAmong,
  inSomeWeeks,
  severalAtOnce,
  wholeOrFixed,
  withoutTrifles,
  yearlyBySize,
} from './searches.js';
import { asItLatelyWas, atTheOutset, inEachSpell, sinceItSettled, withinAStretch } from './shorter-history.js';

// Lines whose keys share so many letters are tried together, since a memo or a town may follow the name.
const SHARED_LETTERS = 6;
const FEWEST_MEMOS = 6;

function byKey({ key }: Payment): string {
  return key;
}

function groupsOf(payments: Iterable<Payment>, keyOf: (payment: Payment) => string): Payment[][] {
  return [...groupBy(payments, keyOf).values()];
}

function underLikeNames(payments: Iterable<Payment>): Payment[][] {
  const alike = groupsOf(payments, ({ key }) => (vendorByKey(key) ? key : key.slice(0, SHARED_LETTERS)));
  return alike.filter((group) => group.some(({ key }) => key !== group[0]?.key));
}

/** A memo that names the month, in any language, would make twelve yearly bills of a monthly one. */
function underChangingMemos(payments: Payment[]): Series[] {
  const series = new Set(payments.map(byKey)).size >= FEWEST_MEMOS ? asOneSeries(payments) : [];
  return series.filter(({ cadence }) => cadence.months === 1);
}

/** From the strongest kind of evidence to the weakest, each search taking what the ones before it left. */
function searchPool(payments: readonly Payment[]): BillRow[][] {
  const loose = new Set(payments);
  let found: Series[] = [];
  let payees = groupsOf(loose, byKey);
  const search = (find: (group: Payment[]) => Series[], groups: Payment[][] = payees): void => {
    const fresh = groups.flatMap((group) => (group.length > 1 ? find(group) : []));
    if (fresh.length === 0) return;
    for (const point of fresh.flatMap(({ points }) => points)) loose.delete(point);
    found = joinSuccessive([...found, ...fresh]);
    for (const series of found) fillDueDates(series, loose);
    payees = groupsOf(loose, byKey);
  };
  if (payees.length >= FEWEST_MEMOS) search(underChangingMemos, underLikeNames(loose));
  const contracts = payees.flatMap(contractsAmong);
  for (const find of [wholeOrFixed, atAnyAmount])
    search(
      find,
      contracts.map((own) => own.filter((payment) => loose.has(payment))),
    );
  for (const find of [
    inSomeWeeks,
    wholeOrFixed,
    byHandAtFixedAmounts,
    severalAtOnce,
    atAnyAmount,
    yearlyBySize,
    withoutTrifles,
    byLaterName,
  ])
    search(find);
  if (payees.length > 1) search(wholeOrFixed, underLikeNames(loose));
  for (let left = Infinity; loose.size < left;) {
    left = loose.size;
    search(withinAStretch);
  }
  for (const find of [inEachSpell, asItLatelyWas, sinceItSettled, atTheOutset])
    search(
      find,
      payees.filter(([first]) => !found.some(({ key }) => key === first?.key)),
    );
  for (const series of found) followToANewPrice(series, loose);
  const all = withoutLeftovers(joinHalves(joinSuccessive(found)));
  for (const series of all) followOffSchedule(series, loose);
  const extras = all.filter((series) => isBoughtOnTop(series, all));
  for (const point of extras.flatMap(({ points }) => points)) loose.add(point);
  return followPlans(
    all.filter((series) => !extras.includes(series)),
    loose,
  );
}

/** The bills among statement lines, which are in date order. Each member's lines are searched by themselves. */
export function discoverSeries(lines: readonly Line[]): BillRow[][] {
  const payments = spendingAmong(lines).map(paymentOf);
  const pools = splitBy(payments, [
    ({ key }) => stemOf(key),
    ({ row }) => row.memberId,
    ({ row }) => row.isPrivate,
    ({ row }) => row.currency,
  ]);
  const series = pools.flatMap((pool) => (pool.length > 1 ? searchPool(underWholeNames(pool)) : []));
  return doubtingOwnPeople(series, lines);
}
