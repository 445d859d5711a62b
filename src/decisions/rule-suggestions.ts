import { ruleOfferCard } from '../cards/rule-cards.js';
import { SUMMARY_COLUMNS, summaryOf } from '../ledger/bills/bills.js';
import { factsOf, isRequest } from '../ledger/history/findings.js';
import type { Writing } from '../ledger/ledger.js';
import type { Member } from '../ledger/members/members.js';
import { standingRules } from '../ledger/history/rules.js';
import { parseStored } from '../ledger/stored.js';
import { tell } from '../outbox/messages.js';
import { priceBeingKept } from '../policy/coming-price.js';
import type { Choice } from '../policy/finding.js';
import type { RuleDraft } from '../policy/rule.js';
import { draftRule, isRoutine, withHeadroom } from '../policy/rules.js';
import { timesAYear } from '../values/cadence.js';
import type { Decision } from '../review/card/decision.js';
import { ruleKey } from './standing-rules.js';

const ANSWERS_BEFORE_OFFER = 3;

async function isGranted(writing: Writing, rule: RuleDraft): Promise<boolean> {
  return (await standingRules(writing)).some((standing) => ruleKey(standing) === ruleKey(rule));
}

/**
 * Returns the key of the rule that would have given this answer, to be kept with its event. The third answer with one
 * key gets the rule offered, once. Only the member can grant it.
 */
export async function countAnswer(
  writing: Writing,
  { bill, findings }: Decision,
  member: Member,
  choice: Choice,
  granting: boolean,
): Promise<string | null> {
  if (member.id !== bill.ownerId || findings.every(isRequest)) return null;
  const rule = draftRule(bill, findings, choice, member, writing.today);
  if ('refused' in rule) return null;
  const habit = ruleKey(rule);
  const answers = await writing.db.event.findMany({
    where: { type: 'decision.decided', memberId: member.id },
    select: { facts: true },
  });
  const times = 1 + answers.filter(({ facts }) => parseStored<{ habit?: string }>(facts).habit === habit).length;
  if (times >= ANSWERS_BEFORE_OFFER && !granting && !(await isGranted(writing, rule))) {
    await tell(writing, {
      key: `rule-offer:${habit}`,
      to: member.id,
      billId: bill.id,
      card: ruleOfferCard(rule, times),
    });
  }
  return habit;
}

/** By bill, a month's cost of what the member kept when asked nothing but routine. Others see the rule, so none is private. */
async function routinelyKept({ db, household }: Writing, { id }: Member): Promise<Map<string, number>> {
  const decisions = await db.decision.findMany({
    where: { choice: 'keep', decidedById: id, bill: { ownerId: id, isPrivate: false } },
    select: { bill: { select: SUMMARY_COLUMNS }, findings: { where: { state: 'answered' } } },
    orderBy: { openedAt: 'asc' },
  });
  const kept = new Map<string, number>();
  for (const { bill, findings } of decisions) {
    const asked = findings.map(factsOf);
    const { price, interval } = priceBeingKept(summaryOf(bill), asked);
    if (asked.length > 0 && asked.every(isRoutine) && interval && price?.currency === household.currency)
      kept.set(bill.id, (price.amountMinor * timesAYear(interval)) / 12);
  }
  return kept;
}

/** Call it once a Keep is stored. Keeping three different bills is one answer three times too. */
export async function offerRuleForAnyBill(writing: Writing, { bill }: Decision, member: Member): Promise<void> {
  const kept = await routinelyKept(writing, member);
  if (kept.size < ANSWERS_BEFORE_OFFER || !kept.has(bill.id)) return;
  const dearest = { amountMinor: Math.max(...kept.values()), currency: writing.household.currency };
  const rule: RuleDraft = {
    makerId: member.id,
    reach: 'own',
    effect: 'keep',
    scope: { kind: 'any' },
    ceiling: { ...withHeadroom(dearest), interval: 'P1M' },
    madeOn: writing.today,
  };
  if (!(await isGranted(writing, rule)))
    await tell(writing, { key: `rule-offer:${ruleKey(rule)}`, to: member.id, card: ruleOfferCard(rule, kept.size) });
}
