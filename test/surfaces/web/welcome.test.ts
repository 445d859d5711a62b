import { describe, expect, it } from 'vitest';
import { readLedger } from '../../../src/ledger/ledger.js';
import { testHousehold } from '../../support/household.js';
import { servePage } from './visitor.js';

const INGRID = { name: 'Ingrid', currency: 'nok', timezone: 'Europe/Oslo' };

async function emptyLedger(env = {}) {
  const home = await testHousehold({ members: [], currency: null, env });
  const site = await servePage(home);
  const names = async () => (await home.json('members')).map(({ name }: any) => name);
  return { home, site, browser: site.stranger(), names };
}

describe('the welcome', () => {
  it('names the first admin, chooses the settings and signs that browser in, once', async () => {
    const { home, site, browser, names } = await emptyLedger();
    expect((await browser.get('/upload')).headers.location).toBe('/');
    const welcome = await browser.get('/');
    expect((await browser.press(welcome, 'Start', INGRID)).text).toContain('Ingrid Sign out');
    expect((await readLedger(home.services)).household).toMatchObject({
      currency: 'NOK',
      currencyFrom: 'household',
      timezone: 'Europe/Oslo',
    });
    const late = site.stranger();
    expect((await late.get('/')).status).toBe(401);
    expect((await late.press(welcome, 'Start', { ...INGRID, name: 'Late' })).status).toBe(401);
    expect([late.cookie, await names()]).toEqual(['', ['Ingrid']]);
  });

  it('lets one of two racing browsers in, with its own answers', async () => {
    const { home, site, browser, names } = await emptyLedger();
    const welcome = await browser.get('/');
    const answers = [INGRID, { name: 'Tomas', currency: 'CZK', timezone: 'Europe/Prague' }];
    const pages = await Promise.all(answers.map((each) => site.stranger().press(welcome, 'Start', each)));
    expect(pages.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([200, 401]);
    const winner = answers[pages.findIndex(({ status }) => status === 200)]!;
    expect([await names(), (await home.json('settings')).timezone]).toEqual([[winner.name], winner.timezone]);
    expect(await home.db.token.count()).toBe(1);
  });

  it.each([
    [{ name: ' ' }, '"Your name" is empty'],
    [{ currency: 'crowns' }, 'is not a currency'],
    [{ timezone: 'Oslo' }, 'is not a time zone'],
  ])('refuses %j, stores nothing and asks again', async (slip, cause) => {
    const { browser, names } = await emptyLedger();
    const refused = await browser.press(await browser.get('/'), 'Start', { ...INGRID, ...slip });
    expect([refused.status, refused.text, await names()]).toEqual([422, expect.stringContaining(cause), ['Me']]);
    expect((await browser.press(refused, 'Start', INGRID)).status).toBe(200);
  });

  it("guesses the currency from the browser's time zone, and else its language", async () => {
    const { browser } = await emptyLedger();
    const guess = async (zone: string, language: string) =>
      (await browser.get(`/welcome/currency?zone=${zone}`, { 'accept-language': language })).text.trim();
    expect([await guess('Europe/London', 'en-US,en'), await guess('UTC', 'de-CH,de;q=0.9')]).toEqual(['GBP', 'CHF']);
    const { fields } = (await browser.get('/', { 'accept-language': 'pl-PL' })).formOf('Start');
    expect(fields['currency']).toBe('PLN');
  });

  it.each<[Record<string, string>, Record<string, string>, number]>([
    [{}, { origin: 'https://elsewhere.example' }, 403],
    [{}, { host: 'elsewhere.example' }, 403],
    [{ _token: '' }, {}, 403],
    [{}, { 'x-forwarded-for': '192.0.2.7' }, 401],
    [{}, { 'x-forwarded-proto': 'https' }, 401],
    [{}, { via: '1.1 proxy' }, 401],
  ])('is not taken with %j and the headers %j', async (fields, headers, status) => {
    const { browser, names } = await emptyLedger();
    const answer = await browser.press(await browser.get('/'), 'Start', { ...INGRID, ...fields }, headers);
    expect([answer.status, browser.cookie, await names()]).toEqual([status, '', ['Me']]);
  });

  it.each([{ HOST: '0.0.0.0' }, { RENEWALS_PUBLIC_URL: 'https://bills.home.example' }])(
    'is not offered with %j',
    async (env) => expect((await (await emptyLedger(env)).browser.get('/')).status).toBe(401),
  );

  it.each(['add Diary --next 2026-05-01', 'rules add cancel --trials', 'calendar', 'login', 'member add Ingrid'])(
    'is over after "%s"',
    async (line) => {
      const { home, browser } = await emptyLedger();
      await home.run(line);
      expect((await browser.get('/')).status).toBe(401);
    },
  );
});
