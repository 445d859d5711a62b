import { z } from 'zod';
import { plainCard } from '../../cards/blocks.js';
import type { Form } from '../../ports/card.js';
import { RULES_CAN_BE_REVOKED } from '../../cards/rule-cards.js';
import { reviewStale } from '../../review/review.js';
import { grantRule, ruleKey } from '../../decisions/standing-rules.js';
import { billName, listBills } from '../../ledger/bills/bills.js';
import { homeCurrency } from '../../ledger/household.js';
import { readLedger, writeLedger } from '../../ledger/ledger.js';
import type { Member } from '../../ledger/members/members.js';
import { rulesVisibleTo } from '../../ledger/history/rules.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import { isVital } from '../../policy/risk.js';
import type { RuleDraft, RuleScope } from '../../policy/rule.js';
import { ruleSentence } from '../../policy/rules.js';
import { vendorByName } from '../../values/catalogue/catalogue.js';
import { isEssential } from '../../values/categories.js';
import { findByName } from '../../values/name-search.js';
import { Refusal } from '../../values/refusal.js';
import { parseTypedAmount } from '../../values/typed/amount.js';
import { parseTypedInterval } from '../../values/typed/interval.js';
import { vendorKey } from '../../values/vendor-names.js';
import { defineCommand, WrongUsage } from '../command.js';
import { flag, line } from '../fields.js';
import { coverageOf, coverageSentences, coverageWarning } from './coverage.js';

const input = z.object({
  effect: z.enum(['keep', 'cancel']).optional().describe('keep or cancel'),
  vendor: line('for this vendor').optional(),
  category: line('for this category').optional(),
  trials: flag('for all trials'),
  any: flag('for the small rises and the renewals of any bill'),
  ceiling: line('the most that a kept bill may cost').optional(),
  every: line('what the ceiling is for; a month unless given').optional(),
  shared: flag('for every shared bill, and not only yours (admins)'),
});

function ruleForm({ isAdmin }: Member): Form {
  const effects = [
    { value: 'keep', label: 'Keep without asking' },
    { value: 'cancel', label: 'Cancel without asking' },
  ];
  return {
    title: 'Write a rule',
    intro: ['Fill in one of vendor, category, all trials and any bill.'],
    fields: [
      { name: 'effect', label: 'What to do', type: 'select', required: true, options: effects },
      { name: 'vendor', label: 'Vendor', type: 'text' },
      { name: 'category', label: 'Category', type: 'text' },
      { name: 'trials', label: 'All trials', type: 'checkbox' },
      { name: 'any', label: 'Any bill, for keeping', type: 'checkbox' },
      { name: 'ceiling', label: 'Ceiling, for keeping', type: 'text', hint: 'Such as 20.00' },
      { name: 'every', label: 'The ceiling is for every', type: 'text', value: 'month' },
      ...(isAdmin ? [{ name: 'shared', label: 'For all shared bills, not only mine', type: 'checkbox' as const }] : []),
    ],
    submitLabel: 'Grant',
    press: { command: 'rules add', input: {} },
  };
}

/** A few letters will do for keeping. A rule that cancels must not land on a vendor whose name only starts alike. */
function billOfVendor(
  bills: readonly BillSummary[],
  typed: string,
  effect: RuleDraft['effect'] | undefined,
): BillSummary | undefined {
  const key = vendorKey(typed);
  const exact = bills.find((each) => each.vendorKey === key || vendorKey(each.vendor) === key);
  if (exact || effect !== 'keep') return exact;
  const { matches } = findByName(typed, bills, ({ vendor }) => vendor);
  return new Set(matches.map((each) => each.vendorKey)).size === 1 ? matches[0] : undefined;
}

function scopeOf(
  bills: readonly BillSummary[],
  { effect, vendor, category, trials, any }: z.output<typeof input>,
): RuleScope {
  if ([vendor, category, trials, any].filter(Boolean).length !== 1)
    throw new WrongUsage('Give one of --vendor NAME, --category NAME, --trials and --any.');
  if (any && effect === 'cancel') throw new Refusal('A rule for any bill can only keep. Name a vendor to cancel.');
  if (any) return { kind: 'any' };
  const bill = vendor ? billOfVendor(bills, vendor, effect) : undefined;
  const essential = bill ? isVital(bill) : isEssential(category ?? vendorByName(vendor ?? '')?.category ?? '');
  if (effect === 'cancel' && essential)
    throw new Refusal('No rule can cancel insurance, a utility, a domain or a licence.');
  if (vendor)
    return { kind: 'vendor', vendorKey: bill?.vendorKey ?? vendorKey(vendor), vendor: bill?.vendor ?? vendor };
  return category ? { kind: 'category', category: category.toLowerCase() } : { kind: 'trials' };
}

export const addRule = defineCommand({
  name: 'rules add',
  summary: 'Write a standing rule',
  arguments: ['effect'],
  input,
  who: 'member',
  async run({ services, member, surface }, flags) {
    const { effect, ceiling, every = 'P1M', shared } = flags;
    const usage = 'Type: rules add keep --vendor NAME --ceiling 20, or: rules add cancel --trials';
    if (!effect && surface !== 'terminal')
      return { card: plainCard('Write a rule', usage), data: null, form: ruleForm(member) };
    if (!effect) throw new WrongUsage(usage);
    if (shared && !member.isAdmin) throw new Refusal('Only an admin can make a rule for all shared bills.');
    if (effect === 'keep' && !ceiling) throw new Refusal('A rule that keeps needs a ceiling, such as --ceiling 20.');
    if (effect === 'cancel' && ceiling)
      throw new Refusal('--ceiling is only for keeping. A rule that cancels does so at any price.');
    const bills = await listBills(await readLedger(services), member, { all: true });
    const { rule, replaced } = await writeLedger(services, async (writing) => {
      const draft: RuleDraft = {
        makerId: member.id,
        effect,
        scope: scopeOf(bills, flags),
        reach: shared ? 'shared' : 'own',
        ceiling:
          effect === 'keep' && ceiling
            ? { ...parseTypedAmount(ceiling, homeCurrency(writing.household)), interval: parseTypedInterval(every) }
            : null,
        madeOn: writing.today,
      };
      const earlier = (await rulesVisibleTo(writing, member)).find((each) => ruleKey(each) === ruleKey(draft));
      const granted = await grantRule(writing, draft);
      return {
        rule: granted,
        replaced: earlier && earlier.id !== granted.id ? [`It replaces: ${ruleSentence(earlier)}.`] : [],
      };
    });
    await reviewStale(services);
    const sentence = ruleSentence(rule);
    const coverage = coverageOf(rule, await rulesVisibleTo(await readLedger(services), member), bills);
    const warning = coverageWarning(rule, coverage, bills);
    return {
      card: plainCard(
        warning ? 'The rule covers no bill yet' : 'The rule stands',
        `${sentence}.`,
        ...(warning ? [warning] : coverageSentences(coverage)),
        ...replaced,
        RULES_CAN_BE_REVOKED,
      ),
      data: { id: rule.id, sentence, uses: 0, covers: coverage.covered.map(billName), ...(warning ? { warning } : {}) },
    };
  },
});
