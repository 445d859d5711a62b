import { priceText } from '../../cards/bills/bill-text.js';
import { button, buttons, note, text } from '../../cards/blocks.js';
import { capitalised } from '../../cards/decisions/decision-card.js';
import { headlineOf } from '../../cards/decisions/finding-text.js';
import { billName, isRunning } from '../../ledger/bills/bills.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import type { Block, Button, CommandInput } from '../../ports/card.js';
import { loadDecisions, type Decision } from '../../review/card/decision.js';
import type { Wish } from '../../talk/query.js';
import { describeCadence } from '../../values/cadence.js';
import { formatDate } from '../../values/dates.js';
import { formatMoney } from '../../values/money.js';
import { parseTypedAmount } from '../../values/typed/amount.js';
import { mainFacts } from './bill-facts.js';
import { billRows, detailsButton, type Answer, type PagedQuery, type Scope } from './scope.js';

/** The button that would do it, or why there is none. */
interface Offer {
  button?: Button;
  remark?: string;
}

export const NOTHING_CHANGED = 'Nothing has changed yet.';
const REMINDER_LEAD = 'P1W';

function putOff({ ledger: { today } }: Scope, { to }: PagedQuery, { id, revision, actBy }: Decision): Offer {
  const later = (label: string, more: CommandInput = {}): Button =>
    button(label, 'decide', { id, revision, choice: 'later', ...more }, { style: 'primary' });
  if (!to || to <= today || actBy === today) return { button: later('Later') };
  const until = actBy && actBy > today && to > actBy ? actBy : to;
  return {
    button: later(`Later: ask on ${formatDate(until)}`, { until }),
    remark: until === to ? undefined : `${formatDate(to)} is after the last day to act, ${formatDate(until)}.`,
  };
}

function offerFor(
  scope: Scope,
  query: PagedQuery,
  wish: Exclude<Wish, 'add'>,
  bill: BillSummary,
  decision?: Decision,
): Offer {
  const input = { bill: bill.id };
  const { amount, owner } = query;
  if (wish === 'edit' || wish === 'assign') {
    if (wish === 'assign' && owner)
      return { button: button(`Give it to ${scope.nameOf(owner)}`, 'assign', { ...input, member: owner }) };
    if (wish === 'assign' || !amount) return { button: button(capitalised(wish), wish, input, { opensForm: true }) };
    const price = formatMoney(parseTypedAmount(amount, bill.currency ?? scope.ledger.household.currency));
    return { button: button(`Set the price to ${price}`, 'edit', { ...input, amount }) };
  }
  if (wish === 'keep' || wish === 'done' || wish === 'later') {
    if (decision?.choices.includes(wish)) {
      const { id, revision } = decision;
      return wish === 'later'
        ? putOff(scope, query, decision)
        : { button: button(capitalised(wish), 'decide', { id, revision, choice: wish }, { style: 'primary' }) };
    }
    if (decision)
      return {
        button: button('Open the decision', 'decisions', input),
        remark: `${capitalised(wish)} is no answer to its card.`,
      };
    if (wish === 'keep' && bill.status === 'cancelling')
      return { button: button('Keep it: stop the cancellation', 'stop', input) };
    if (!isRunning(bill)) return { remark: `It is ${bill.status}.` };
    return {
      remark:
        wish === 'later'
          ? 'It has no card to put off. I will speak up when there is something to decide.'
          : 'Nothing about it needs deciding, so it runs on.',
    };
  }
  if (!isRunning(bill) && wish !== 'dispute') return { remark: `It is ${bill.status} already.` };
  if (wish === 'mark-cancelled') {
    const answersCard = bill.status === 'cancelling' && decision?.choices.includes('done');
    const press: [string, CommandInput] =
      answersCard && decision
        ? ['decide', { id: decision.id, revision: decision.revision, choice: 'done' }]
        : ['edit', { ...input, status: 'cancelled' }];
    return { button: button('Mark it as cancelled', ...press) };
  }
  const style = wish === 'cancel' ? 'danger' : 'primary';
  return {
    button: button(
      `${capitalised(wish)} ${bill.vendor}`,
      wish,
      { ...input, ...(decision && { revision: decision.revision }) },
      { style },
    ),
  };
}

