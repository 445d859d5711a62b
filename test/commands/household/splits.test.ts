import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseTypedMonth } from '../../../src/values/typed/month.js';
import { debtsOf } from '../../../src/household/debts.js';
import { partsOf } from '../../../src/ledger/bills/shares.js';
import { testHousehold } from '../../support/household.js';
import { buildMail } from '../../support/mail-builder.js';
import { receipts, statement } from '../../support/vendor-mails.js';

const members = ['Alex', 'Sam', 'Kim'];

test('a split adds up to the cent, and the bill is counted once', async () => {
  const home = await testHousehold({ members });
  await home.run('member add Mary Ann');
  await home.run('add Tunely --amount 10 --every P1M --next 2026-03-09');
  const parts = async (among: string) =>
    (await home.run(`split tunely ${among}`, 'Alex', 'slack')).data.shares
      .map(({ member, amountMinor }: Record<string, string>) => `${member} ${amountMinor}`)
      .join();
  expect(await parts('')).toBe('Alex 250,Sam 250,Kim 250,Mary Ann 250');
  expect(await parts('mary ann = 2, USAM=1')).toBe('Sam 333,Mary Ann 667');
  const { form } = await home.send('split', { bill: 'tunely', form: true });
  expect(await parts(form!.fields[0]!.value!)).toBe('Sam 333,Mary Ann 667');
  expect(await parts('none')).toBe('');
  expect(await parts('between Kim, Sam and Alex')).toBe('Alex 334,Sam 333,Kim 333');
  for (const bad of ['Alex=0', 'Alex=1.5', 'Alex=1,5', 'Alex=-1', 'Alex='])
    await expect(parts(bad)).rejects.toThrow('whole number');
  await expect(parts('Alex alex')).rejects.toThrow('named twice');
  await expect(parts('Alex Smm')).rejects.toThrow('Did you mean Sam?');
  await expect(home.run('split tunely', 'Sam')).rejects.toThrow('Only Alex or an admin');

  expect(await home.json('totals')).toMatchObject([{ bills: 1, monthlyMinor: 1000, yearlyMinor: 12_000 }]);
  expect(await home.json('totals --by member')).toMatchObject([
    { name: 'Alex', monthlyMinor: 334 },
    { name: 'Kim', monthlyMinor: 333 },
    { name: 'Sam', monthlyMinor: 333 },
  ]);
});

test('debts are netted from charges less refunds, and owed to whoever pays', async () => {
  const home = await testHousehold({ members });
  const refund = buildMail({
    from: 'Streamly <billing@streamly.example>',
    date: '2026-02-27',
    subject: 'Your Streamly refund',
    text: 'We have refunded $4.00 of your monthly subscription payment to your card.',
  });
  await home.import(
    [...receipts('Streamly', '2026-02-25', 3, '20.00'), refund, ...receipts('Tunely', '2026-02-10', 3, '6.00')],
    'Alex',
  );
  await home.import(
    [statement(['2025-12', '2026-01', '2026-02'].map((month) => [`${month}-10`, 'TUNELY', '-6.00']))],
    'Sam',
  );
  await home.run('split streamly Alex Sam');
  await home.run('split tunely Alex=2 Sam=1');
  expect((await home.json('owes January')).debts).toEqual([
    { from: 'Sam', to: 'Alex', amountMinor: 600, currency: 'USD' },
  ]);
  expect((await home.json('owes last month', 'Kim')).debts).toMatchObject([{ from: 'Sam', amountMinor: 400 }]);
  const { data, text } = await home.run('owes');
  expect(data.debts).toEqual([]);
  expect(text).toContain('not counted until a charge shows: Tunely, Streamly');
});

test('a bill with no charges counts its due dates and says so, each currency apart', async () => {
  const home = await testHousehold({ members });
  await home.run('add Veg Box --amount 10 --currency EUR --every P1W --next 2026-03-02');
  await home.run('add Rent --amount 900 --every P1M --next 2026-03-31', 'Sam');
  await home.run('split veg Alex Sam');
  await home.run('split rent Alex Sam');
  const march = [
    { from: 'Sam', to: 'Alex', amountMinor: 2500, currency: 'EUR' },
    { from: 'Alex', to: 'Sam', amountMinor: 45_000, currency: 'USD' },
  ];
  expect((await home.run('owes')).text).toContain('Counted by due date');
  expect((await home.json('owes')).debts).toEqual(march);
  expect((await home.json('owes february')).debts).toEqual([]);

  await home.goTo('2026-05-15');
  await home.run('edit veg --status cancelled');
  await home.run('edit rent --amount 1000');
  expect((await home.json('owes 2026-03')).debts).toEqual(march);
  expect((await home.json('owes june')).debts).toMatchObject([{ amountMinor: 50_000 }]);
});

test('paying the debts leaves everybody even', () => {
  const member = fc.constantFrom('a', 'b', 'c', 'd');
  const share = fc.record({ memberId: member, weight: fc.integer({ min: 1, max: 1000 }) });
  const cost = fc.record({
    payerId: member,
    amountMinor: fc.integer({ min: 0, max: 10_000_000 }),
    currency: fc.constantFrom('EUR', 'JPY'),
    shares: fc.uniqueArray(share, { minLength: 1, selector: ({ memberId }) => memberId }),
  });
  const property = fc.property(fc.array(cost), (costs) => {
    const balances = new Map<string, number>();
    const move = (key: string, minor: number) => balances.set(key, (balances.get(key) ?? 0) + minor);
    for (const each of costs) {
      move(each.payerId + each.currency, each.amountMinor);
      for (const part of partsOf(each, each.shares)) move(part.memberId + part.currency, -part.amountMinor);
    }
    const debts = debtsOf(costs);
    for (const { fromId, toId, amountMinor, currency } of debts) {
      move(fromId + currency, amountMinor);
      move(toId + currency, -amountMinor);
    }
    expect([...balances.values()].filter((left) => left !== 0)).toEqual([]);
    expect(debts.length).toBeLessThanOrEqual(6);
  });
  fc.assert(property, { seed: 5 });
});

test('a month is read as people type it', () => {
  const typed = ['this month', 'last', 'Dec', 'february', 'march', '2025-07', '7/2025', 'July 2026'];
  expect(typed.map((text) => parseTypedMonth(text, '2026-01-31').slice(0, 7))).toEqual([
    '2026-01',
    '2025-12',
    '2025-12',
    '2026-02',
    '2025-03',
    '2025-07',
    '2025-07',
    '2026-07',
  ]);
  for (const bad of ['2026', '2026-13', 'ma', '3 March'])
    expect(() => parseTypedMonth(bad, '2026-01-31')).toThrow('not a month');
});
