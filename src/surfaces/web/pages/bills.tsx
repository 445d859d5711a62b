import type { VNode } from 'preact';
import { z } from 'zod';
import { runningCost, type AnnouncedPrices } from '../../../cards/bills/bill-list-cards.js';
import { nextDay, overdueText, priceAndChange } from '../../../cards/bills/bill-text.js';
import { button, countOf, text } from '../../../cards/blocks.js';
import type { Block } from '../../../ports/card.js';
import { announcedPrices } from '../../../commands/bills/announced-prices.js';
import { billName, listBills } from '../../../ledger/bills/bills.js';
import { loadRates } from '../../../ledger/rates.js';
import { memberNames } from '../../../ledger/members/members.js';
import type { BillSummary } from '../../../policy/bill-summary.js';
import { formatDate, type CalendarDate } from '../../../values/dates.js';
import { Blocks } from '../parts/card.js';
import { Pager } from '../parts/pager.js';
import { PressButton } from '../parts/press.js';
import { billPath, withQuery } from '../paths.js';
import { ask, pagingOf, parameterOf, type Paging } from './query.js';
import type { View } from '../parts/view.js';
import type { Visit } from '../site.js';

const ROWS_A_PAGE = 50;

interface Listing {
  count: number;
  paging: Paging;
  shown: BillSummary[];
  /** What the bills cost together, or else what to try. */
  remarks: Block[];
}

async function everyBill(visit: Visit, all: boolean, announced: AnnouncedPrices): Promise<Listing> {
  const bills = await listBills(visit.ledger, visit.member, { all });
  const paging = pagingOf(visit, bills.length, ROWS_A_PAGE);
  const remarks =
    bills.length > 0
      ? runningCost(bills, announced, await loadRates(visit.ledger))
      : [text('Upload mail or a statement, or add a bill by hand.')];
  return { count: bills.length, paging, shown: bills.slice(paging.skip, paging.skip + paging.take), remarks };
}

async function foundBills(visit: Visit, typed: string): Promise<Listing> {
  const { card, data } = await ask(visit, 'search', { text: typed });
  const found = z.array(z.object({ id: z.string() })).parse(data);
  const paging = pagingOf(visit, found.length, ROWS_A_PAGE);
  const ids = found.slice(paging.skip, paging.skip + paging.take).map(({ id }) => id);
  const bills = await listBills(visit.ledger, visit.member, { all: true, where: { id: { in: ids } } });
  const shown = bills.toSorted((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
  return { count: found.length, paging, shown, remarks: found.length > 0 ? [] : card.blocks };
}

interface RowProps {
  bill: BillSummary;
  price: string;
  owner: string;
  today: CalendarDate;
  isLeaving: boolean;
}

function Row({ bill, price, owner, today, isLeaving }: RowProps): VNode {
  const next = nextDay(bill, today);
  const tags = [bill.status !== 'active' && bill.status, bill.isPrivate && 'private', isLeaving && 'mail planned'];
  return (
    <tr>
      <th scope="row">
        <a href={billPath(bill.id)}>{billName(bill)}</a>
        {tags.map((tag) => tag && <span class="tag">{tag}</span>)}
      </th>
      <td>{price}</td>
      <td data-label="Next">{next ? formatDate(next) : overdueText(bill, today)}</td>
      <td class="wide-only">{bill.category}</td>
      <td data-label="Owner">{owner}</td>
    </tr>
  );
}

export async function billsPage(visit: Visit): Promise<View> {
  const { ledger } = visit;
  const q = parameterOf(visit, 'q');
  const all = parameterOf(visit, 'show') === 'all';
  const announced = await announcedPrices(ledger, visit.member);
  const nameOf = await memberNames(ledger);
  const { count, paging, shown, remarks } = await (q ? foundBills(visit, q) : everyBill(visit, all, announced));
  const planned = await ledger.db.action.findMany({ where: { state: 'planned' }, select: { billId: true } });
  const body = (
    <div class="card">
      <form class="search" role="search" action="/bills">
        <input
          type="search"
          name="q"
          value={q}
          aria-label="Search the bills"
          placeholder="Name, price, category, owner"
        />
        <button class="button">Search</button>
      </form>
      {count > 0 && (
        <table class="rows">
          <thead>
            <tr>
              {['Bill', 'Price', 'Next', 'Category', 'Owner'].map((name) => (
                <th scope="col">{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((bill) => (
              <Row
                bill={bill}
                price={priceAndChange(bill, announced.get(bill.id)?.[0])}
                owner={nameOf(bill.ownerId)}
                today={ledger.today}
                isLeaving={planned.some(({ billId }) => billId === bill.id)}
              />
            ))}
          </tbody>
        </table>
      )}
      <Pager {...paging} pathTo={(page) => withQuery('/bills', { q, show: all ? 'all' : null, page })} />
      <Blocks card={{ blocks: remarks }} />
    </div>
  );
  const actions = (
    <>
      <a class="button" href="/deadlines">
        Next twelve months
      </a>
      <PressButton button={button('Corrections', 'corrections')} />
      <PressButton button={button('Add a bill', 'add', {}, { style: 'primary' })} />
    </>
  );
  const other = q || all ? <a href="/bills">Show those that run</a> : <a href="/bills?show=all">Show past bills too</a>;
  const lead = (
    <>
      {countOf(count, 'bill')}
      {q ? ` for "${q}"` : ', soonest first'}. {other}
    </>
  );
  return { title: 'Bills', section: '/bills', lead, actions, body };
}
