import { describe, expect, it } from 'vitest';
import { commandsOpenTo } from '../../../src/surfaces/web/forms/command-form.js';
import { commandPath } from '../../../src/surfaces/web/paths.js';
import { testHousehold } from '../../support/household.js';
import { withPriceRise } from '../../support/situations.js';
import { servePage } from './visitor.js';

describe('buttons and forms, with no JavaScript', () => {
  it("route another member's press to the owner, whose press sends one mail", async () => {
    const { home } = await withPriceRise();
    const site = await servePage(home);
    const [alex, sam] = [await site.signIn('Alex'), await site.signIn('Sam')];
    expect((await sam.press(await sam.get('/'), 'Cancel')).text).toContain('Passed to Alex');
    const inbox = await alex.get('/');
    expect(inbox.text).toContain('Sam suggests cancelling');
    expect((await alex.press(inbox, 'Confirm')).text).toContain('Nothing needs deciding');
    expect((await alex.press(inbox, 'Confirm')).text).toContain('Already decided');
    await home.settle();
    expect(await home.sentBy('Alex')).toHaveLength(1);
  });

  it('preview, edit and send a mail', async () => {
    const { home } = await withPriceRise({ members: ['Alex'] });
    const me = await (await servePage(home)).signIn();
    const preview = await me.press(await me.press(await me.get('/'), 'More'), 'Preview the mail');
    await me.press(await me.press(preview, 'Edit'), 'Send', { message: 'Please cancel.\r\nThank you.' });
    expect(await home.db.action.findMany()).toMatchObject([{ request: 'cancel', body: 'Please cancel.\nThank you.' }]);
  });

  it('offer a plain member only what they may do in Settings, which they read in words', async () => {
    const site = await servePage(await testHousehold());
    const { text } = await (await site.signIn('Sam')).get('/settings');
    expect(text).toContain('Mail to vendors Send it');
    expect(text).not.toMatch(/Add a member|Make an admin|Remove/);
    expect((await (await site.signIn('Alex')).get('/settings')).text).toContain('Add a member');
  });

  it('say on the last day, and only then, that Later misses it', async () => {
    const { home } = await withPriceRise({ members: ['Alex'] });
    const site = await servePage(home);
    await home.goTo('2026-03-23');
    expect((await (await site.signIn()).get('/')).text).toContain('Later: ask on 24 Mar 2026');
    await home.goTo('2026-03-24');
    expect((await (await site.signIn()).get('/')).text).toContain('Later: miss the last day');
  });

  it("head a card's own page with its point, and put the cost below", async () => {
    const { home } = await withPriceRise({ members: ['Alex'], mail: { from: 'Streamly <no-reply@streamly.example>' } });
    const me = await (await servePage(home)).signIn();
    const { html } = await me.press(await me.get('/'), 'Cancel: show me how');
    expect(html).toContain('<h1>The cancellation at Streamly needs you</h1><p class="lead">215.88 USD a year · act by');
  });

  it('offer Always to the owner alone', async () => {
    const { home, card } = await withPriceRise();
    expect((await home.press(card, 'More', 'Alex')).text).toContain('Always');
    expect((await home.press(card, 'More', 'Sam')).text).not.toContain('Always');
  });

  it('let a plain member add an address or leave, and name nobody else', async () => {
    const home = await testHousehold();
    const sam = await (await servePage(home)).signIn('Sam');
    const form = await sam.get(commandPath('member add'));
    expect(form.text).not.toMatch(/Name|Admin/);
    await sam.press(form, 'Go ahead', { email: 'sam@work.example' });
    expect((await home.run('members')).text).toContain('sam@work.example');
    const leaving = await sam.get(commandPath('member remove'));
    expect(leaving.formOf('Go ahead').fields).not.toHaveProperty('member');
    expect((await sam.press(leaving, 'Go ahead')).status).toBe(200);
  });

  it('put a card off, and find it again', async () => {
    const { home } = await withPriceRise({ members: ['Alex'] });
    const me = await (await servePage(home)).signIn();
    const inbox = await me.press(await me.get('/'), 'Later');
    expect(inbox.text).toContain('Put off Streamly back on 21 Mar 2026');
    const link = inbox.all('a').find(({ attribs }) => attribs['href']?.startsWith('/?bill='));
    await me.press(await me.get(link!.attribs['href']!), 'Keep');
    expect(await home.db.decision.findMany()).toMatchObject([{ state: 'decided', choice: 'keep' }]);
  });

  it('add a bill, keeping what was typed beside a refusal, then find and edit it', async () => {
    const home = await testHousehold({ members: [] });
    const me = await (await servePage(home)).signIn();
    const form = await me.press(await me.get('/bills'), 'Add a bill');
    const typed = { vendor: 'Café Club', amount: '12,50 EUR', every: 'x'.repeat(201), private: 'true' };
    const refused = await me.press(form, 'Add', typed);
    expect([refused.status, refused.text]).toEqual([422, expect.stringContaining('"Every" is longer than 200')]);

    const bill = await me.press(refused, 'Add', { every: 'monthly' });
    expect(bill.text).toMatch(/Added Café Club .*12\.50 EUR a month .*active, private/);
    expect((await me.get('/bills?q=cafe')).text).toContain('Café Club private');
    expect((await me.get('/bills?q=zzz')).text).not.toContain('Café Club');

    await me.press(await me.press(bill, 'Edit'), 'Save', { amount: '14', private: '' });
    expect(await home.json('list')).toMatchObject([{ amountMinor: 1400, currency: 'EUR', private: false }]);
  });

  it('change several settings with one Save, all or none, and no others', async () => {
    const home = await testHousehold({ members: [] });
    const me = await (await servePage(home)).signIn();
    await home.run('settings set quiet-hours 22-7');
    const page = await me.get('/settings');
    await home.run('settings set tolerance 8');
    const typed = { currency: 'chf', timezone: 'Europe/Zürich', mode: 'advise', quietHours: '' };
    const refused = await me.press(page, 'Save', typed);
    expect([refused.status, (await home.json('settings')).currency]).toEqual([422, 'USD']);
    await me.press(refused, 'Save', { timezone: 'Europe/Zurich' });
    expect(await home.json('settings')).toMatchObject({
      currency: 'CHF',
      timezone: 'Europe/Zurich',
      mode: 'advise',
      'quiet-hours': null,
      tolerance: 8,
    });
  });

  it('are drawn for every command, and a box left alone changes nothing', async () => {
    const home = await testHousehold({ members: [] });
    const { id } = await home.json('add Rent --amount 900 --every P1M --next 2026-04-01 --by-hand --private');
    const me = await (await servePage(home)).signIn();
    for (const { name } of commandsOpenTo({ member: await home.member(), services: home.services }))
      expect((await me.get(commandPath(name))).formOf('Go ahead').action).toBe('/run');
    const bill = await me.press(await me.get(commandPath('edit', { bill: id })), 'Go ahead', { amount: '950' });
    expect(bill.text).toMatch(/950\.00 USD a month .*private, paid by hand/);
  });
});
