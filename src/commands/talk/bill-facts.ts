import { monthlyCost, yearlyCost } from '../../bills/yearly.js';
import { afterTermText, noticeText, noticeWayText, seatsText } from '../../cards/bills/bill-parts.js';
import { cancellationSteps, dateText, priceAndChange, priceText } from '../../cards/bills/bill-text.js';
import { button, buttons, facts, text } from '../../cards/blocks.js';
import { decisionCard } from '../../cards/decisions/decision-card.js';
import { listCharges, pricesOf } from '../../ledger/bills/bill-history.js';
import { billName, isRunning } from '../../ledger/bills/bills.js';
import { partsOf } from '../../ledger/bills/shares.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import { comingPrice } from '../../policy/coming-price.js';
import type { Block } from '../../ports/card.js';
import { loadDecisions } from '../../review/card/decision.js';
import { viewOf } from '../../review/card/view.js';
import type { Fact, Per } from '../../talk/query.js';
import { formatDate } from '../../values/dates.js';
import { formatMoney, formatPrice, moneyOf, type Money } from '../../values/money.js';
import { priceDueOn } from '../bills/announced-prices.js';
import { billRows, detailsButton, type Answer, type PagedQuery, type Scope } from './scope.js';

const TIMES_A_YEAR: Record<Per, number> = { day: 365, week: 52, month: 12, quarter: 4, year: 1 };
const MOST_PRICES = 6;

export function costPer(bill: BillSummary, per: Per): Money | null {
  const yearly = yearlyCost(bill);
  if (per === 'month') return monthlyCost(bill);
  return yearly && { ...yearly, amountMinor: Math.round(yearly.amountMinor / TIMES_A_YEAR[per]) };
}

export function priceOf({ announced }: Scope, bill: BillSummary): string {
  return priceAndChange(bill, announced.get(bill.id)?.[0]);
}

function priceSentences(scope: Scope, bill: BillSummary, per: Per = 'year'): string[] {
  const price = moneyOf(bill);
  if (!price) return [bill.lead ? 'It is a deadline, with no charge.' : 'I do not know its price.'];
  if (!isRunning(bill)) return [`It cost ${priceText(bill)}.`];
  const cost = costPer(bill, per);
  const coming = per === 'year' ? yearlyCost(bill, comingPrice(bill)) : null;
  const later =
    coming && coming.amountMinor !== cost?.amountMinor ? `, and ${formatMoney(coming)} at the new price` : '';
  const shares = scope.shares.get(bill.id) ?? [];
  const parts = partsOf(price, shares).map((part) => `${scope.nameOf(part.memberId)} ${formatMoney(part)}`);
  return [
    `It costs ${priceOf(scope, bill)}.`,
    ...(cost && cost.amountMinor !== price.amountMinor ? [`That is ${formatMoney(cost)} a ${per}${later}.`] : []),
    ...(parts.length > 0 ? [`It is split: ${parts.join(', ')}.`] : []),
  ];
}

function nextSentence({ ledger: { today }, announced }: Scope, bill: BillSummary): string {
  const { nextDate, status, lead } = bill;
  if (!nextDate) return 'I know no next date for it.';
  const when = dateText(nextDate, today);
  const price = priceDueOn(nextDate, bill, announced);
  if (bill.isLeavingTrial || status === 'trial')
    return `The trial ends on ${when}${price && status === 'trial' ? `, and then it costs ${formatPrice(price, bill.interval)}` : ''}.`;
  const amount = price ? `: ${bill.variable ? 'about ' : ''}${formatMoney(price)}` : '';
  const renews =
    bill.termEnd && bill.termEnd !== nextDate && bill.termEnd >= today
      ? ` Its term ends on ${formatDate(bill.termEnd)}.`
      : '';
  return `${nextDate < today ? 'It was due' : lead ? 'It is due' : 'The next payment is'} on ${when}${amount}.${renews}`;
}

