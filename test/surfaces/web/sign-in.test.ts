import { describe, expect, it } from 'vitest';
import { PAGES } from '../../../src/surfaces/web/pages/show-page.js';
import { testHousehold } from '../../support/household.js';
import { withPriceRise } from '../../support/situations.js';
import { servePage } from './visitor.js';

describe('signing in', () => {
  it('is needed for every page and form', async () => {
    const stranger = (await servePage(await testHousehold())).stranger();
    for (const path of Object.keys(PAGES)) {
      const { status, text } = await stranger.get(path.replace(':id', 'x'));
      expect([path, status, text]).toEqual([path, 401, expect.stringContaining('renewals login')]);
    }
    for (const path of ['/run', '/upload', '/upload/answer', '/logout'])
      expect([path, (await stranger.post(path, {})).status]).toEqual([path, 401]);
  });

  it('is needed with one member too, so another user of the machine cannot send mail as them', async () => {
    const { home } = await withPriceRise({ members: ['Alex'] });
    const site = await servePage(home);
    const other = site.stranger();
    const { status, formToken, text } = await other.get('/upload');
    expect([status, formToken, text]).toEqual([401, '', expect.stringContaining('node dist/main.js login')]);
    const _press = JSON.stringify({ command: 'cancel', input: { bill: 'Streamly', to: 'pal@elsewhere.example' } });
    const { formToken: _token } = await (await site.signIn()).get('/upload');
    expect((await other.post('/run', { _token, _press })).status).toBe(401);
    await home.settle();
    expect(await home.sentBy('Alex')).toEqual([]);
  });

  it('lasts for as long as it is in use, in the ledger and in the browser', async () => {
    const home = await testHousehold({ today: '2026-03-01' });
    const alex = await (await servePage(home)).signIn();
    for (const day of ['2026-03-14', '2026-03-27', '2026-04-09']) {
      home.setClock(day);
      const { status, headers } = await alex.get('/bills');
      expect([status, headers['set-cookie']?.[0]]).toEqual([200, expect.stringContaining('Max-Age=1209600')]);
    }
    home.setClock('2026-04-24');
    expect((await alex.get('/')).status).toBe(401);
  });

  it('ends for one of two members who leaves on the page', async () => {
    const home = await testHousehold();
    await home.run('add Diary --amount 3 --every P1M --next 2026-03-20 --private');
    const sam = await (await servePage(home)).signIn('Sam');
    const asked = await sam.press(await sam.get('/commands/member%20remove'), 'Go ahead', { member: 'Sam' });
    expect((await sam.press(asked, 'Leave')).status).toBe(401);
    expect((await sam.get('/bills')).status).toBe(401);
  });

  it('stays with "Me", who is asked who they are when they add somebody', async () => {
    const home = await testHousehold({ members: [] });
    await home.run('add Diary --amount 3 --every P1M --next 2026-03-20 --private');
    const me = await (await servePage(home)).signIn();
    const asked = await me.press(await me.get('/commands/member%20add'), 'Go ahead', { name: 'Noor', slack: 'UNOOR' });
    expect(asked.text).toContain('Who are you?');
    expect(await home.json('members')).toMatchObject([{ name: 'Me', slack: null }]);
    await me.press(asked, 'Go on', { iAm: 'Ravi' });
    expect((await me.get('/settings')).text).toContain('You are signed in as Ravi');
    expect(await home.json('members')).toMatchObject([
      { name: 'Ravi', slack: null, admin: true, bills: 1 },
      { name: 'Noor', slack: 'UNOOR', admin: false },
    ]);
    expect(await home.json('list', 'Noor')).toEqual([]);
  });

  it('takes a link once, however often it was previewed, even from two browsers at a time', async () => {
    const site = await servePage(await testHousehold());
    const path = await site.loginPath('Sam');
    const previewer = site.stranger();
    await previewer.send('HEAD', path);
    const offer = await previewer.get(path);
    expect(previewer.cookie).toBe('');

    const pages = await Promise.all(
      [site.stranger(), site.stranger()].map((each) => each.press(offer, 'Sign in as Sam')),
    );
    expect(pages.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([200, 401]);
    expect((await previewer.get(path)).text).toContain('expired or was already used');
  });

  it('ends a link after 15 minutes and a session after 14 days without use', async () => {
    const home = await testHousehold({ today: '2026-03-01' });
    const site = await servePage(home);
    const [alex, tablet] = [await site.signIn('Alex'), await site.signIn('Alex')];
    const path = await site.loginPath('Sam');
    home.setClock('2026-03-01T12:14:00Z');
    const offer = await site.stranger().get(path);
    home.setClock('2026-03-01T12:16:00Z');
    expect((await site.stranger().press(offer, 'Sign in as Sam')).status).toBe(401);
    home.setClock('2026-03-15T11:59:00Z');
    expect((await alex.get('/')).status).toBe(200);
    home.setClock('2026-03-15T12:01:00Z');
    expect((await tablet.get('/')).status).toBe(401);
  });

  it('takes no token that was made for something else', async () => {
    const home = await testHousehold();
    const site = await servePage(home);
    const { token } = await home.json('token create --scope approve');
    const link = new URL((await home.json('login')).url).searchParams.get('token');
    expect((await site.stranger().post('/login', { token })).status).toBe(401);
    for (const secret of [token, link]) {
      expect((await site.stranger().get('/', { cookie: `renewals=${secret}` })).status).toBe(401);
      expect((await site.stranger().get(`/feed/${secret}.ics`)).status).toBe(404);
    }
  });

  it('keeps the cookie from scripts, and behind https from plain connections', async () => {
    const site = await servePage(await testHousehold({ env: { RENEWALS_PUBLIC_URL: 'https://bills.home.example' } }));
    const alex = site.stranger();
    const { headers } = await alex.send('POST', '/login', {}, (await site.loginPath()).split('?')[1]);
    expect(headers['set-cookie']?.[0]).toMatch(/^__Host-renewals=rnw_.*; Path=\/; HttpOnly; Secure; SameSite=Lax$/);
    expect((await alex.get('/', { host: 'bills.home.example' })).status).toBe(200);
  });

  it('ends with signing out, signing out everywhere, or leaving the household', async () => {
    const home = await testHousehold();
    const site = await servePage(home);
    const [phone, tablet, laptop, sam] = [
      await site.signIn(),
      await site.signIn(),
      await site.signIn(),
      await site.signIn('Sam'),
    ];
    const { cookie } = phone;
    await phone.press(await phone.get('/'), 'Sign out');
    expect((await site.stranger().get('/', { cookie })).status).toBe(401);

    await tablet.press(await tablet.get('/settings'), 'Sign out everywhere');
    expect([(await laptop.get('/')).status, (await sam.get('/')).status]).toEqual([401, 200]);

    await home.run('member add Robin');
    await home.run('member remove Sam');
    expect((await sam.get('/')).status).toBe(401);
  });
});
