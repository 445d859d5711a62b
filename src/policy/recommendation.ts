import type { BillFacts } from '../bills/bill.js';
import { formatDate } from '../values/dates.js';
import { formatMoney, formatPrice, perYear } from '../values/money.js';
import { bargains } from './bargaining.js';
import { comingPrice } from './coming-price.js';
import type { Choice, FindingFacts, FindingKind, StepReason } from './finding.js';
import { lacksNoticePeriod } from './findings/term.js';
import { isVital } from './risk.js';

export interface Recommendation {
  choice: Choice;
  /** One sentence that states only what the ledger holds. */
  reason: string;
  /** There is no good advice, so a card gives the facts alone. `choice` is then what doing nothing comes to. */
  isOpen?: boolean;
}

type Facts<Kind extends FindingKind> = Extract<FindingFacts, { kind: Kind }>;

const WORTH_HAGGLING_PERCENT = 10;

/** Money already lost comes first, then whatever waits on the owner, then reasons to leave, then the price. */
const URGENCY: readonly FindingKind[] = [
  'charge_after_cancel',
  'double_charge',
  'counter_offer',
  'manual_step',
  'lapsed',
  'payment_failed',
  'payment_due',
  'deadline',
  'expiring',
  'unused',
  'duplicate_service',
  'trial_converting',
  'price_rise',
  'spend_jump',
  'term_ending',
  'notice_deadline',
  'big_renewal',
  'notice_unknown',
  'card_expiring',
  'over_budget',
  'new_vendor',
  'renewal',
  'missed',
  'new_sender',
  'proposal',
];
/** No vendor raises a price this far. */
export const LEAP_PERCENT = 300;

const STEP_REASONS: Record<StepReason, string> = {
  no_address: 'No address is known that a person reads, so do it yourself and then press Done.',
  no_mailbox: 'No mailbox is connected to send from, so do it yourself and then press Done.',
  by_post: 'Print the letter, post it with proof of delivery, and then press Done.',
  confirm_address: 'The mail behind this could not be verified, so check the address before anything is sent.',
  drafted: 'The mail waits in your drafts, so send it and then press Done.',
  outcome_unknown: 'The mail may or may not have left, so look in your sent mail before you press Done.',
  send_refused: 'The mailbox refused to send the mail, so do it yourself and then press Done.',
  bounced: 'The mail bounced, so reach the vendor another way and then press Done.',
  use_website: 'The vendor wants this done on its website, so do it there and then press Done.',
  unconfirmed: 'It renews unless the vendor knows, so make sure and then press Done.',
  no_reply: 'The vendor has not answered, so reach it another way and then press Done.',
  unclear_reply: "The vendor's reply confirms nothing for certain, so read it and press Done once this is settled.",
  not_refunded: 'Ask the vendor or your bank again, and press Done once the money is back.',
};

export function recommend(bill: BillFacts, findings: readonly FindingFacts[]): Recommendation {
  const [facts] = findings.toSorted((a, b) => URGENCY.indexOf(a.kind) - URGENCY.indexOf(b.kind));
  return facts ? recommendFor(facts, bill) : { choice: 'ignore', reason: 'Nothing about this bill needs a decision.' };
}

function noAdvice(reason: string): Recommendation {
  return { choice: 'keep', reason, isOpen: true };
}

