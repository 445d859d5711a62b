import { billName } from '../../ledger/bills/bills.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import type { PrivateReason } from '../../bills/discretion/starts-private.js';
import { button, buttons, text } from '../blocks.js';
import type { Card } from '../../ports/card.js';

/** `twin`: it is the same payment as a private bill. */
export type Discretion = PrivateReason | 'twin';

const GROUNDS: Partial<Record<Discretion, string>> = {
  person: 'It looks like a payment to a person',
  twin: 'It may be the same payment as a private bill',
};

export const HOW_TO_SHARE = 'To share a bill, untick Private under Edit, or type: edit BILL --shared';

/** It does not say which sensitive kind, since a notification may be read over a shoulder. */
export function startsPrivateCard(bill: BillSummary, reason: Discretion): Card {
  return {
    title: 'A new bill is private',
    blocks: [
      text(
        `Only you see ${billName(bill)}. ${GROUNDS[reason] ?? 'It looks personal'}, so it starts private. `,
        HOW_TO_SHARE,
      ),
      ...buttons(button('Share it', 'edit', { bill: bill.id, shared: true })),
    ],
  };
}

export const MORE_PRIVATE_CARD: Card = {
  title: 'More of your new bills are private',
  blocks: [text(`Only you see them. ${HOW_TO_SHARE}`), ...buttons(button('See all bills', 'list'))],
};
