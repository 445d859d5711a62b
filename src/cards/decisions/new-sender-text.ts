import type { FindingFacts } from '../../policy/finding.js';
import { formatDate } from '../../values/dates.js';
import { formatMoney } from '../../values/money.js';
import type { NoticeKind } from '../../values/notice.js';
import type { FindingText } from '../../ports/card.js';

const CLAIMS: Record<NoticeKind, string> = {
  receipt: 'a payment',
  bill: 'an invoice',
  renewal_notice: 'a renewal',
  price_change: 'a new price',
  trial_ending: 'a trial',
  cancellation: 'a cancellation',
  payment_failed: 'a failed payment',
  refund: 'a refund',
};

/** It shows none of the stranger's own words or links. */
export function newSenderText(
  { address, courier, isProven, says, price, on }: Extract<FindingFacts, { kind: 'new_sender' }>,
  name: string,
): FindingText {
  const from = address ?? 'an unnamed sender';
  const doubt =
    courier !== null
      ? `It was passed on by ${courier || 'an unnamed address'}, which I cannot tell to be one of yours.`
      : isProven
        ? 'This bill has had no mail from there.'
        : 'Nothing proves that it came from there, and Accept would trust such mail from now on.';
  return {
    headline: `Is this mail really from ${name}?`,
    detail: `A mail of ${formatDate(on)} from ${from} tells of ${CLAIMS[says]}${price ? ` (${formatMoney(price)})` : ''}. ${doubt} I have changed nothing.`,
  };
}
