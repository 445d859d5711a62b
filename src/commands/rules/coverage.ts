import { billName, isRunning } from '../../ledger/bills/bills.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import { comingPrice } from '../../policy/coming-price.js';
import { isVital } from '../../policy/risk.js';
import type { Rule } from '../../policy/rule.js';
import { cancelRuleFor, isUnderCeiling, keepRuleFor, ruleCovers } from '../../policy/rules.js';
import { groupBy } from '../../bills/lists.js';
import { findByName } from '../../values/name-search.js';

const MOST_NAMED = 12;

export interface Coverage {
  covered: BillSummary[];
  /** Those that it names and yet does nothing for. */
  leftOut: { bill: BillSummary; why: string }[];
}

function whyLeftOut(rule: Rule, rules: readonly Rule[], bill: BillSummary): string | null {
  const overruled = 'another rule speaks for it';
  if (rule.effect === 'cancel') {
    if (isVital(bill)) return 'no rule may cancel a bill of this kind';
    return cancelRuleFor(rules, bill) ? null : overruled;
  }
  const price = comingPrice(bill);
  if (!price) return 'the price is not known';
  if (price.currency !== rule.ceiling?.currency)
    return `the price is in ${price.currency}, and the ceiling in ${rule.ceiling?.currency}`;
  if (!isUnderCeiling(rule, price, bill.interval))
    return bill.interval ? 'the price is above the ceiling' : 'the cadence is not known';
  return keepRuleFor(rules, bill, price, bill.interval, { routine: true }) ? null : overruled;
}

/** What a rule does for these bills today. `rules` are all that stand, since a narrower one overrides it. */
export function coverageOf(rule: Rule, rules: readonly Rule[], bills: readonly BillSummary[]): Coverage {
  // A rule that cancels a vendor also waits for a stopped bill to come back.
  const named = bills.filter((bill) => (rule.effect === 'cancel' || isRunning(bill)) && ruleCovers(rule, bill));
  const judged = named.map((bill) => ({ bill, why: whyLeftOut(rule, rules, bill) }));
  return {
    covered: judged.flatMap(({ bill, why }) => (why ? [] : bill)),
    leftOut: judged.flatMap(({ bill, why }) => (why ? { bill, why } : [])),
  };
}

export function namesOf(bills: readonly BillSummary[]): string {
  const rest = bills.length > MOST_NAMED ? ` and ${bills.length - MOST_NAMED} more` : '';
  return bills.slice(0, MOST_NAMED).map(billName).join(', ') + rest;
}

export function coverageSentences({ covered, leftOut }: Coverage): string[] {
  return [
    ...(covered.length > 0 ? [`It covers ${namesOf(covered)}.`] : []),
    ...[...groupBy(leftOut, ({ why }) => why)].map(
      ([why, alike]) => `It does not cover ${namesOf(alike.map(({ bill }) => bill))}: ${why}.`,
    ),
  ];
}

function whyNoneIsNamed({ scope, effect, reach }: Rule, bills: readonly BillSummary[]): string {
  if (scope.kind === 'vendor' && !bills.some(({ vendorKey }) => vendorKey === scope.vendorKey)) {
    const { matches, suggestion } = findByName(scope.vendor, bills, ({ vendor }) => vendor);
    const near = matches[0] ?? suggestion;
    return `No bill is from "${scope.vendor}", so it covers nothing yet.${near ? ` Did you mean ${near.vendor}?` : ''}`;
  }
  const inUse = [...new Set(bills.flatMap(({ category }) => category?.toLowerCase() ?? []))].toSorted();
  if (scope.kind === 'category' && !inUse.includes(scope.category)) {
    const known = inUse.length > 0 ? ` The bills have these: ${inUse.join(', ')}.` : '';
    return `No bill has the category "${scope.category}", so it covers nothing yet.${known}`;
  }
  const isForTrials = scope.kind === 'trials' || (scope.kind === 'category' && effect === 'cancel');
  const whose = reach === 'own' ? 'of your own' : 'that is shared';
  return `No such ${isForTrials ? 'trial' : 'bill'} ${whose} is running, so it covers nothing yet.`;
}

/** A rule may be for bills that are yet to come, but a slip or another word for a category is likelier. */
export function coverageWarning(rule: Rule, coverage: Coverage, bills: readonly BillSummary[]): string | null {
  if (coverage.covered.length > 0) return null;
  if (coverage.leftOut.length === 0) return whyNoneIsNamed(rule, bills);
  return ['It covers nothing yet.', ...coverageSentences(coverage)].join(' ');
}
