import { billName } from '../../ledger/bills/bills.js';
import { overBudgetText } from '../budget-text.js';
import { comingPrice } from '../../policy/coming-price.js';
import type { FindingFacts, StepReason, VendorRequest } from '../../policy/finding.js';
import type { BillFacts } from '../../bills/bill.js';
import { lacksNoticePeriod } from '../../policy/findings/term.js';
import { LEAP_PERCENT } from '../../policy/recommendation.js';
import { describeLength } from '../../values/cadence.js';
import { formatDate, type CalendarDate } from '../../values/dates.js';
import { formatMoney, formatPrice, perYear, type Money } from '../../values/money.js';
import { priceText } from '../bills/bill-text.js';
import { missedText } from './missed-text.js';
import { newSenderText } from './new-sender-text.js';
import type { FindingText } from '../../ports/card.js';
import { contractText, termText } from './term-text.js';

type Facts<Kind> = Extract<FindingFacts, { kind: Kind }>;

export const REQUEST_NOUNS: Record<VendorRequest, string> = {
  cancel: 'cancellation',
  negotiate: 'request for a better price',
  downgrade: 'request for a smaller plan',
  dispute: 'dispute',
};

const STEPS: Record<StepReason, (mail: string, address: string) => string> = {
  no_address: () => 'This cannot be done by mail: I know of no address there that a person reads.',
  no_mailbox: (mail) => `I have no working mailbox to send the ${mail} from.`,
  by_post: (mail) => `The contract says that the ${mail} must go by post.`,
  confirm_address: (mail, address) =>
    `The ${mail} would go to ${address}. I could not verify that address, so it waits for your word.`,
  drafted: (mail, address) => `The ${mail} to ${address} is in your drafts. In advise mode I send nothing myself.`,
  outcome_unknown: (mail, address) =>
    `I cannot tell whether the ${mail} to ${address} left, and I will not risk sending it twice.`,
  send_refused: (mail) => `The ${mail} was not sent.`,
  bounced: (mail, address) => `The ${mail} to ${address} bounced.`,
  use_website: () => 'The vendor answered that this must be done in your account with them.',
  unconfirmed: () => 'It is marked as cancelling, but nothing has confirmed that, and its deadline is near.',
  no_reply: (mail, address) => `I have seen no answer from ${address} to the ${mail}, and will not write again.`,
  unclear_reply: (mail) => `There is an answer to the ${mail}, and it needs your eyes.`,
  not_refunded: () => 'A month has passed since you disputed it, and I have seen no refund.',
};

function forPrice(price: Money | null): string {
  return price ? ` for ${formatMoney(price)}` : '';
}

/** Both totals of a rise are for today's seats, so the old one may never have been paid. */
function forSeats(from: Money, to: Money, { seats, amountMinor, nextAmountMinor }: BillFacts): string {
  if (!seats || seats === 1 || ![amountMinor, nextAmountMinor].includes(to.amountMinor)) return '';
  const each = (total: Money): string => formatMoney({ ...total, amountMinor: Math.round(total.amountMinor / seats) });
  return ` for ${seats} seats (${each(from)} to ${each(to)} each)`;
}

function priceRise(
  { from, to, interval, percent, startsOn, cause, disputed, avoidableUntil }: Facts<'price_rise'>,
  bill: BillFacts,
): FindingText {
  const name = billName(bill);
  const step = `${formatMoney(from)} to ${formatPrice(to, interval)}${forSeats(from, to, bill)}`;
  const extra = { amountMinor: to.amountMinor - from.amountMinor, currency: to.currency };
  const yearly = interval ? ` That is ${formatMoney(perYear(extra, interval))} more a year.` : '';
  const isLeap = percent >= LEAP_PERCENT && cause !== 'promotion_end';
  const doubt = disputed ? ' The two readers disagree on the amount, so check the mail.' : '';
  if (isLeap) {
    return {
      headline: `${name} names a price that does not fit its charges`,
      detail: `From ${step}. Read as the price of a seat, of a year or with tax, it fits no better.${doubt}`,
    };
  }
  const rise = `+${Math.round(percent)}%`;
  const on = formatDate(startsOn);
  if (avoidableUntil) {
    return {
      headline: `The rise at ${name} could be avoided until ${formatDate(avoidableUntil)} (${rise})`,
      detail: `That day has passed. From ${step}, as of ${on}.${yearly}${doubt}`,
    };
  }
  switch (cause) {
    case 'announced':
      return {
        headline: `${name} is raising its price (${rise})`,
        detail: `From ${step}, starting ${on}.${yearly}${doubt}`,
      };
    case 'promotion_end':
      return {
        headline: `The promotion at ${name} is ending (${rise})`,
        detail: `From ${step}, starting ${on}.${yearly}${doubt}`,
      };
    case 'charged':
      return { headline: `${name} costs more now (${rise})`, detail: `From ${step}, since ${on}.${yearly}${doubt}` };
    case 'above_agreed':
      return {
        headline: `${name} charged more than was agreed`,
        detail: `${formatMoney(to)} on ${on}, against the agreed ${formatMoney(from)}.`,
      };
  }
}

function whenTaken(dates: readonly CalendarDate[]): string {
  const [only, ...others] = new Set(dates);
  if (only && others.length === 0)
    return `${dates.length === 2 ? 'twice' : `${dates.length} times`} on ${formatDate(only)}`;
  return `on ${dates.map(formatDate).join(' and again on ')}`;
}

