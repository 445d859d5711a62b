import { sumOf } from '../../bills/home-money.js';
import { button, buttons, note, text } from '../../cards/blocks.js';
import { billName, isRunning } from '../../ledger/bills/bills.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import { isFact, isWish, type List } from '../../talk/query.js';
import { moneyOf } from '../../values/money.js';
import { findByName } from '../../values/name-search.js';
import { parseTypedAmount } from '../../values/typed/amount.js';
import { answerFact, costPer } from './bill-facts.js';
import {
  answerCancelled,
  answerCosts,
  answerDeadlines,
  answerRanking,
  answerRises,
  answerTrials,
  type ListAnswer,
} from './bill-lists.js';
import { answerMonths, answerPeriod } from './period-costs.js';
import { answerSaved } from './savings.js';
import { sharesOf, weightOf, type Answer, type PagedQuery, type Scope } from './scope.js';
import { answerWish } from './wishes.js';

const rankingOrPeriod: ListAnswer = (scope, query, bills) =>
  (query.to ? answerPeriod : answerRanking)(scope, query, bills);
const costsOrPeriod: ListAnswer = (scope, query, bills) => (query.to ? answerPeriod : answerCosts)(scope, query, bills);

const LISTS: Record<List, ListAnswer> = {
  list: costsOrPeriod,
  costs: costsOrPeriod,
  due: answerPeriod,
  spent: answerPeriod,
  months: answerMonths,
  dearest: rankingOrPeriod,
  cheapest: rankingOrPeriod,
  saved: answerSaved,
  rises: answerRises,
  trials: answerTrials,
  cancelled: answerCancelled,
  deadlines: answerDeadlines,
};

/** A bill that the reader may not see is missing in the same words as one that does not exist. */
export function noSuchBill({ bills }: Scope, typed: string | null): Answer {
  const { matches, suggestion } = findByName(typed ?? '', bills.filter(isRunning), ({ vendor }) => vendor);
  const near = matches[0] ?? suggestion;
  const blocks = [
    text(
      typed ? `I know no bill "${typed.slice(0, 60)}".` : 'I know no such bill.',
      near ? ` Did you mean ${billName(near)}?` : ' "list" shows them all, and "add" adds one.',
    ),
    ...buttons(
      near && button(billName(near), 'show', { bill: near.id }),
      button('All bills', 'list'),
      button('Add a bill', 'add', {}, { opensForm: true }),
    ),
  ];
  return { card: { title: 'I did not find that', blocks }, billIds: [], isPersonal: true };
}

function whichBill(): Answer {
  const blocks = [
    text('Name one bill, or its kind, such as "the gym". "list" shows them all.'),
    ...buttons(button('All bills', 'list')),
  ];
  return { card: { title: 'Which bill?', blocks }, billIds: [], isPersonal: true };
}

/** Those that pass, or all where none does. */
function preferring(bills: BillSummary[], passes: (bill: BillSummary) => boolean): BillSummary[] {
  return bills.some(passes) ? bills.filter(passes) : bills;
}

function withinLimits(scope: Scope, { over, under, per, every }: PagedQuery, bills: BillSummary[]): BillSummary[] {
  const [least, most] = [over, under].map((typed) =>
    typed ? weightOf(scope, parseTypedAmount(typed, scope.rates.currency)) : null,
  );
  return bills.filter((bill) => {
    if (every && bill.interval !== every) return false;
    if (!over && !under) return true;
    const [cost] = sumOf(bill, per ? costPer(bill, per) : moneyOf(bill));
    return cost !== undefined && weightOf(scope, cost) > (least ?? -1) && weightOf(scope, cost) < (most ?? Infinity);
  });
}

async function answerAbout(
  scope: Scope,
  query: PagedQuery,
  named: BillSummary[] | null,
  isKind: boolean,
): Promise<Answer> {
  const { topic, owner, mine } = query;
  const paysFor = (memberId: string) => (bill: BillSummary) =>
    sharesOf(scope, bill).some((share) => share.memberId === memberId);
  if (!isFact(topic) && !isWish(topic)) {
    const all = named ?? scope.bills;
    const askerId = scope.call.member.id;
    const bills = withinLimits(scope, query, owner ? all.filter(paysFor(owner)) : all);
    // "My bills" are the asker's own, and the answer says whose they are.
    const isOwnList = topic === 'list' && mine && bills.some(paysFor(askerId)) && !bills.every(paysFor(askerId));
    return isOwnList
      ? answerAbout(scope, { ...query, owner: askerId, mine: undefined }, named, isKind)
      : LISTS[topic](scope, query, bills);
  }
  const whose = topic === 'assign' ? undefined : (owner ?? (mine ? scope.call.member.id : undefined));
  const running = named && preferring(named, isRunning);
  // "My phone" settles which, but "how much do I pay for insurance" may mean all of it.
  const bills = running && whose && (owner || topic !== 'price') ? preferring(running, paysFor(whose)) : running;
  if (isWish(topic)) return (await answerWish(scope, query, topic, bills)) ?? whichBill();
  if (!bills) return whichBill();
  if (owner && isKind && topic !== 'owner' && !bills.some(paysFor(owner))) return noSuchBill(scope, null);
  const isSum = (topic === 'price' || topic === 'summary') && bills.length > 1 && bills.some(isRunning);
  return isSum ? answerCosts(scope, query, bills) : answerFact(scope, query, topic, bills);
}

/** Reads the ledger, and changes nothing. Words that fit no bill are repeated only with `mayEcho`. */
export async function answerQuery(scope: Scope, query: PagedQuery, mayEcho: boolean = true): Promise<Answer> {
  if (!query.bill || query.topic === 'add') return answerAbout(scope, query, null, false);
  const { bills, missing, isKind, isGuess } = scope.names.select(query.bill);
  if (bills.length === 0) return noSuchBill(scope, mayEcho ? (missing[0] ?? null) : null);
  const found = await answerAbout(scope, query, bills, isKind);
  const doubt = isGuess ? [text('I am not sure that this is what you mean: only the category fits.')] : [];
  const answer = { ...found, card: { ...found.card, blocks: [...doubt, ...found.card.blocks] } };
  if (missing.length === 0) return answer;
  const remark = note(
    mayEcho ? `I know no bill "${missing.join('" or "')}".` : 'I did not find every bill that you named.',
  );
  return { ...answer, card: { ...answer.card, blocks: [...answer.card.blocks, remark] }, isPersonal: true };
}
