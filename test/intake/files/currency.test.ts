import { describe, expect, it } from 'vitest';
import { currencyOfLocale, currencyOfZone } from '../../../src/values/local-currency.js';
import { testHousehold, type TestHousehold } from '../../support/household.js';
import { between, csv, inOrder, monthly, ofx } from './bank-files.js';

const ROWS = inOrder(
  monthly('IRONWORKS GYM', '2025-09-14', '38.00'),
  monthly('STREAMLY', '2025-09-26', '10.00', 5),
  monthly('STREAMLY', '2026-02-26', '14.00', 1),
);
const LIST = 'Service,Cost,Billed\nFernflix,12.99,monthly\nAlder Cover,€48.00,yearly';

async function homeIn(zone: string) {
  const home = await testHousehold({ currency: null });
  await home.run(`settings set timezone ${zone}`);
  return home;
}

const billsOf = async (home: TestHousehold, as?: string) =>
  (await home.json('list --all', as)).map(({ id, vendor, amountMinor, currency }: any) => ({
    id,
    vendor,
    amountMinor,
    currency,
  }));
const allIn = (bills: any[], currency: string) => bills.map((bill) => ({ ...bill, currency }));

it.each([
  ['Europe/London', 'GBP'],
  ['Europe/Vienna', 'EUR'],
  ['Asia/Kolkata', 'INR'],
  ['America/Toronto', 'CAD'],
  ['US/Pacific', 'USD'],
  ['UTC', null],
  ['Etc/GMT+5', null],
])('takes the zone %s for %s', (zone, currency) => {
  expect(currencyOfZone(zone)).toBe(currency);
});

it.each([
  ['de_CH.UTF-8', 'CHF'],
  ['en-GB', 'GBP'],
  ['zh-Hant-TW', 'TWD'],
  ['en_US.UTF-8', null],
  ['C.UTF-8', null],
  ['de', null],
])('takes the locale %s for %s', (locale, currency) => {
  expect(currencyOfLocale(locale)).toBe(currency);
});

describe('where nothing names a currency', () => {
  it('asks about a statement, a list and a typed amount, and stores nothing', async () => {
    const home = await homeIn('UTC');
    const asked = { error: expect.stringContaining('--currency') };
    expect((await home.import([csv(ROWS), LIST])).data).toMatchObject([asked, asked]);
    await expect(home.run('add Pool --amount 12 --every P1M')).rejects.toThrow('--currency');
    expect(await home.db.source.count()).toBe(0);
    expect(await home.json('add Pool --amount £12 --every P1M')).toMatchObject({ currency: 'GBP' });
    expect((await home.import([ofx(ROWS, { currency: 'NZD' })])).text).toContain('names its currency: NZD');
  });

  it('asks once for an account', async () => {
    const home = await homeIn('UTC');
    await home.import([csv(between(ROWS, '', '2026'))], 'Alex', '--currency GBP');
    expect((await home.import([csv(between(ROWS, '2026'))])).data).toMatchObject([{ currencies: ['GBP'], added: 4 }]);
  });
});

