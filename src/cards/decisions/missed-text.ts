import { billName } from '../../ledger/bills/bills.js';
import type { FindingFacts } from '../../policy/finding.js';
import type { BillFacts } from '../../bills/bill.js';
import { formatDate } from '../../values/dates.js';
import { formatMoney } from '../../values/money.js';
import { priceText } from '../bills/bill-text.js';
import type { FindingText } from '../../ports/card.js';

const LATE = 'I could not tell you in time.';

/** `then` is what the card would have said. */
export function missedText(
  { finding, lastDay, paid }: Extract<FindingFacts, { kind: 'missed' }>,
  bill: BillFacts,
  then: FindingText,
): FindingText {
  const name = billName(bill);
  const cost = [
    paid && `You were charged ${formatMoney(paid)}.`,
    bill.status === 'active' && bill.amountMinor !== null && `You now pay ${priceText(bill)}.`,
  ];
  const told = (headline: string, ...sentences: (string | null | false)[]): FindingText => ({
    headline: `Missed: ${headline}`,
    detail: [LATE, ...sentences].filter(Boolean).join(' '),
  });
  if (finding.kind === 'trial_converting') {
    const ended = finding.convertsOn && `It converted on ${formatDate(finding.convertsOn)}.`;
    return told(`the trial of ${name} has turned into a paid plan`, ended, ...cost);
  }
  if ('renewsOn' in finding) {
    const renewal = `The renewal of ${formatDate(finding.renewsOn)}${finding.price ? `, for ${formatMoney(finding.price)},` : ''}`;
    return told(
      `the last day to cancel ${name} has passed`,
      `${renewal} could be stopped until ${formatDate(lastDay ?? finding.renewsOn)}.`,
      ...cost,
    );
  }
  if (finding.kind === 'term_ending')
    return told(`the term of ${name} ended on ${formatDate(finding.endsOn)}`, ...cost);
  if ('dueOn' in finding)
    return told(`${name} was due on ${formatDate(finding.dueOn)}`, 'Nothing shows that it was seen to.');
  if (finding.kind !== 'price_rise') return told(then.headline, then.detail);
  const step = `It rose from ${formatMoney(finding.from)} to ${formatMoney(finding.to)} on ${formatDate(finding.startsOn)}.`;
  return told(`${name} has raised its price (+${finding.percent}%)`, step, ...cost);
}
