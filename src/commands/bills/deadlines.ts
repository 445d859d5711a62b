import { z } from 'zod';
import { homeTotal, sumOf } from '../../bills/home-money.js';
import { conversionNote, totalText } from '../../cards/total-text.js';
import { loadRates } from '../../ledger/rates.js';
import { yearlyCost } from '../../bills/yearly.js';
import { noticeText } from '../../cards/bills/bill-parts.js';
import { button, text } from '../../cards/blocks.js';
import { pagedTable } from '../../cards/paging.js';
import { billName, listBills } from '../../ledger/bills/bills.js';
import { readLedger } from '../../ledger/ledger.js';
import { memberNames } from '../../ledger/members/members.js';
import { comingPrice } from '../../policy/coming-price.js';
import { isLongTerm } from '../../policy/timing.js';
import { addMonths, formatDate } from '../../values/dates.js';
import { formatMoney } from '../../values/money.js';
import { defineCommand } from '../command.js';
import { pageField, pageFor } from '../fields.js';
import { billJson } from './bill-json.js';

export const deadlines = defineCommand({
  name: 'deadlines',
  summary: 'The contracts and long terms of the next twelve months, by last day to act',
  input: z.object({ page: pageField }),
  who: 'member',
  async run(call, { page }) {
    const ledger = await readLedger(call.services);
    const { today } = ledger;
    const nameOf = await memberNames(ledger);
    const coming = (await listBills(ledger, call.member))
      .flatMap((bill) => {
        const endsOn = bill.termEnd ?? (isLongTerm(bill.interval) ? bill.renewsOn : null);
        const isComing = endsOn !== null && endsOn >= today && (bill.cancelBy ?? endsOn) <= addMonths(today, 12);
        // A wish to cancel stops no clock: the deadline stands until notice has left.
        const hasGivenNotice = bill.status === 'cancelling' && bill.term.noticeGivenOn !== null;
        return isComing && !hasGivenNotice && !bill.lead ? { bill, endsOn, lastDay: bill.cancelBy ?? endsOn } : [];
      })
      .toSorted((a, b) => a.lastDay.localeCompare(b.lastDay));
    const costs = coming.map(({ bill }) => yearlyCost(bill, comingPrice(bill)));
    const rows = coming.map(({ bill, endsOn, lastDay }, at) => ({
      billId: bill.id,
      cells: [
        billName(bill),
        `${formatDate(lastDay)}${lastDay < today ? ' (passed)' : ''}`,
        formatDate(endsOn),
        costs[at] ? formatMoney(costs[at]) : 'not stated',
        noticeText(bill) ?? (bill.renewsItself ? 'not known' : 'it expires'),
        nameOf(bill.ownerId),
      ],
      button: button('Details', 'show', { bill: bill.id }),
    }));
    const columns = ['Bill', 'Last day to act', 'Term ends', 'A year', 'Notice', 'Owner'];
    const known = coming.flatMap(({ bill }, at) => sumOf(bill, costs[at] ?? null));
    const total = homeTotal(known, await loadRates(ledger));
    const blocks = [
      ...pagedTable(
        { columns, rows, none: 'No contract or long term ends in this time.' },
        pageFor(call, page),
        'deadlines',
      ),
      ...(known.length > 0 ? [text('Together: ', { strong: `${totalText(total)} a year` }, '.')] : []),
      ...conversionNote({ 'a year': total }),
    ];
    const data = coming.map(({ bill }) => ({ ...billJson(bill, nameOf), isNoticeKnown: bill.term.isNoticeKnown }));
    return { card: { title: 'Renewals in the next twelve months', blocks }, data };
  },
});
