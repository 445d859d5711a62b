import { readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { toCsv } from '../../../src/commands/upkeep/csv.js';
import { runExport, type ExportOptions } from '../../../src/commands/upkeep/export.js';
import { readLedger } from '../../../src/ledger/ledger.js';
import { addressOf, testHousehold, type TestHousehold } from '../../support/household.js';
import { priceChange, receipt, receipts } from '../../support/vendor-mails.js';

async function exported(home: TestHousehold, options: Partial<ExportOptions> = {}, as?: string) {
  let text = '';
  const stdout = { write: (more: string) => (text += more) };
  await runExport(
    await readLedger(home.services),
    await home.member(as),
    { json: false, providers: home.services.providers, dataDir: home.services.config.dataDir, ...options },
    stdout,
  );
  return text;
}

const RELEASED_CSV = `vendor,plan,amount,currency,interval,nextDate,noticePeriod,termEnd,category,status,owner,private
Boxclub,Large,4.50,EUR,P1M,2026-03-09,P30D,,food,active,Sam,false
`;

const rowsOf = (csv: string) => parse<Record<string, string>>(csv, { columns: true });

async function variedHousehold() {
  const home = await testHousehold();
  const bills = [
    {
      vendor: '=HYPERLINK("x")',
      amount: '1299.00',
      every: 'P1Y',
      next: '2026-09-01',
      notice: 'P3M',
      category: 'insurance',
    },
    { vendor: '+Plus, "the" Café', amount: '1.234 KWD', every: 'P1M', next: '2026-03-31', owner: 'Sam' },
    { vendor: '東京ガス', amount: '4500 JPY', every: 'P4W', next: '2026-03-10', termEnd: '2027-09-30' },
    { vendor: 'Total', amount: '0.99 EUR', every: 'P1W', next: '2026-03-03' },
    { vendor: 'Old Gym', amount: '30', every: 'P3M', next: '2026-04-01' },
    { vendor: 'Diary', amount: '5', every: 'P1M', next: '2026-04-02' },
  ];
  for (const bill of bills) await home.send('add', bill as Record<string, string>);
  await home.run('edit "Old Gym" --status cancelled');
  await home.run('edit Diary --private');
  return home;
}

test.each(['csv', 'json'] as const)(
  'a %s export imports into a new household as it was, and not twice',
  async (format) => {
    const home = await variedHousehold();
    const out = home.file('', `bills.${format}`);
    await exported(home, { out });
    const other = await testHousehold();
    await other.run(`import ${out}`);
    await other.run(`import ${out}`);
    const [before, after] = [await exported(home, { json: true }), await exported(other, { json: true })];
    expect(JSON.parse(before).bills).toHaveLength(6);
    expect(JSON.parse(after)).toEqual(JSON.parse(before));
    expect(readFileSync(out, 'utf8').startsWith('\uFEFF')).toBe(format === 'csv');
  },
);

test("another member's export leaves a private bill out", async () => {
  const home = await variedHousehold();
  expect(await exported(home)).toContain('Diary');
  expect(await exported(home, {}, 'Sam')).not.toContain('Diary');
});

test.each(['=1+1', '+1', '-1', '@SUM(A1)', ' =1', '\t=1', '\r=1', '＝1', 'a;=1', 'a\n=1', 'a;"=1', 'a",=1'])(
  'no spreadsheet runs the cell %j, whether it splits at commas or semicolons',
  (cell) => {
    const csv = toCsv(['a', 'b'], [{ a: cell, b: cell }]);
    const cells = [...parse(csv).flat(), ...csv.split(/[;\n]/).map((part) => part.replace(/^"+/, ''))];
    expect(cells.filter((each) => /^\s*[=+\-@＝]/.test(each))).toEqual([]);
    expect(parse(csv)).toHaveLength(2);
  },
);

test("a month's charges carry invoice number, tax, owner and a link that only a viewer of the mailbox gets", async () => {
  const home = await testHousehold();
  const text =
    'Your monthly subscription\n\nInvoice number: INV-2041\nSubtotal: $10.00\nTax: $2.00\nTotal paid: $12.00';
  const { id } = home.google.deliver(addressOf('Sam'), receipt('Cloudbox', '2026-02-28', '12.00', { text }));
  await home.connect('Sam', { isPrivate: true });
  await home.import(receipts('Streamly', '2026-03-01', 3, '15.49'));
  const february = async (as?: string) => rowsOf(await exported(home, { charges: true, month: '2026-02' }, as));

  expect(await february('Sam')).toMatchObject([
    {
      date: '2026-02-01',
      vendor: 'Streamly',
      amount: '15.49',
      tax: '',
      owner: 'Alex',
      mail: expect.stringMatching(/^mid:.+@/),
    },
    {
      date: '2026-02-28',
      amount: '12.00',
      currency: 'USD',
      tax: '2.00',
      invoiceNumber: 'INV-2041',
      owner: 'Sam',
      mail: `https://mail.google.com/mail/?authuser=sam%40home.example#all/${id}`,
    },
  ]);
  expect(await february()).toHaveLength(1);
  await home.run('edit Cloudbox --shared', 'Sam');
  expect((await february())[1]).toMatchObject({ vendor: 'Cloudbox', mail: '' });
  expect(JSON.parse(await exported(home, { charges: true, json: true })).charges).toHaveLength(4);
});

test('flags that contradict each other, and a ledger as the file to write, are refused', async () => {
  const home = await testHousehold();
  await expect(exported(home, { month: '2026-02' })).rejects.toThrow('--month goes with --charges');
  await expect(exported(home, { json: true, format: 'csv' })).rejects.toThrow('cannot print CSV');
  await expect(exported(home, { out: home.file('SQLite format 3\0') })).rejects.toThrow('left alone');
});

test('an export replaces an earlier export, of 0.1.0 too, and no other file', async () => {
  const home = await variedHousehold();
  const key = home.file('', 'secret.key');
  symlinkSync(key, `${key}-link`);
  const others = {
    'key.txt': 'c2VjcmV0LWtleS1mb3ItdGVzdHM=\n',
    'bank.csv': 'date,description,amount\n2026-02-01,GYM,-38.00\n',
    'mine.csv': 'vendor,amount,interval\nGym,38,monthly\n',
    'wallos.json': '{"subscriptions": []}',
  };
  for (const [name, content] of Object.entries(others)) {
    const out = home.file(content, name);
    await expect(exported(home, { out })).rejects.toThrow('is not an export');
    expect(readFileSync(out, 'utf8')).toBe(content);
  }
  for (const out of [key, `${key}-link`]) await expect(exported(home, { out })).rejects.toThrow('left alone');
  await expect(exported(home, { out: join(dirname(key), 'ledger.db-wal') })).rejects.toThrow('for itself');

  const out = home.file(RELEASED_CSV);
  for (const options of [{ format: 'json' }, { charges: true }, { charges: true, json: true }, {}, {}] as const)
    await exported(home, { out, ...options });
  expect(readFileSync(out, 'utf8')).toContain('Old Gym');
});

async function householdOfFacts() {
  const home = await testHousehold({ today: '2026-01-20' });
  await home.run('add Passport --next 2027-05-04 --lead P90D');
  await home.run(
    'add Allotment --amount "61 GBP" --every P1M --next 2026-01-31 --by-hand --contact plots@parish.example',
  );
  await home.run('split Allotment Alex=2 Sam=1');
  await home.run('add "Town Water" --next 2026-08-01 --plan Metered --lead none');
  await home.run('edit "Town Water" --category none');
  await home.goTo('2026-02-10');
  for (const vendor of ['Streamly', 'Tunewell'])
    await home.import([
      ...receipts(vendor, '2026-01-25', 3, '15.49'),
      priceChange(vendor, '2026-02-10', ['15.49', '17.99'], '2026-04-25'),
    ]);
  await home.settle();
  await home.press(
    home.openCards().find(({ title }) => title.includes('Tunewell'))!,
    'Keep',
  );
  return home;
}

test.each(['csv', 'json'] as const)('a %s export keeps every typed fact, and each announced price', async (format) => {
  const home = await householdOfFacts();
  const out = home.file('', `bills.${format}`);
  await exported(home, { out });
  const other = await testHousehold({ today: '2026-02-10' });
  await other.run(`import ${out}`);
  const { bills } = JSON.parse(await exported(other, { json: true }));
  expect(bills).toEqual(JSON.parse(await exported(home, { json: true })).bills);
  expect(bills).toMatchObject([
    {
      vendor: 'Streamly',
      amountMinor: 1549,
      comingPrices: [{ from: '2026-04-25', amountMinor: 1799, accepted: false }],
    },
    { vendor: 'Tunewell', comingPrices: [{ accepted: true }] },
    {
      nextDate: '2026-02-28',
      dayOfMonth: 31,
      byHand: true,
      contact: 'plots@parish.example',
      split: [{ weight: 2 }, { weight: 1 }],
    },
    { vendor: 'Town Water', plan: 'Metered', category: null, lead: null },
    { vendor: 'Passport', lead: 'P90D' },
  ]);
  await other.settle();
  expect(other.openCards().map(({ title }) => title)).toEqual([expect.stringContaining('Streamly is raising')]);
  await other.goTo('2026-03-05');
  expect(await other.json('show Allotment')).toMatchObject({ nextDate: '2026-03-31' });
});

test("an import takes a rise whose day has passed, and says what it leaves out of another member's bill", async () => {
  const home = await householdOfFacts();
  const out = home.file('', 'bills.csv');
  await exported(home, { out });
  const later = await testHousehold({ today: '2026-06-01', members: ['Kim', 'Alex'] });
  const { text } = await later.run(`import ${out}`);
  expect(await later.json('show Streamly')).toMatchObject({ amountMinor: 1799 });
  expect(text).toMatch(/Only Alex can say where mail to Allotment goes[^]*Allotment is not split here/);
  expect(await exported(later)).not.toContain('parish');

  const broken = home.file(readFileSync(out, 'utf8').replace('17.99 USD from', 'soon'));
  await expect(later.run(`import ${broken}`)).resolves.toMatchObject({
    failed: true,
    text: expect.stringContaining('comingPrices cannot be read'),
  });
});

test("the exports of 0.1.0 still import, and a Lead or Contact in somebody's own list is not ours", async () => {
  const home = await testHousehold();
  const bill = { vendor: 'Gym', amountMinor: 3000, currency: 'EUR', interval: 'P1M', nextDate: '2026-03-20' };
  const json = JSON.stringify({
    format: 'renewals-export',
    version: 1,
    bills: [{ ...bill, owner: 'Alex', private: true }],
  });
  await home.import([
    RELEASED_CSV,
    json,
    'Service,Price,Cycle,lead,contact\nPool,5 EUR,monthly,Robin,desk@pool.example\n',
  ]);
  expect(JSON.parse(await exported(home, { json: true })).bills).toMatchObject([
    { vendor: 'Boxclub', plan: 'Large', amountMinor: 450, noticePeriod: 'P30D', owner: 'Sam' },
    { ...bill, private: true },
    { vendor: 'Pool', lead: null, contact: null },
  ]);
});