function recommendFor(facts: FindingFacts, bill: BillFacts): Recommendation {
  switch (facts.kind) {
    case 'charge_after_cancel':
      return { choice: 'dispute', reason: afterCancelling(facts) };
    case 'double_charge':
      return {
        choice: 'dispute',
        reason: `${formatMoney(facts.price)} was charged ${facts.dates.length === 2 ? 'twice' : `${facts.dates.length} times`} in one billing period.`,
      };
    case 'counter_offer':
      return onOffer(facts, bill);
    case 'manual_step':
      return { choice: facts.reason === 'confirm_address' ? 'accept' : 'done', reason: STEP_REASONS[facts.reason] };
    case 'lapsed':
      return { choice: 'done', reason: 'It stopped after a failed payment, so sign up again if you still need it.' };
    case 'payment_failed':
      return { choice: 'done', reason: 'The service may stop. Mend the payment with the vendor, and then press Done.' };
    case 'payment_due':
      return { choice: 'done', reason: `Pay it by ${formatDate(facts.dueOn)}, and then press Done.` };
    case 'deadline':
      return { choice: 'done', reason: 'See to it, and then press Done.' };
    case 'expiring':
      return { choice: 'done', reason: 'Renew it in time, and then press Done.' };
    case 'card_expiring':
      return { choice: 'done', reason: 'Give each vendor the new card, and then press Done.' };
    case 'notice_unknown':
      return {
        choice: 'later',
        reason: 'Look in the contract soon: with three months of notice, the last day is near.',
      };
    case 'spend_jump':
      return facts.seats
        ? { choice: 'keep', reason: 'The price of a seat is the same, so keep it if every seat is used.' }
        : {
            choice: 'later',
            reason: `It is ${facts.percent}% above what is usual for this bill, so check the usage first.`,
          };
    case 'term_ending':
      return bargains(bill) || bill.category === 'utility'
        ? { choice: 'negotiate', reason: 'You will soon be free to leave, so now is the time to compare offers.' }
        : noAdvice('It runs on unless you end it.');
    case 'unused':
      return { choice: facts.advice, reason: facts.why };
    case 'duplicate_service':
      return {
        choice: 'cancel',
        reason: facts.sameVendor
          ? `${facts.otherVendor} is already paid for on another bill.`
          : `${facts.otherVendor} does the same job and is already paid for.`,
      };
    case 'trial_converting':
      return onTrial(bill);
    case 'price_rise':
      return onRise(facts, bill);
    case 'notice_deadline':
      if (!bargains(bill)) return noAdvice('It runs on unless you give notice.');
      return {
        choice: 'negotiate',
        reason: 'You can still give notice, so now is the time to ask for a better price.',
      };
    case 'big_renewal':
    case 'renewal':
      if (bargains(bill))
        return { choice: 'negotiate', reason: 'A renewal is the time to compare offers and ask for a better price.' };
      return noAdvice(
        lacksNoticePeriod(bill)
          ? 'If you want to leave, cancel now, since it may need notice.'
          : 'It renews unless you cancel it.',
      );
    case 'over_budget':
      return noAdvice('Keep it, or make room by ending another bill.');
    case 'new_vendor':
      return noAdvice('It is new, and runs on unless you cancel it.');
    case 'missed':
      return onMissed(facts, bill);
    case 'new_sender':
      return {
        choice: 'ignore',
        reason: "Anyone can write in a vendor's name, so accept only a sender that you know.",
      };
    case 'proposal':
      return {
        choice: facts.choice,
        reason: `${facts.assistant} proposes this, and nothing happens unless you agree.`,
      };
  }
}

function onMissed({ finding, lastDay }: Facts<'missed'>, bill: BillFacts): Recommendation {
  if (bill.status !== 'active')
    return { choice: 'ignore', reason: 'The bill has stopped or is stopping, so this is only for you to know.' };
  if (lastDay === null && finding.kind !== 'trial_converting') return recommendFor(finding, bill);
  return { choice: 'keep', reason: 'It runs on, so keep it if you use it, or else cancel before it is charged again.' };
}

function afterCancelling({ proof, on, cancelledOn }: Facts<'charge_after_cancel'>): string {
  const notice = `you cancelled on ${formatDate(cancelledOn)}`;
  return proof === 'statement'
    ? `You were charged on ${formatDate(on)}, although ${notice}.`
    : `The vendor says it renewed although ${notice}, and no statement shows a charge so far.`;
}

function onOffer({ offer, roundsLeft }: Facts<'counter_offer'>, bill: BillFacts): Recommendation {
  const price = comingPrice(bill);
  if (offer && price?.currency === offer.currency && offer.amountMinor < price.amountMinor) {
    const saving = { amountMinor: price.amountMinor - offer.amountMinor, currency: offer.currency };
    return { choice: 'accept', reason: `The offer takes ${formatPrice(saving, bill.interval)} off the price.` };
  }
  return roundsLeft > 0
    ? { choice: 'counter', reason: 'The reply names no price known to be lower, and you can still ask again.' }
    : { choice: 'keep', reason: 'No rounds are left, so keep it at this price unless you can do without it.' };
}

function onTrial(bill: BillFacts): Recommendation {
  if (isVital(bill)) return { choice: 'keep', reason: 'Keep it unless you have a replacement in place.' };
  const price = comingPrice(bill);
  const cost = price ? `cost ${formatPrice(price, bill.interval)}` : 'be charged for';
  return { choice: 'cancel', reason: `Unless you use it, cancel before it starts to ${cost}.` };
}

function onRise(
  { from, to, interval, percent, cause, disputed }: Facts<'price_rise'>,
  bill: BillFacts,
): Recommendation {
  if (disputed) return { choice: 'later', reason: 'The mail was read in two ways, so check the price in it first.' };
  if (cause === 'above_agreed') {
    return { choice: 'dispute', reason: `You agreed on ${formatMoney(from)} and were charged ${formatMoney(to)}.` };
  }
  if (percent >= LEAP_PERCENT && cause !== 'promotion_end')
    return { choice: 'later', reason: 'The two figures may be for different things, so check them first.' };
  const extra = { amountMinor: to.amountMinor - from.amountMinor, currency: to.currency };
  const cost = interval ? `${formatMoney(perYear(extra, interval))} a year` : `${formatMoney(extra)} each time`;
  if (!bargains(bill)) return noAdvice(`The rise adds ${cost}.`);
  return percent >= WORTH_HAGGLING_PERCENT
    ? { choice: 'negotiate', reason: `The rise adds ${cost}, and asking for the old price costs nothing.` }
    : { choice: 'keep', reason: `The rise is under ${WORTH_HAGGLING_PERCENT}% and adds ${cost}.` };
}