function lastDaySentence({ ledger: { today } }: Scope, bill: BillSummary): string {
  const { cancelBy, lead, nextDate } = bill;
  if (lead && nextDate) return `The deadline is ${dateText(nextDate, today)}.`;
  if (!cancelBy) return 'I know no last day to cancel it.';
  const notice = noticeText(bill);
  const caveat = notice === 'not known' ? ' I do not know its notice period, so the real day may be earlier.' : '';
  if (cancelBy >= today) return `The last day to cancel is ${dateText(cancelBy, today)}.${caveat}`;
  return `The last day to cancel was ${dateText(cancelBy, today)}. Notice that is given now counts for a later renewal.`;
}

function noticeSentence(bill: BillSummary): string {
  const notice = noticeText(bill);
  if (notice === 'none') return 'It has no notice period.';
  return bill.noticePeriod ? `Its notice period is ${notice}.` : 'I know of no notice period for it.';
}

function statusSentence({ status, cancelledOn }: BillSummary): string {
  return {
    active: 'It is running.',
    trial: 'It is on trial.',
    cancelling: 'It is being cancelled, which is not confirmed yet.',
    cancelled: `It was cancelled${cancelledOn ? ` on ${formatDate(cancelledOn)}` : ''}.`,
    ended: 'It has ended.',
  }[status];
}

async function historySentence({ ledger, viewer }: Scope, bill: BillSummary): Promise<string> {
  const prices = (await pricesOf(ledger, viewer, bill.id)).slice(-MOST_PRICES);
  if (bill.variable) return `Its price varies, and is ${priceText(bill)}.`;
  if (prices.length < 2) return `I have seen no change in its price: ${priceText(bill)}.`;
  return `Its prices: ${prices.map((price) => `${formatPrice(price, price.interval)} from ${formatDate(price.from)}`).join('; ')}.`;
}

async function lastPaidSentence({ ledger, viewer }: Scope, bill: BillSummary): Promise<string> {
  const last = (await listCharges(ledger, viewer, { billId: bill.id })).at(-1);
  if (!last) return 'I have seen no charge for it.';
  const refund =
    last.refundedMinor > 0 ? `, of which ${formatMoney({ ...last, amountMinor: last.refundedMinor })} came back` : '';
  return `The last charge that I saw was ${formatMoney(last)} on ${formatDate(last.date)}${refund}.`;
}

/** What was asked, in a sentence or two. */
async function factText(scope: Scope, bill: BillSummary, fact: Fact, per?: Per): Promise<string> {
  const { today } = scope.ledger;
  const standing =
    bill.status === 'active' || (bill.status === 'trial' && fact === 'next') ? [] : [statusSentence(bill)];
  const said = (...sentences: string[]): string => [...standing, ...sentences].join(' ');
  if (!isRunning(bill) && ['next', 'last-day', 'notice', 'term-end', 'how'].includes(fact))
    return said('Nothing more is due.');
  switch (fact) {
    case 'summary':
    case 'why':
    case 'price':
      return said(...priceSentences(scope, bill, per));
    case 'next':
      return said(nextSentence(scope, bill));
    case 'how':
    case 'last-day':
      return said(lastDaySentence(scope, bill));
    case 'notice':
      return said(noticeSentence(bill), lastDaySentence(scope, bill));
    case 'term-end':
      if (!bill.termEnd) return said('I know of no fixed term for it.', nextSentence(scope, bill));
      return said(
        `Its term ends on ${dateText(bill.termEnd, today)}.`,
        ...[afterTermText(bill)].flatMap((after) => (after ? `${after}.` : [])),
      );
    case 'owner':
      return said(`It is ${scope.nameOf(bill.ownerId)}'s.`);
    case 'status':
      return statusSentence(bill);
    case 'history':
      return said(await historySentence(scope, bill));
    case 'last-paid':
      return said(await lastPaidSentence(scope, bill));
  }
}