function offerToAdd({ ledger }: Scope, { bill: vendor, amount, every, to: next }: PagedQuery): Answer {
  const form = button('Fill in the form', 'add', vendor ? { vendor } : {}, { opensForm: true });
  const answer = (...blocks: Block[]): Answer => ({
    card: { title: vendor ? `Add ${vendor}?` : 'Add a bill?', blocks: [...blocks, note(NOTHING_CHANGED)] },
    billIds: [],
    isPersonal: true,
  });
  if (!vendor || (!amount && !next))
    return answer(text('I need its name, and its price or its date.'), ...buttons(form));
  const price = amount && formatMoney(parseTypedAmount(amount, ledger.household.currency));
  const input = { vendor, ...(amount && { amount }), ...(next && { next }) };
  const add = (label: string, more: CommandInput): Button =>
    button(label, 'add', { ...input, ...more }, { style: 'primary' });
  const offers = every
    ? [add('Add it', { every })]
    : price
      ? [add('Add it, monthly', { every: 'P1M' }), add('Add it, yearly', { every: 'P1Y' })]
      : [add('Add it as a deadline', { lead: REMINDER_LEAD })];
  const said = [
    [price, every && describeCadence(every)].filter(Boolean).join(' '),
    next && `due on ${formatDate(next)}`,
  ];
  return answer(text(`${vendor}: ${said.filter(Boolean).join(', ')}.`), ...buttons(...offers, form));
}

/** A wish changes nothing: it becomes a button. With no bill named, the open cards are offered. */
export async function answerWish(
  scope: Scope,
  query: PagedQuery,
  wish: Wish,
  named: readonly BillSummary[] | null,
): Promise<Answer | null> {
  if (wish === 'add') return offerToAdd(scope, query);
  const live = await loadDecisions(scope.ledger, scope.viewer, {
    liveBillId: named?.length === 1 ? named[0]?.id : { not: null },
  });
  const decisionOf = new Map(live.map((decision) => [decision.billId, decision]));
  const waiting = live.filter(({ state, choices }) => state === 'open' && choices.some((choice) => choice === wish));
  const bills = named ?? waiting.map(({ bill }) => bill);
  const [only] = bills;
  if (!only) return null;
  if (bills.length > 1 || !named) {
    const rows = bills.map((bill) => {
      const { button: offered, remark } = offerFor(scope, query, wish, bill, decisionOf.get(bill.id));
      return {
        bill,
        cells: [[priceText(bill), remark].filter(Boolean).join('. '), scope.nameOf(bill.ownerId)],
        button: offered,
      };
    });
    const { blocks, billIds } = billRows(scope, query, ['Price', 'Owner'], rows);
    const lead = text(
      named ? `${bills.length} bills fit.` : 'Name the bill, or choose among those that wait for an answer.',
    );
    return {
      card: { title: 'Which one?', blocks: [lead, ...blocks, note(NOTHING_CHANGED)] },
      billIds,
      isPersonal: true,
    };
  }
  const decision = decisionOf.get(only.id);
  const { button: offered, remark } = offerFor(scope, query, wish, only, decision);
  const mails = offered && ['cancel', 'negotiate', 'downgrade', 'dispute'].includes(wish);
  const blocks = [
    ...(decision ? [text(`${headlineOf(decision).replace(/[^?]$/, '$&.')}`)] : []),
    ...(remark ? [text(remark)] : []),
    mainFacts(scope, only, null),
    ...buttons(
      offered ?? null,
      mails ? button('Preview the mail', 'preview', { bill: only.id, request: wish }) : detailsButton(only),
    ),
    ...(offered ? [note(NOTHING_CHANGED)] : []),
  ];
  return { card: { title: billName(only), blocks }, billIds: [only.id], isPersonal: true };
}
