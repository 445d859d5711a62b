import type { BillSummary } from '../policy/bill-summary.js';
import { button, buttons, countOf, note, text } from './blocks.js';
import type { Card } from '../ports/card.js';

interface Owner {
  id: string;
  name: string;
}

const WHAT_LEAVES = 'A cancellation or a request for a better price would leave your mailbox, in your name.';

function lendInput(bill: BillSummary | null, owner: Owner): Record<string, string> {
  return { ...(bill ? { bill: bill.id } : {}), to: owner.id };
}

/** A card about several bills names none, since any of them may turn private. */
export function consentCard(bills: readonly BillSummary[], owner: Owner): Card {
  const bill = bills.length === 1 ? (bills[0] ?? null) : null;
  const change = bill
    ? `${bill.vendor} is now ${owner.name}'s bill, but the vendor knows your address.`
    : `${countOf(bills.length, 'bill')} went to ${owner.name}, but their vendors know your address.`;
  return {
    title: `May ${owner.name} write to ${bill?.vendor ?? 'vendors'} from your mailbox?`,
    blocks: [
      text(`${change} ${WHAT_LEAVES}`),
      ...buttons(button('Allow it', 'lend', lendInput(bill, owner), { style: 'primary' })),
      note(`Until you allow it, ${owner.name} gets the steps to do it by hand.`),
    ],
  };
}

/** With no `bill`, it is about all of the owner's bills whose vendors know the reader's address. */
export function consentOutcomeCard(bill: BillSummary | null, owner: Owner, isLent: boolean): Card {
  const input = lendInput(bill, owner);
  return {
    title: `${owner.name} may ${isLent ? '' : 'not '}write to ${bill?.vendor ?? 'vendors'} from your mailbox`,
    blocks: [
      text(isLent ? WHAT_LEAVES : `${owner.name} gets the steps to do it by hand.`),
      ...buttons(isLent ? button('Withdraw', 'lend', { ...input, withdraw: true }) : button('Allow it', 'lend', input)),
    ],
  };
}
