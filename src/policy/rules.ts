import type { BillFacts } from '../bills/bill.js';
import { timesAYear, type Interval } from '../values/cadence.js';
import type { CalendarDate } from '../values/dates.js';
import { formatPrice, type Money } from '../values/money.js';
import type { BillSummary } from './bill-summary.js';
import { priceBeingKept } from './coming-price.js';
import type { Choice, FindingFacts } from './finding.js';
import { isVital } from './risk.js';
import type { Rule, RuleDraft, RuleScope } from './rule.js';

const HEADROOM_PERCENT = 10;

export function withHeadroom({ amountMinor, currency }: Money): Money {
  return { amountMinor: Math.round((amountMinor * (100 + HEADROOM_PERCENT)) / 100), currency };
}

/** What a rule for any bill may answer. A steep rise, an odd amount and a notice deadline are never routine. */
export function isRoutine(facts: FindingFacts): boolean {
  if (facts.kind !== 'price_rise') return facts.kind === 'big_renewal';
  const isPlain = facts.cause === 'announced' || facts.cause === 'charged';
  return isPlain && facts.to.amountMinor <= withHeadroom(facts.from).amountMinor;
}

/** The rule that "Always" would grant for this answer to this card. */
export function draftRule(
  bill: BillFacts,
  findings: readonly FindingFacts[],
  choice: Choice,
  maker: { id: string },
  today: CalendarDate,
): RuleDraft | { refused: string } {
  const granted = { makerId: maker.id, reach: 'own', madeOn: today } as const;
  const vendor: RuleScope = { kind: 'vendor', vendorKey: bill.vendorKey, vendor: bill.vendor };
  if (choice === 'cancel') {
    if (isVital(bill)) {
      return { refused: 'No rule can cancel insurance, a utility, a domain or a licence. Cancel it without "always".' };
    }
    const isTrial = bill.status === 'trial' || findings.some(({ kind }) => kind === 'trial_converting');
    return { ...granted, effect: 'cancel', scope: isTrial ? { kind: 'trials' } : vendor, ceiling: null };
  }
  if (choice !== 'keep')
    return { refused: `Only keep and cancel can become a rule. Answer ${choice} without "always".` };

  const kept = priceBeingKept(bill, findings);
  const interval = kept.interval ?? (findings.some(({ kind }) => kind === 'big_renewal') ? 'P1Y' : null);
  if (kept.price === null || interval === null) {
    const missing = kept.price === null ? 'price' : 'cadence';
    return {
      refused: `A rule needs a ceiling, and the ${missing} of ${bill.vendor} is not known. Edit the bill first.`,
    };
  }
  return { ...granted, effect: 'keep', scope: vendor, ceiling: { ...withHeadroom(kept.price), interval } };
}

export function ruleSentence({ effect, scope, reach, ceiling }: RuleDraft): string {
  const whose = reach === 'shared' ? ', for all shared bills' : '';
  if (effect === 'cancel') {
    if (scope.kind === 'vendor') return `Cancel ${scope.vendor} whenever it starts a trial or bills again${whose}`;
    return `Cancel ${scope.kind === 'category' ? `${scope.category} ` : ''}trials before they convert${whose}`;
  }
  const limit = ceiling ? formatPrice(ceiling, ceiling.interval) : 'nothing';
  if (scope.kind === 'vendor') return `Keep ${scope.vendor} without asking while it costs at most ${limit}${whose}`;
  if (scope.kind === 'any')
    return `Keep any bill without asking while it costs at most ${limit} and rises by at most ${HEADROOM_PERCENT}% at a time${whose}`;
  const what = scope.kind === 'category' ? `${scope.category} bills` : 'trials';
  return `Keep ${what} without asking while each costs at most ${limit}${whose}`;
}

/** Whether the bill is within the rule's reach and scope. Its ceiling and the action's risk are separate questions. */
export function ruleCovers(rule: RuleDraft, bill: BillSummary): boolean {
  if (rule.reach === 'own' ? bill.ownerId !== rule.makerId : bill.isPrivate) return false;
  const { scope } = rule;
  if (scope.kind === 'vendor') return scope.vendorKey === bill.vendorKey && (scope.billId ?? bill.id) === bill.id;
  if (scope.kind === 'trials') return bill.status === 'trial';
  if (scope.kind === 'any') return rule.effect === 'keep' && bill.status !== 'trial';
  if (rule.effect === 'cancel' && bill.status !== 'trial') return false;
  return scope.category.toLowerCase() === bill.category?.toLowerCase();
}

/** False wherever the two cannot be compared: a rule never acts on a guess. */
export function isUnderCeiling({ ceiling, scope }: RuleDraft, price: Money | null, interval: Interval | null): boolean {
  if (ceiling === null || price === null || price.currency !== ceiling.currency) return false;
  // A yearly ceiling for one vendor may have been granted on a renewal that stated no cadence.
  const cadence = interval ?? (scope.kind === 'vendor' && ceiling.interval === 'P1Y' ? 'P1Y' : null);
  if (cadence === null) return false;
  return price.amountMinor * timesAYear(cadence) <= ceiling.amountMinor * timesAYear(ceiling.interval) + 1e-6;
}

function breadthOf(scope: RuleScope): number {
  if (scope.kind === 'vendor') return scope.billId ? 0 : 1;
  return scope.kind === 'category' ? 2 : 3;
}

/** The rules that speak for a bill: the narrowest that cover it, so a vendor's rule overrides its category's. */
function governingRules(rules: readonly Rule[], bill: BillSummary): Rule[] {
  const covering = rules.filter((rule) => ruleCovers(rule, bill));
  const narrowest = Math.min(...covering.map(({ scope }) => breadthOf(scope)));
  return covering.filter(({ scope }) => breadthOf(scope) === narrowest);
}

/** Without `routine`, a rule for any bill is passed over. */
export function keepRuleFor(
  rules: readonly Rule[],
  bill: BillSummary,
  price: Money | null,
  interval: Interval | null,
  { routine }: { routine: boolean } = { routine: false },
): Rule | undefined {
  const governing = governingRules(rules, bill);
  if (governing.some(({ effect }) => effect === 'cancel')) return undefined;
  return governing.find((rule) => (routine || rule.scope.kind !== 'any') && isUnderCeiling(rule, price, interval));
}

/** Where one rule says keep and its equal says cancel, neither acts and the owner is asked. */
export function cancelRuleFor(rules: readonly Rule[], bill: BillSummary): Rule | undefined {
  const governing = governingRules(rules, bill);
  return governing.every(({ effect }) => effect === 'cancel') ? governing[0] : undefined;
}
