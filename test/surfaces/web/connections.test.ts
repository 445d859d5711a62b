import { expect, onTestFinished, test } from 'vitest';
import { examineConnections } from '../../../src/app/doctor/connections.js';
import { readLedger } from '../../../src/ledger/ledger.js';
import { testHousehold } from '../../support/household.js';
import { buttonsOf } from '../../support/recording-chat.js';
import { startSimplefin } from '../../support/simplefin.js';
import { withPriceRise } from '../../support/situations.js';
import { servePage, type Shown } from './visitor.js';

const labels = (page: Shown) => page.all('button').map(({ attribs }) => attribs['aria-label'] ?? '');

test("the page, connections, doctor and the owner's message say the same, and only the owner is offered Reconnect", async () => {
  const { home } = await withPriceRise();
  const site = await servePage(home);
  const [alex, sam] = [await site.signIn(), await site.signIn('Sam')];
  expect((await alex.get('/connections')).text).toContain('alex@home.example Working');
  home.google.faults.inject('history', 403, Infinity);
  for (const trouble of [() => home.tick(), () => (home.google.revoke('alex@home.example'), home.tick())]) {
    await home.tick();
    home.setClock(new Date(home.services.clock().getTime() + 7_200_000).toISOString());
    await trouble();
    const [{ problem, remedy, workedAt }] = await home.json('connections');
    const found = await examineConnections(home.services, await readLedger(home.services), await home.member());
    const places = [(await alex.get('/connections')).text, JSON.stringify(found), home.postsTo('Alex').at(-1)];
    for (const words of [
      problem.replace('Syncing fails: ', ''),
      remedy.split(' Its owner')[0],
      `It last worked on 1 Mar 2026 at ${workedAt.slice(11, 16)}`,
    ])
      for (const place of places) expect(place!.replaceAll('\\"', '"')).toContain(words);
    home.google.faults.clear();
  }
  expect((await alex.get('/')).text).toContain('A mailbox is not being read');

  const theirs = await sam.get('/connections');
  expect(theirs.text).toContain('Only Alex can.');
  expect(theirs.html).not.toMatch(/>Reconnect<|Disconnect|action="\/setup|renewals setup/);
  expect(buttonsOf((await home.run('connections', 'Sam', 'slack')).card)).toEqual([]);
  const own = await alex.get('/connections');
  expect(labels(own)).toContain('Reconnect: alex@home.example');
  const offer = await alex.press(own, 'Reconnect');
  const link = offer.all('a').find(({ attribs }) => attribs['href']!.startsWith(home.google.url))!.attribs['href']!;
  const address = await home.google.consent(link, 'alex@home.example');
  expect((await alex.press(offer, 'Connect', { address })).text).toContain('alex@home.example Working');
});

test('a mailbox is disconnected, and later forgotten', async () => {
  const { home } = await withPriceRise();
  const alex = await (await servePage(home)).signIn();
  const page = await alex.press(await alex.get('/connections'), 'Disconnect alex@');
  expect([page.text, (await home.json('list')).length]).toEqual([
    expect.stringContaining('alex@home.example Disconnected'),
    1,
  ]);
  expect(page.text).not.toContain('--forget');
  await alex.press(page, 'Forget alex@');
  expect([await home.json('list'), await home.json('mailboxes')]).toEqual([[], []]);
});

test('a plain member connects a private bank feed, which no admin sees, and forgets it', async () => {
  const home = await testHousehold({ env: { RENEWALS_LOCAL_HOSTS: '127.0.0.1' } });
  const bank = await startSimplefin(home.services.clock);
  onTestFinished(() => bank.close());
  bank.accounts[0]!.lines.push(['2026-02-25', 'STREAMLY', '-15.49']);
  const site = await servePage(home);
  const sam = await site.signIn('Sam');
  const form = await sam.press(await sam.get('/commands/connect%20bank?from=/connections'), 'Go ahead', {
    private: 'true',
  });
  const refused = await sam.press(form, 'Connect', { token: 'no-token-at-all' });
  expect([refused.status, refused.html.includes('no-token-at-all')]).toEqual([422, false]);
  await sam.press(refused, 'Connect', { token: bank.newToken() });
  await home.settle();
  const page = await sam.get('/connections');
  expect([page.text, await home.db.statementRow.count()]).toEqual([
    expect.stringMatching(/private bank at \S+ Working/),
    1,
  ]);
  expect((await (await site.signIn()).get('/connections')).text).not.toContain('private bank');
  await sam.press(page, "Disconnect Sam's", { forget: 'true' });
  expect([await home.db.connection.count(), await home.db.statementRow.count()]).toEqual([0, 0]);
});

test('an address leads on to what its provider needs, and never to a command', async () => {
  const home = await testHousehold();
  const sam = await (await servePage(home)).signIn('Sam');
  const start = await sam.get('/');
  const unknown = await sam.press(start, 'Go on', { address: 'sam@home.example', private: 'true' });
  expect(unknown.text).toMatch(/were not found.*IMAP server.*SMTP server/);
  const local = await sam.press(unknown, 'Go on', { imap: 'imap://127.0.0.1:1' });
  expect([local.status, local.text]).toEqual([422, expect.stringContaining('RENEWALS_LOCAL_HOSTS')]);
  home.services.config.localHosts = ['127.0.0.1'];
  const password = await sam.press(local, 'Go on');
  expect(JSON.parse(password.formOf('Connect').fields['_form']!).press.input).toMatchObject({ private: true });

  const outlook = await sam.press(start, 'Go on', { address: 'sam@hotmail.com' });
  expect(outlook.text).toContain('An admin must first set up Microsoft sign-in');
  expect((await sam.get('/commands')).text).not.toContain('connect outlook');
  for (const { text } of [unknown, password, outlook]) expect(text).not.toMatch(/ --\w|renewals setup|"connect /);
});
