import { expect, test } from 'vitest';
import { announcedPrices, priceDueOn } from '../../../src/commands/bills/announced-prices.js';
import { findBill } from '../../../src/ledger/bills/bills.js';
import { readLedger } from '../../../src/ledger/ledger.js';
import { savingsVisibleTo, totalsOf } from '../../../src/reports/savings/savings.js';
import { datesEvery, notice, onlyBill, row } from '../../support/evidence.js';
import { testHousehold } from '../../support/household.js';
import { priceChange, receipts, statement } from '../../support/vendor-mails.js';

const refunded = (input) => onlyBill('2026-08-01', input).charges.map(({ refundedMinor }) => refundedMinor);
const months = datesEvery('P1M', '2026-01-05', 3);

test('two mails about one refund count once, and two numbered refunds twice', () => {
  const paid = months.map((date) => notice(date, { amountMinor: 2000 }));
  const mails = (numbers: (string | undefined)[]) =>
    ['2026-03-10', '2026-03-14'].map((date, at) =>
      notice(date, { kind: 'refund', amountMinor: 2000, invoiceNumber: numbers[at] }),
    );
  expect(refunded({ notices: [...paid, ...mails([])] })).toEqual([0, 0, 2000]);
  expect(refunded({ notices: [...paid, ...mails(['R-1', 'R-2'])] })).toEqual([0, 2000, 2000]);
});

test('the rest of a yearly plan, paid back months later, is counted', () => {
  const notices = [notice('2026-01-05', { amountMinor: 12_000, interval: 'P1Y' })];
  const rows = [row('2026-01-06', 'STREAMLY', -12_000), row('2026-05-20', 'STREAMLY', 7600)];
  expect(refunded({ notices, rows })).toEqual([7600]);
});

test('one refund of several charges covers each', () => {
  const rows = [...months.map((date) => row(date, 'STREAMLY', -2000)), row('2026-03-20', 'STREAMLY', 4000)];
  expect(refunded({ rows })).toEqual([0, 2000, 2000]);
});

test("a refund is paid back in its own month, and leaves the charge's month as it was", async () => {
  const home = await testHousehold({ today: '2026-04-10' });
  await home.import([
    statement([...months.map((date) => [date, 'FERNBOX', '-30.00']), ['2026-04-02', 'FERNBOX', '30.00']]),
  ]);
  await home.run('split Fernbox Alex Sam');
  expect((await home.json('owes March')).debts).toMatchObject([{ from: 'Sam', to: 'Alex', amountMinor: 1500 }]);
  expect((await home.json('owes April')).debts).toMatchObject([{ from: 'Alex', to: 'Sam', amountMinor: 1500 }]);
});

test('a bill owes nothing before its first due date', async () => {
  const home = await testHousehold({ today: '2026-03-22' });
  await home.run('add Rent --amount 900 --every monthly --next 2026-04-01');
  await home.run('split Rent Alex Sam');
  expect((await home.json('owes March')).debts).toEqual([]);
  expect((await home.json('owes 2026-04')).debts).toMatchObject([{ from: 'Sam', amountMinor: 45_000 }]);
});

test('a change of shares or owner leaves the months before it as they were', async () => {
  const home = await testHousehold({ today: '2026-03-22' });
  await home.run('add Rent --amount 900 --every monthly --next 2026-02-01');
  await home.run('split Rent Alex=8 Sam=1');
  await home.run('split Rent Alex Sam');
  home.setClock('2026-04-10');
  await home.run('split Rent Alex=2 Sam=1');
  home.setClock('2026-05-10');
  await home.run('assign Rent Sam');
  home.setClock('2026-06-10');
  await home.run('split Rent none');
  const debts = async (month) => (await home.json(`owes ${month}`)).debts;
  expect(await debts('February')).toMatchObject([{ from: 'Sam', amountMinor: 45_000 }]);
  expect(await debts('April')).toMatchObject([{ from: 'Sam', amountMinor: 30_000 }]);
  expect(await debts('May')).toMatchObject([{ from: 'Alex', amountMinor: 60_000 }]);
  expect(await debts('June')).toEqual([]);
});

async function withRises(...rises: [from: string, to: string, starts: string][]) {
  const home = await testHousehold();
  const announced = rises.map(([from, to, starts], at) =>
    priceChange('Fernbox', `2026-02-2${6 + at}`, [from, to], starts),
  );
  await home.import([...receipts('Fernbox', '2026-02-25', 3, '10.00'), ...announced]);
  return home;
}

test('each due date takes the last of the rises announced before it', async () => {
  const home = await withRises(['10.00', '12.00', '2026-03-25'], ['12.00', '15.00', '2026-05-01']);
  const ledger = await readLedger(home.services);
  const [bill, announced] = [await findBill(ledger, 'system', 'Fernbox'), await announcedPrices(ledger, 'system')];
  expect(['2026-04-25', '2026-05-25'].map((date) => priceDueOn(date, bill, announced)?.amountMinor)).toEqual([
    1200, 1500,
  ]);
});

test('cancelling over a rise saves the price that was avoided', async () => {
  const home = await withRises(['10.00', '14.00', '2026-04-25']);
  await home.run('cancel Fernbox');
  await home.run(`decide ${(await home.json('decisions'))[0].id} done`);
  await home.settle();
  const { expected } = totalsOf(await savingsVisibleTo(await readLedger(home.services), 'system'));
  expect(expected).toEqual([{ amountMinor: 16_800, currency: 'USD' }]);
});
