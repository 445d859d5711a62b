import type { BillFacts } from '../bills/bill.js';
import { hasFixedPrice } from './bargaining.js';
import { CHOICES, type Choice, type FindingFacts, type StepReason, type VendorRequest } from './finding.js';

const ORDINARY: readonly Choice[] = ['keep', 'cancel', 'negotiate'];
const BARGAINS: readonly VendorRequest[] = ['negotiate', 'downgrade'];
const ANSWERS: readonly StepReason[] = ['unclear_reply', 'no_reply'];

/** The answers to a card, always in the same order. Later and Ignore are on every card. */
export function choicesFor(bill: BillFacts, findings: readonly FindingFacts[]): Choice[] {
  const offered = new Set<Choice>(['later', 'ignore', ...findings.flatMap((facts) => answersTo(facts, bill))]);
  if (hasFixedPrice(bill) && !findings.some(({ kind }) => kind === 'proposal' || kind === 'unused'))
    for (const choice of BARGAINS) offered.delete(choice);
  return CHOICES.filter((choice) => offered.has(choice));
}

/** Done answers the question for a notice period only where it could mean nothing else. */
export function doneMeansNoNotice(bill: BillFacts, findings: readonly FindingFacts[]): boolean {
  const answered = findings.filter((facts) => answersTo(facts, bill).includes('done'));
  return answered.length > 0 && answered.every(({ kind }) => kind === 'notice_unknown');
}

function answersTo(facts: FindingFacts, bill: BillFacts): readonly Choice[] {
  switch (facts.kind) {
    case 'new_vendor':
    case 'trial_converting':
      return ORDINARY;
    case 'price_rise':
      return facts.cause === 'above_agreed' ? [...ORDINARY, 'dispute'] : [...ORDINARY, 'downgrade'];
    case 'big_renewal':
    case 'renewal':
    case 'notice_deadline':
    case 'duplicate_service':
    case 'term_ending':
    case 'spend_jump':
    case 'over_budget':
    case 'unused':
      return [...ORDINARY, 'downgrade'];
    case 'double_charge':
      return bill.status === 'active' ? ['keep', 'cancel', 'dispute'] : ['dispute'];
    case 'charge_after_cancel':
      return ['keep', 'cancel', 'dispute'];
    case 'payment_failed':
      return ['keep', 'cancel', 'done'];
    case 'payment_due':
      return ['cancel', 'done'];
    case 'lapsed':
    case 'deadline':
    case 'expiring':
    case 'card_expiring':
    case 'notice_unknown':
      return ['done'];
    case 'manual_step':
      return [
        'done',
        ...(facts.request === 'cancel' ? (['keep'] as const) : []),
        // A vendor that says no, or nothing, leaves the question that began it.
        ...(BARGAINS.includes(facts.request) && ANSWERS.includes(facts.reason) ? (['keep', 'cancel'] as const) : []),
        ...(facts.reason === 'confirm_address' ? (['accept'] as const) : []),
      ];
    case 'counter_offer':
      return [
        'keep',
        'cancel',
        ...(facts.offer ? (['accept'] as const) : []),
        ...(facts.roundsLeft > 0 ? (['counter'] as const) : []),
      ];
    case 'new_sender':
      return ['accept'];
    case 'missed':
      return bill.status === 'active' || ['lapsed', 'expiring'].includes(facts.finding.kind)
        ? answersTo(facts.finding, bill)
        : [];
    case 'proposal':
      return [...ORDINARY, facts.choice];
  }
}