function afterCancel({ on, cancelledOn, price, proof }: Facts<'charge_after_cancel'>, name: string): FindingText {
  const cancelled = `It was cancelled on ${formatDate(cancelledOn)}.`;
  return proof === 'statement'
    ? {
        headline: `${name} charged after it was cancelled`,
        detail: `${cancelled} You were charged ${price ? `${formatMoney(price)} ` : ''}on ${formatDate(on)}.`,
      }
    : {
        headline: `${name} says it renewed, though it was cancelled`,
        detail: `${cancelled} The vendor says it renewed on ${formatDate(on)}${forPrice(price)}. No statement shows that charge.`,
      };
}

/** Several charges after one cancellation, as one sentence. */
export function chargesAfterCancelling(charges: readonly Facts<'charge_after_cancel'>[]): string {
  const listed = charges.map(
    ({ on, price, proof }) =>
      `${price ? formatMoney(price) : 'a renewal'} on ${formatDate(on)}${proof === 'mail' ? ' (by its own word)' : ''}`,
  );
  const cancelled = charges[0] ? `It was cancelled on ${formatDate(charges[0].cancelledOn)}. ` : '';
  return `${cancelled}Since then it has charged ${charges.length} times: ${listed.join(', ')}.`;
}

export function findingText(facts: FindingFacts, bill: BillFacts): FindingText {
  const name = billName(bill);
  const coming = comingPrice(bill);
  switch (facts.kind) {
    case 'price_rise':
      return priceRise(facts, bill);
    case 'spend_jump':
    case 'term_ending':
    case 'expiring':
    case 'card_expiring':
    case 'notice_unknown':
      return termText(facts, bill);
    case 'new_vendor':
      return {
        headline: `${name} is new`,
        detail: `First seen on ${formatDate(bill.firstSeenOn)}: ${priceText(bill)}.`,
      };
    case 'trial_converting':
      return {
        headline: `The trial of ${name} is about to cost money`,
        detail: `It converts ${facts.convertsOn ? `on ${formatDate(facts.convertsOn)}` : 'on a day that is not stated'}${coming ? `, to ${formatPrice(coming, bill.interval)}` : ''}.`,
      };
    case 'big_renewal':
    case 'renewal':
      return {
        headline: `${name} renews soon`,
        detail: `It renews on ${formatDate(facts.renewsOn)}${forPrice(facts.price)}.${lacksNoticePeriod(bill) ? ' I do not know whether it needs notice.' : ''}`,
      };
    case 'notice_deadline': {
      const day = formatDate(facts.renewsOn);
      const renews =
        facts.renewsOn === bill.termEnd ? `Its term ends on ${day}, and it renews` : `It runs on from ${day}`;
      const period = facts.noticePeriod ? `, with a notice period of ${describeLength(facts.noticePeriod)}` : '';
      return {
        headline: `The time to give notice on ${name} is running out`,
        detail: `${renews}${forPrice(facts.price)}${period}.${contractText(bill)}`,
      };
    }
    case 'payment_failed':
      return {
        headline: `A payment to ${name} failed`,
        detail: `The vendor reported a failed payment${forPrice(facts.price)} on ${formatDate(facts.on)}.`,
      };
    case 'lapsed':
      return {
        headline: `${name} has lapsed`,
        detail: `The vendor ended it on ${formatDate(facts.on)}, after a failed payment.`,
      };
    case 'payment_due':
      return {
        headline: facts.isOverdue ? `${name} is overdue` : `${name} must be paid`,
        detail: `${facts.price ? formatMoney(facts.price) : 'It'} ${facts.isOverdue ? 'was' : 'is'} due on ${formatDate(facts.dueOn)}, and is paid by hand.`,
      };
    case 'deadline':
      return facts.isOverdue
        ? { headline: `${name} is overdue`, detail: `Its date was ${formatDate(facts.dueOn)}.` }
        : { headline: `${name} is coming due`, detail: `Its date is ${formatDate(facts.dueOn)}.` };
    case 'over_budget':
      return overBudgetText(facts, name);
    case 'new_sender':
      return newSenderText(facts, name);
    case 'missed':
      return missedText(facts, bill, findingText(facts.finding, bill));
    case 'double_charge':
      return {
        headline: `${name} charged twice`,
        detail: `${formatMoney(facts.price)} was taken ${whenTaken(facts.dates)}.`,
      };
    case 'charge_after_cancel':
      return afterCancel(facts, name);
    case 'duplicate_service':
      return facts.sameVendor
        ? { headline: `${name} is paid for twice`, detail: `There is another bill at ${facts.otherVendor}.` }
        : { headline: `${name} overlaps with ${facts.otherVendor}`, detail: 'Both do the same job.' };
    case 'unused':
      return { headline: `${name} seems ${facts.advice === 'cancel' ? 'unused' : 'little used'}`, detail: facts.why };
    case 'manual_step':
      return {
        headline: `The ${REQUEST_NOUNS[facts.request]} at ${name} needs you`,
        detail: STEPS[facts.reason](REQUEST_NOUNS[facts.request], facts.address ?? 'the vendor'),
      };
    case 'counter_offer':
      return {
        headline: `${name} made an offer`,
        detail: facts.offer
          ? `They offer ${formatPrice(facts.offer, bill.interval)}.`
          : 'Their answer names no price that I could read.',
      };
    case 'proposal':
      return {
        headline: `${facts.assistant} proposes to ${facts.choice} ${name}`,
        detail: 'Nothing happens unless the owner agrees.',
      };
  }
}

/** The first finding names the card. */
export function headlineOf({
  findings: [first],
  bill,
}: {
  findings: readonly FindingFacts[];
  bill: BillFacts;
}): string {
  return first ? findingText(first, bill).headline : billName(bill);
}

/** Words on a card that are somebody else's. */
export function quoteOf(facts: FindingFacts): string | null {
  if (facts.kind === 'proposal') return facts.reason || null;
  return 'quote' in facts ? facts.quote : null;
}