describe('a currency from the machine', () => {
  it("is named, and is corrected in place by setting the household's", async () => {
    const home = await homeIn('America/New_York');
    expect((await home.import([csv(ROWS)])).text).toContain("USD was assumed, from this machine's");
    await home.run('edit Ironworks --private');
    await home.run('edit Streamly --owner Sam');
    const [card] = await home.json('decisions', 'Sam');
    await home.run(`decide ${card.id} keep`, 'Sam');
    await home.settle();
    const [before, posts] = [await billsOf(home), home.chat.posts.length];

    await home.run('settings set currency GBP');
    expect(await billsOf(home)).toEqual(allIn(before, 'GBP'));
    expect((await home.import([csv(between(ROWS, '2025-12'))])).data).toMatchObject([{ added: 0 }]);
    await home.settle();
    expect(await billsOf(home)).toEqual(allIn(before, 'GBP'));
    expect(await home.json('list', 'Sam')).toMatchObject([{ vendor: 'Streamly', owner: 'Sam' }]);
    expect(await home.json('decisions', 'Sam')).toEqual([]);
    expect(home.chat.posts).toHaveLength(posts);
    expect(home.postsTo('channel').join()).not.toMatch(/cost [\d.,]+ USD/);
  });

  it('keeps an open card, and the figures in a currency without cents', async () => {
    const home = await homeIn('Europe/London');
    await home.import([csv(ROWS)]);
    const [{ id }] = await home.json('decisions');
    await home.run('settings set currency JPY');
    expect(await home.json('show Ironworks')).toMatchObject({ amountMinor: 38, currency: 'JPY' });
    expect(await home.json('decisions')).toMatchObject([{ id, findings: ['price_rise'] }]);
  });

  it('is corrected in lists and typed amounts, but never where the currency was named', async () => {
    const home = await homeIn('Europe/Paris');
    await home.import([LIST, ofx(ROWS, { currency: 'EUR' })]);
    await home.run('add Pool --amount 12 --every P1M');
    await home.run('add Sauna --amount 9 --currency EUR --every P1M');
    await home.run('settings set currency CHF');
    const moved = (await billsOf(home)).filter(({ currency }: any) => currency === 'CHF');
    expect(moved.map(({ vendor }: any) => vendor)).toEqual(['Fernflix', 'Pool']);
  });

  it("gives way to a file's language", async () => {
    const home = await homeIn('America/Chicago');
    const german = 'Buchungstag;Verwendungszweck;Betrag\n14.02.2026;Stadtwerke Lindau;-61,20';
    expect((await home.import([german])).data).toMatchObject([{ currencies: ['EUR'] }]);
  });
});

describe('a second import', () => {
  it('with --currency corrects the first, also its days that the second lacks', async () => {
    const home = await testHousehold();
    await home.import([csv(between(ROWS, '', '2025-11')), csv(between(ROWS, '2025-11'))]);
    await home.run('edit Ironworks --private');
    const before = await billsOf(home);
    const { text } = await home.import([csv(between(ROWS, '2026'))], 'Alex', '--currency GBP');
    expect(text).toContain('corrected from USD to GBP');
    expect(await billsOf(home)).toEqual(allIn(before, 'GBP'));
    expect((await home.json('show Ironworks')).charges).toHaveLength(6);
    expect(await billsOf(home, 'Sam')).toHaveLength(1);
  });

  it('corrects a list too', async () => {
    const home = await testHousehold();
    await home.import([LIST]);
    const [alder, fernflix] = await billsOf(home);
    await home.import([LIST], 'Alex', '--currency GBP');
    await home.import([LIST]);
    expect(await billsOf(home)).toEqual([alder, { ...fernflix, currency: 'GBP' }]);
  });

  it('in another currency brings back the bills of an undone one', async () => {
    const home = await testHousehold();
    const { data } = await home.import([csv(ROWS)]);
    const before = await billsOf(home);
    await home.run(`imports undo ${data[0].importId}`);
    await home.import([csv(ROWS)], 'Alex', '--currency GBP');
    expect(await billsOf(home)).toEqual(allIn(before, 'GBP'));
  });

  it("keeps each account's own currency, where two banks have one layout", async () => {
    const home = await testHousehold({ currency: 'GBP' });
    const abroad = monthly('HARBOUR STORAGE', '2025-09-03', '60.00');
    await home.import([csv(ROWS.slice(0, 8))], 'Alex', '--account Home');
    await home.import([csv(abroad.slice(0, 4))], 'Alex', '--account Abroad --currency CAD');
    const currenciesOf = async (file: string, name: string) =>
      (await home.import([file], 'Alex', `--account ${name}`)).data[0].currencies;
    expect(await currenciesOf(csv(ROWS.slice(6)), 'Home')).toEqual(['GBP']);
    expect(await currenciesOf(csv(abroad.slice(4)), 'Abroad')).toEqual(['CAD']);
    expect(await currenciesOf(csv(monthly('KIOSK', '2025-10-01', '2.00')), 'Third')).toEqual(['GBP']);
  });
});