/** The other facts that people ask for most, so that a near miss still holds the answer. */
export function mainFacts(scope: Scope, bill: BillSummary, asked: Fact | null): Block {
  const { today } = scope.ledger;
  const unless = (said: Fact[], value: string | null): string | null => (asked && said.includes(asked) ? null : value);
  const hasNotice = !bill.lead && isRunning(bill);
  return facts({
    Price: unless(['summary', 'why', 'price', 'history'], moneyOf(bill) && priceOf(scope, bill)),
    Seats: seatsText(bill),
    Next: unless(['next'], dateText(bill.nextDate, today)),
    'Last day to cancel': unless(['last-day', 'notice', 'how'], hasNotice ? dateText(bill.cancelBy, today) : null),
    'Notice period': unless(['notice'], bill.noticePeriod && noticeText(bill)),
    'Notice goes': asked === 'how' || asked === 'notice' ? noticeWayText(bill) : null,
    Owner: unless(['owner'], scope.nameOf(bill.ownerId)),
  });
}

/** Why its card was raised, in the card's own words. */
async function reasons(scope: Scope, bill: BillSummary): Promise<Answer | null> {
  const { ledger, viewer, cardBill } = scope;
  const all = await loadDecisions(
    ledger,
    viewer,
    cardBill?.id === bill.id ? { billId: bill.id } : { liveBillId: bill.id },
  );
  const decision = all.at(-1);
  if (!decision) return null;
  const view = await viewOf(ledger, decision);
  const { title, blocks } = decisionCard(view, null);
  const input = { bill: bill.id };
  const more = buttons(
    decision.liveBillId !== null && button('Open the decision', 'decisions', input),
    button('Every step', 'why', input),
  );
  const said = blocks.filter(({ type }) => type !== 'buttons' && type !== 'facts');
  // Only the bill that was asked about could be struck from it later.
  const namesAnother = decision.findings.some(({ kind }) => kind === 'duplicate_service' || kind === 'card_expiring');
  return { card: { title, blocks: [...said, ...more] }, billIds: [bill.id], isPersonal: namesAnother };
}

async function ofOneBill(scope: Scope, bill: BillSummary, fact: Fact, per?: Per): Promise<Answer> {
  const explained = fact === 'why' && (await reasons(scope, bill));
  if (explained) return explained;
  const mayCancel = (bill.status === 'active' || bill.status === 'trial') && !bill.lead;
  const offersCancel = mayCancel && ['how', 'last-day', 'notice'].includes(fact);
  const blocks = [
    text(fact === 'why' ? 'Nothing about it needs deciding. ' : '', await factText(scope, bill, fact, per)),
    ...(fact === 'how' && mayCancel ? cancellationSteps(bill) : []),
    mainFacts(scope, bill, fact),
    ...buttons(
      detailsButton(bill),
      fact === 'why' && button('Every step', 'why', { bill: bill.id }),
      offersCancel && button('Cancel…', 'preview', { bill: bill.id, request: 'cancel' }),
    ),
  ];
  return { card: { title: billName(bill), blocks }, billIds: [bill.id] };
}

const MOST_OFFERED = 15;

/** Where several bills fit, each is offered with its own answer. */
export async function answerFact(
  scope: Scope,
  query: PagedQuery,
  fact: Fact,
  bills: readonly BillSummary[],
): Promise<Answer> {
  const [only] = bills;
  if (only && bills.length === 1) return ofOneBill(scope, only, fact, query.per);
  const rows = [];
  // These two read the ledger for each bill.
  const shown = bills.length > MOST_OFFERED && (fact === 'history' || fact === 'last-paid') ? 'price' : fact;
  for (const bill of bills) {
    const choose = button('This one', 'lookup', { topic: fact, bill: bill.id });
    const cells = [
      await factText(scope, bill, shown, query.per),
      ...(fact === 'owner' ? [priceText(bill)] : [scope.nameOf(bill.ownerId)]),
    ];
    rows.push({ bill, cells, button: choose });
  }
  const { blocks, billIds } = billRows(scope, query, ['Answer', fact === 'owner' ? 'Price' : 'Owner'], rows);
  return { card: { title: `${bills.length} bills fit`, blocks }, billIds };
}
