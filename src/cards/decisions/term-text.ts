import type { BillFacts } from '../../bills/bill.js';
import { billName } from '../../ledger/bills/bills.js';
import type { FindingFacts } from '../../policy/finding.js';
import type { FindingText } from '../../ports/card.js';
import { describeLength } from '../../values/cadence.js';
import { formatDate } from '../../values/dates.js';
import { formatMoney, formatPrice } from '../../values/money.js';
import { priceText } from '../bills/bill-text.js';

type Facts<Kind> = Extract<FindingFacts, { kind: Kind }>;

function spendJump({ from, to, interval, percent, startsOn, seats }: Facts<'spend_jump'>, name: string): FindingText {
  if (!seats) {
    return {
      headline: `One high bill at ${name} (+${percent}%)`,
      detail: `${formatMoney(to)} on ${formatDate(startsOn)}, against a usual ${formatMoney(from)}. Nothing says that its price has risen.`,
    };
  }
  return {
    headline: `${name} has grown from ${seats[0]} to ${seats[1]} seats (+${percent}%)`,
    detail: `From ${formatMoney(from)} to ${formatPrice(to, interval)}, since ${formatDate(startsOn)}.`,
  };
}

function termEnding({ endsOn, isNewPrice, noticePeriod, offers }: Facts<'term_ending'>, bill: BillFacts): FindingText {
  const { currency } = bill;
  const listed = currency ? offers.map((one) => `${one.name}: ${formatPrice({ ...one, currency }, one.interval)}`) : [];
  const sentences = [
    isNewPrice
      ? 'If you do nothing, it moves to another price.'
      : `If you do nothing, it runs on at ${priceText(bill)}.`,
    noticePeriod && `Leaving takes ${describeLength(noticePeriod)} of notice.`,
    listed.length > 0 && `They offer ${listed.join('; ')}.`,
  ];
  return {
    headline: `The ${isNewPrice ? 'fixed price' : 'minimum term'} at ${billName(bill)} ends on ${formatDate(endsOn)}`,
    detail: sentences.filter(Boolean).join(' '),
  };
}

function noticeUnknown({ endsOn, price, periods }: Facts<'notice_unknown'>, name: string): FindingText {
  const renews = endsOn ? `It renews on ${formatDate(endsOn)}${price ? ` for ${formatMoney(price)}` : ''}. ` : '';
  const how = 'Give the period, or hand me the contract on the page or in a direct message.';
  if (periods.length === 0)
    return {
      headline: `Does ${name} need notice?`,
      detail: `${renews}I know of no notice period, so the last day may be much sooner. ${how}`,
    };
  return {
    headline: `The contract of ${name} states two notice periods`,
    detail: `${renews}It says both ${periods.map(describeLength).join(' and ')}. Until you say which holds, I count with the longer.`,
  };
}

export function termText(
  facts: Facts<'spend_jump' | 'term_ending' | 'expiring' | 'card_expiring' | 'notice_unknown'>,
  bill: BillFacts,
): FindingText {
  const name = billName(bill);
  switch (facts.kind) {
    case 'spend_jump':
      return spendJump(facts, name);
    case 'term_ending':
      return termEnding(facts, bill);
    case 'notice_unknown':
      return noticeUnknown(facts, name);
    case 'expiring':
      return {
        headline: `Time to renew: ${name}`,
        detail: [
          `It expires on ${formatDate(facts.dueOn)}, and does not renew by itself.`,
          facts.price && `Renewing costs ${formatMoney(facts.price)}.`,
          bill.term.quotes.termEnd && `Its mail says: "${bill.term.quotes.termEnd}"`,
        ]
          .filter(Boolean)
          .join(' '),
      };
    case 'card_expiring':
      return {
        headline: `The card ${facts.card ? `ending in ${facts.card} ` : ''}that pays ${name} is running out`,
        detail: `It expires on ${formatDate(facts.expiresOn)}, and payments will fail after that.`,
      };
  }
}

/** What a contract adds to a notice deadline, led by a space. */
export function contractText({ term: { renewsFor, upliftPercent, noticeBy } }: BillFacts): string {
  return [
    renewsFor && ` It then binds for ${describeLength(renewsFor)}.`,
    upliftPercent && ` The contract adds ${upliftPercent}% at each renewal.`,
    noticeBy === 'post' && ' Notice must go by post, so the last day allows a week for that.',
  ]
    .filter(Boolean)
    .join('');
}
