import type { BillSummary } from '../../policy/bill-summary.js';
import type { VendorRequest } from '../../policy/finding.js';
import type { CalendarDate } from '../../values/dates.js';
import { cancellationSteps, dateText } from '../bills/bill-text.js';
import { button, buttons, text } from '../blocks.js';
import type { Card } from '../../ports/card.js';
import { REQUEST_NOUNS } from './finding-text.js';

export function unansweredCard(
  bill: BillSummary,
  request: VendorRequest,
  actBy: CalendarDate,
  today: CalendarDate,
): Card {
  return {
    title: `${bill.vendor} has not answered, and time is short`,
    blocks: [
      text(`The ${REQUEST_NOUNS[request]} has had no answer, and the last day to act is ${dateText(actBy, today)}.`),
      ...(request === 'cancel' ? [text('To be safe, cancel it by hand as well.'), ...cancellationSteps(bill)] : []),
      ...buttons(button('Details', 'show', { bill: bill.id })),
    ],
  };
}
