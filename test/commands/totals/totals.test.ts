import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { atHome, homeTotal } from '../../../src/bills/home-money.js';
import { ratesText, totalText } from '../../../src/cards/total-text.js';
import { testHousehold } from '../../support/household.js';
import { receipts, statement, trialEnding } from '../../support/vendor-mails.js';

const day = (time: string, rates: Record<string, string>) =>
  `<Cube time='${time}'>${Object.entries(rates)
    .map(([currency, rate]) => `<Cube currency='${currency}' rate='${rate}'/>`)
    .join('')}</Cube>`;

async function startEcb() {
  const days =
    day('2026-02-27', { USD: '1.25', GBP: '0.80', JPY: 'N/A' }) + day('2026-01-02', { USD: '1.00', GBP: '0.80' });
  const ecb = {
    asked: [] as string[],
    body: `<?xml version="1.0"?><gesmes:Envelope xmlns:gesmes="urn:gesmes"><gesmes:subject>Rates</gesmes:subject><Cube>${days}</Cube></gesmes:Envelope>`,
    url: '',
  };
  const server = createServer((request, response) => (ecb.asked.push(request.url!), response.end(ecb.body)));
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  ecb.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return ecb;
}

test('a total takes what the bank took, else the ECB once it is switched on, else a rough rate, and says which', async () => {
  const ecb = await startEcb();
  const home = await testHousehold({ currency: 'GBP', env: { ECB_API_URL: ecb.url } });
  await home.import([
    ...receipts('Streamly', '2026-02-10', 2, '10.00'),
    ...receipts('Boxly', '2026-02-12', 2, '20.00'),
  ]);
  await home.import([
    statement([
      ['2026-01-11', 'STREAMLY', '-8.10'],
      ['2026-02-11', 'STREAMLY', '-8.30'],
    ]),
  ]);
  await home.run('edit Streamly --category video');
  await home.run('edit Boxly --category storage');
  await home.settle();
  const rough = await home.run('totals');
  expect(rough.data).toMatchObject([
    { name: 'storage', monthlyMinor: 2000, homeMonthlyMinor: 1500, homeYearlyMinor: 18_000, rates: ['rough'] },
    { name: 'video', monthlyMinor: 1000, homeMonthlyMinor: 830, homeYearlyMinor: 9960, rates: ['bank'] },
  ]);
  expect(rough.text).toContain('about 23.30 GBP a month');
  expect(rough.text).toContain('USD at what the bank really took; USD at a rough built-in rate');
  expect(ecb.asked).toEqual([]);

  await home.run('settings set rates ecb');
  await home.settle();
  await home.settle();
  expect(ecb.asked).toEqual(['/stats/eurofxref/eurofxref-hist-90d.xml']);
  expect((await home.run('list')).text).toMatch(/about 21.10 GBP a month[^]*the ECB's rate of 27 Feb 2026/);
  // A charge is converted on its own day.
  expect(await home.json('totals --month January')).toMatchObject([
    { homeMonthlyMinor: 1600 },
    { homeMonthlyMinor: 810 },
  ]);

  ecb.body = '<html>Down for maintenance</html>';
  home.setClock('2026-03-02');
  expect(await home.settle()).toHaveLength(1);
  expect((await home.run('list')).text).toContain('about 21.10 GBP a month');
  await home.run('settings set rates off');
  expect((await home.run('list')).text).toContain('about 23.30 GBP a month');
});

test('a currency with no rate stays apart, and one currency is not turned into another that nobody chose', () => {
  const rates = { currency: 'USD', isHome: true, published: [] };
  const yen = { amountMinor: 1500, currency: 'JPY' };
  expect(atHome(yen, rates)).toEqual({ amountMinor: 1000, source: 'rough' });
  const total = homeTotal([yen, { amountMinor: 500, currency: 'GEL' }], rates);
  expect([totalText(total), ratesText(total)]).toEqual([
    'about 10.00 USD + 5.00 GEL',
    'I counted JPY at a rough built-in rate. I know no rate for GEL.',
  ]);
  const unchosen = homeTotal([yen], { ...rates, isHome: false });
  expect([totalText(unchosen), ratesText(unchosen)]).toEqual(['1,500 JPY', null]);
});

test("a month holds its charges and what is still due, a weekly bill each time, and nobody else's private bill", async () => {
  const home = await testHousehold();
  await home.import(receipts('Streamly', '2026-02-10', 2, '10.00'));
  await home.run('add Vegbox --amount 5 --every P1W --next 2026-03-01');
  await home.run('add Diary --amount 7 --every P1M --next 2026-03-04 --private', 'Sam');
  const totalOf = async (month: string, as?: string) =>
    (await home.json(`totals --by currency --month ${month}`, as))[0]?.homeMonthlyMinor;
  expect([
    await totalOf('2026-02'),
    await totalOf('this'),
    await totalOf('this', 'Sam'),
    await totalOf('2025-06'),
  ]).toEqual([1000, 3500, 4200, undefined]);
  expect((await home.json('brief')).spoken).toContain('1 bill is due in the next 7 days, for 10 US dollars.');
  await home.goTo('2026-03-20');
  expect((await home.run('totals --month March')).text).toContain(
    'The whole month: 25.00 USD. Still to come: 10.00 USD.',
  );
  await expect(home.run('totals --month soon')).rejects.toThrow('is not a month');
});

test('a trial that is being cancelled raises no total', async () => {
  const home = await testHousehold();
  await home.run('add Gym --amount 30 --every P1M --next 2026-03-09');
  await home.import([trialEnding('Boxly', '2026-02-28', '9.00', '2026-03-10')]);
  expect((await home.run('upcoming')).text).toContain('Due in this time: 39.00 USD');
  await home.run('edit Boxly --status cancelling');
  expect((await home.run('upcoming')).text).toMatch(
    /Due in this time: 30.00 USD[^]*All bills together: 30.00 USD a month/,
  );
  expect(await home.json('totals --by currency')).toMatchObject([{ monthlyMinor: 3000 }]);
  await home.run('edit Gym --status cancelling');
  expect(await home.json('totals --by currency')).toMatchObject([{ monthlyMinor: 3000 }]);
});

test('no list gives a next date that has passed', async () => {
  const home = await testHousehold();
  await home.run('add Passport --next 2026-03-03');
  await home.run('add Rent --amount 900 --every P1M --next 2026-03-02 --by-hand');
  home.setClock('2026-03-05');
  const { text } = await home.run('list');
  expect(text).toMatch(/Passport.*overdue by 2 days/);
  expect(text).toMatch(/Rent.*2 Apr 2026/);
  expect((await home.run('show Passport')).text).not.toContain('Next');
});

test("search finds a price as it is written, and the bank's words on accounts that the member may see", async () => {
  const home = await testHousehold({ currency: 'GBP' });
  const monthly = (words: string, amount: string) =>
    statement(['2025-12', '2026-01', '2026-02'].map((month) => [`${month}-05`, words, amount]));
  await home.import([monthly('NETFLIX.COM LOS GATOS', '-11.99')]);
  await home.import([monthly('SPOTIFY STOCKHOLM', '-1200.00')], 'Sam', '--private --account Own');
  await home.run('edit Spotify --shared', 'Sam');
  const found = async (text: string, as?: string) =>
    ((await home.send('search', { text }, as)).data as any[]).map(({ vendor }) => vendor);
  for (const text of ['£11.99', '11,99 GBP', 'netflix £11.99', 'los gatos'])
    expect(await found(text), text).toEqual(['Netflix']);
  expect([await found('€11.99'), await found('£1,200')]).toEqual([[], ['Spotify']]);
  expect([await found('stockholm'), await found('stockholm', 'Sam')]).toEqual([[], ['Spotify']]);

  await home.import([monthly('DEEZER ORLÉANS 5\\7', '-9.99')]);
  for (const text of ['orleans', 'Orléans', '5\\7']) expect(await found(text), text).toEqual(['Deezer']);
  const months = Array.from(
    { length: 9 },
    (_, at) => `2025-0${at + 1}-07,CITY WATER ${'KEY '.repeat(20)}${at === 8 ? 'LATE' : at},-30.00`,
  );
  await home.import([['Date,Description,Amount', ...months].join('\n')], 'Alex', '--account water');
  expect(await found('city late')).toEqual([expect.stringContaining('City Water')]);
  expect([await found('l_s'), await found('g%s'), await found('gatos\\')]).toEqual([[], [], []]);
});
