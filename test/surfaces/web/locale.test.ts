import { expect, test } from 'vitest';
import { localCard } from '../../../src/cards/local-card.js';
import { answerText } from '../../../src/commands/from-chat.js';
import { inLocale, localeOf } from '../../../src/values/locale.js';
import { testHousehold } from '../../support/household.js';
import { textOf } from '../../support/recording-chat.js';
import { receipts } from '../../support/vendor-mails.js';
import { servePage } from './visitor.js';

const spaced = (text: string) => text.replace(/[\u00a0\u202f]/g, ' ');

test.each([
  ['en-US', '$1,299.50, -€3.00 and ¥1,500 on Mar 3, 2027'],
  ['en-GB', 'US$1,299.50, -€3.00 and JP¥1,500 on 3 Mar 2027'],
  ['de-DE', '1.299,50 $, -3,00 € and 1.500 ¥ on 03.03.2027'],
])('%s has its own money and dates', (locale, expected) => {
  expect(spaced(inLocale('1,299.50 USD, -3.00 EUR and 1,500 JPY on 3 Mar 2027', locale))).toBe(expected);
});

test('what only looks like money or a date, and what is quoted, stays as it is', () => {
  const others = '100 USD, 12.00 VPN, A12.00 USD, 31 Feb 2027';
  expect(inLocale(others, 'de-DE')).toBe(others);
  const card = { title: '', blocks: [{ type: 'quote' as const, text: 'I offer 9.00 USD.' }] };
  expect(localCard(card, 'de-DE')).toEqual(card);
  expect(['de_at.UTF-8', 'fr-CH,fr;q=0.9', 'zz-ZZ', 'German', '*'].map(localeOf)).toEqual([
    'de-AT',
    'fr-CH',
    null,
    null,
    null,
  ]);
});

test("the browser's locale at the welcome holds for the page, replies and cards, and never for JSON", async () => {
  const home = await testHousehold({ members: [] });
  const browser = (await servePage(home)).stranger();
  const answers = { name: 'Alex', currency: 'EUR', timezone: 'UTC' };
  await browser.press(await browser.get('/'), 'Start', answers, { 'accept-language': 'de-DE,de;q=0.9' });
  await home.run('member add Alex --slack UALEX');
  await home.import(receipts('Streamly', '2026-03-01', 1, '1,015.49'));
  await home.settle();
  const reply = await answerText(home.services, { surface: 'slack', id: 'UALEX' }, 'brief');
  for (const text of [(await browser.get('/bills')).text, home.postsTo('channel').join()])
    expect(spaced(text)).toMatch(/1\.015,49 \$ a month[^]*0\d\.0\d\.2026/);
  expect(spaced(textOf(reply.card))).toContain('12.185,88 $ a year');
  expect(reply.data).toMatchObject({ spoken: expect.stringContaining('12,185.88 US dollars') });
  await expect(home.run('settings set locale Klingon')).rejects.toThrow('is not a locale');
  await home.run('settings set locale off');
  expect((await browser.get('/bills')).text).toContain('1,015.49 USD');
});
