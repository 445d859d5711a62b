import { z } from 'zod';
import { homeTotal } from '../../bills/home-money.js';
import { overrunText } from '../../cards/budget-text.js';
import { ratesText, totalText } from '../../cards/total-text.js';
import { budgetStandings } from '../../ledger/budgets.js';
import { loadRates } from '../../ledger/rates.js';
import { announcedPrices, paymentsDue } from '../bills/announced-prices.js';
import { yearlyCost } from '../../bills/yearly.js';
import { button, buttons, countOf, note, text } from '../../cards/blocks.js';
import type { Block } from '../../ports/card.js';
import { capitalised } from '../../cards/decisions/decision-card.js';
import { headlineOf } from '../../cards/decisions/finding-text.js';
import { openDecisions, type Decision } from '../../review/card/decision.js';
import { listBills } from '../../ledger/bills/bills.js';
import { readLedger, type Ledger } from '../../ledger/ledger.js';
import { memberNames, type Member } from '../../ledger/members/members.js';
import { priceBeingKept } from '../../policy/coming-price.js';
import type { Choice } from '../../policy/finding.js';
import { recommend } from '../../policy/recommendation.js';
import { compareText } from '../../bills/lists.js';
import { addDays, daysBetween, describeDistance, formatDate, partsOf, type CalendarDate } from '../../values/dates.js';
import { formatMoney, type Money } from '../../values/money.js';
import { defineCommand } from '../command.js';
import { forTheEar } from './spoken.js';

/** More than a listener can hold, and more than fits a chat's message. */
const MOST_SPOKEN = 5;
const MOST_SHOWN = 12;
const COMING_DAYS = 7;

const ADVICE: Record<Choice, string> = {
  keep: 'keeping it',
  cancel: 'cancelling',
  negotiate: 'asking for a better price',
  downgrade: 'a smaller plan',
  dispute: 'disputing it',
  later: 'deciding later',
  ignore: 'ignoring it',
  done: 'seeing to it yourself',
  accept: 'accepting',
  counter: 'a counter-offer',
};

interface Item {
  id: string;
  billId: string;
  vendor: string;
  headline: string;
  owner: string;
  yours: boolean;
  yearlyCost: Money | null;
  actBy: CalendarDate | null;
  recommendation: Choice;
  reason: string;
  /** False where the card gives the facts and no advice. */
  isAdvice: boolean;
}

function itemOf({ id, bill, findings, actBy }: Decision, member: Member, owner: string, today: CalendarDate): Item {
  const { choice, reason, isOpen } = recommend(bill, findings);

  return {
    id,
    billId: bill.id,
    vendor: bill.vendor,
    headline: headlineOf({ findings, bill }),
    owner,
    yours: bill.ownerId === member.id,
    yearlyCost: yearlyCost(bill, priceBeingKept(bill, findings).price),
    actBy: actBy && actBy >= today ? actBy : null,
    recommendation: choice,
    reason,
    isAdvice: !isOpen && choice !== 'done',
  };
}

function byUrgency(a: Item, b: Item): number {
  return Number(b.yours) - Number(a.yours) || compareText(a.actBy ?? '9999', b.actBy ?? '9999');
}

function particulars({ yearlyCost: cost, actBy, yours, owner }: Item, today: CalendarDate): string[] {
  const soon = actBy && daysBetween(today, actBy) <= 1;
  return [
    ...(cost ? [`It costs ${formatMoney(cost)} a year.`] : []),
    ...(actBy ? [`The last day to act is ${soon ? describeDistance(today, actBy) : formatDate(actBy)}.`] : []),
    ...(yours ? [] : [`It is for ${owner} to decide.`]),
  ];
}

function openingOf(items: Item[]): string {
  if (items.length === 0) return 'Nothing needs deciding.';
  const yours = items.filter((item) => item.yours).length;
  const all = `${countOf(items.length, 'thing')} ${items.length === 1 ? 'needs' : 'need'} deciding`;
  return yours === items.length ? `${all}.` : `${all}, ${yours === 0 ? 'none' : yours} by you.`;
}

async function comingWeek(ledger: Ledger, member: Member): Promise<string> {
  const { today } = ledger;
  const last = addDays(today, COMING_DAYS);
  const soon = (await listBills(ledger, member, { where: { nextDate: { lte: last } } })).filter(({ lead }) => !lead);
  const payments = paymentsDue(soon, await announcedPrices(ledger, member), today, last);
  const bills = new Set(payments.map(({ bill }) => bill)).size;
  if (bills === 0) return `Nothing is due in the next ${COMING_DAYS} days.`;
  const prices = payments.flatMap(({ price }) => price ?? []);
  const total = homeTotal(prices, await loadRates(ledger));
  const cost =
    prices.length > 0 ? `, for ${prices.length < payments.length ? 'at least ' : ''}${totalText(total)}` : '';
  const due = `${countOf(bills, 'bill')} ${bills === 1 ? 'is' : 'are'} due in the next ${COMING_DAYS} days${cost}.`;
  return [due, ratesText(total)].filter(Boolean).join(' ');
}

function spokenOf(items: Item[], coming: string, today: CalendarDate): string {
  const unsaid = items.length - MOST_SPOKEN;
  const sentences = [
    openingOf(items),
    ...items
      .slice(0, MOST_SPOKEN)
      .flatMap((item) => [
        `${item.headline}.`,
        ...particulars(item, today),
        ...(item.isAdvice ? [`I recommend ${ADVICE[item.recommendation]}.`] : []),
        item.reason,
      ]),
    ...(unsaid > 0 ? [`${unsaid} more ${unsaid === 1 ? 'is' : 'are'} on the list.`] : []),
    coming,
  ];
  return forTheEar(sentences.join(' '), partsOf(today).year);
}

function itemBlocks(item: Item, today: CalendarDate): Block[] {
  return [
    text({ strong: `${item.headline}.` }, ...particulars(item, today).map((sentence) => ` ${sentence}`)),
    note(item.isAdvice ? `Recommended: ${capitalised(item.recommendation)}. ${item.reason}` : item.reason),
  ];
}

export const brief = defineCommand({
  name: 'brief',
  summary: 'What needs deciding, what it costs, and a recommendation for each',
  input: z.object({}),
  who: 'member',
  async run({ services, member, surface }) {
    const ledger = await readLedger(services);
    const { today } = ledger;
    const nameOf = await memberNames(ledger);
    const items = (await openDecisions(ledger, member))
      .map((decision) => itemOf(decision, member, nameOf(decision.bill.ownerId), today))
      .toSorted(byUrgency);
    const overruns = (await budgetStandings(ledger)).filter(({ isOver }) => isOver).map(overrunText);
    const coming = [await comingWeek(ledger, member), ...overruns].join(' ');
    const shown = surface === 'terminal' ? items : items.slice(0, MOST_SHOWN);
    const blocks = [
      text(openingOf(items)),
      ...shown.flatMap((item) => itemBlocks(item, today)),
      ...(shown.length < items.length ? [text(`And ${items.length - shown.length} more.`)] : []),
      text(coming),
      ...buttons(items.length > 0 && button('Open the decisions', 'decisions')),
    ];
    return { card: { title: 'Briefing', blocks }, data: { spoken: spokenOf(items, coming, today), decisions: items } };
  },
});
