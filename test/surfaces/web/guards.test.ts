import { describe, expect, it } from 'vitest';
import { whyForeign } from '../../../src/platform/http/origin.js';
import { LIMITS, MAX_FORM_BYTES, MAX_UPLOAD_BYTES } from '../../../src/surfaces/web/limits.js';
import { localPath } from '../../../src/surfaces/web/paths.js';
import { pageRoutes } from '../../support/page-routes.js';
import { testHousehold } from '../../support/household.js';
import { servePage } from './visitor.js';

const ADD = JSON.stringify({ command: 'add', input: { vendor: 'Paperly', amount: '4.00' } });

async function signedIn() {
  const home = await testHousehold({ members: [] });
  const site = await servePage(home);
  return { home, site, me: await site.signIn() };
}

describe('Host and Origin', () => {
  const local = { host: '127.0.0.1', publicUrl: null };
  const proxied = { host: '0.0.0.0', publicUrl: 'https://bills.home.example' };

  it.each([
    [local, 'localhost:3000', undefined, true],
    [local, '[::1]:3000', 'http://[::1]:3000', true],
    [local, 'localhost:3000', 'http://localhost:4000', false],
    [local, 'localhost:3000', 'null', false],
    [local, 'localhost.evil.example', undefined, false],
    [local, 'evil.example@localhost', undefined, false],
    [local, '192.0.2.7:3000', undefined, false],
    [local, undefined, undefined, false],
    [proxied, 'Bills.Home.Example', 'https://bills.home.example', true],
    [proxied, '127.0.0.1:3000', 'https://bills.home.example', true],
    [proxied, '192.0.2.7:3000', 'http://192.0.2.7:3000', true],
    [proxied, 'bills.home.example', 'http://bills.home.example', false],
    [proxied, 'bills.home.example', 'https://other.home.example', false],
    [proxied, 'evil.example', 'https://evil.example', false],
  ])('%j with Host %s and Origin %s passes: %s', (place, host, origin, passes) => {
    expect(whyForeign(place, { host, origin }) === null).toBe(passes);
  });

  it('gives 403 on every route', async () => {
    const { home, me } = await signedIn();
    const routes = new Set(pageRoutes(home.services)[0]!.routes.map(({ method, path }) => `${method} ${path}`));
    expect(routes.size).toBeGreaterThan(20);
    for (const route of routes) {
      const [method = '', path = ''] = route.split(' ');
      for (const headers of [{ host: 'evil.example' }, { origin: 'https://evil.example' }] as Record<string, string>[])
        expect([path, (await me.send(method, path.replace(/:\w+/, 'x'), headers)).status]).toEqual([path, 403]);
    }
  });
});

describe('forms', () => {
  it('run only with the token of this page, and from its own origin', async () => {
    const { home, site, me } = await signedIn();
    const { formToken } = await me.get('/');
    expect((await me.post('/run', { _press: ADD })).status).toBe(403);
    expect((await me.post('/run', { _press: ADD, _token: 'wrong' })).status).toBe(403);
    expect((await me.post('/run', { _press: ADD, _token: formToken }, { origin: 'http://127.0.0.1:1' })).status).toBe(
      403,
    );
    expect((await me.get(`/run?_token=${formToken}&_press=${encodeURIComponent(ADD)}`)).status).toBe(405);
    expect(await home.json('list')).toEqual([]);

    expect((await me.post('/run', { _press: ADD, _token: formToken }, { origin: site.url })).status).toBe(200);
    expect(await home.json('list')).toMatchObject([{ vendor: 'Paperly' }]);
  });

  it("take no other session's token, and carry no authority", async () => {
    const site = await servePage(await testHousehold());
    const [alex, sam] = [await site.signIn('Alex'), await site.signIn('Sam')];
    const settings = await alex.get('/settings');
    expect((await sam.press(settings, 'Save')).status).toBe(403);
    const refused = await sam.press(settings, 'Save', { _token: (await sam.get('/')).formToken });
    expect([refused.status, refused.text]).toEqual([422, expect.stringContaining('Only an admin')]);
  });

  it.each([
    ['{', 'not one of the buttons'],
    ['{"command":"add","input":{"vendor":{}}}', 'not one of the buttons'],
    ['{"command":"import","input":{"path":["."]}}', 'not a command here'],
    ['{"command":"token create","input":{"scope":"approve"}}', 'not a command here'],
  ])('refuse the press %s', async (press, cause) => {
    const { me } = await signedIn();
    const page = await me.post('/run', { _press: press, _token: (await me.get('/')).formToken });
    expect([page.status, page.text]).toEqual([422, expect.stringContaining(cause)]);
  });

  it('return only to this site', () => {
    for (const path of [
      '//evil.example',
      '/\\evil.example',
      'https://evil.example',
      '/\t/evil.example',
      '/a\r\nb',
      null,
    ])
      expect(localPath(path)).toBe('/');
    expect(localPath('/bills?q=a+b%21&page=2')).toBe('/bills?q=a+b%21&page=2');
  });
});

describe('limits', () => {
  it('refuses a body that is too large', async () => {
    const { me } = await signedIn();
    const declared = (bytes: number) => ({ 'content-length': String(bytes) });
    expect((await me.send('POST', '/run', declared(MAX_FORM_BYTES + 1))).status).toBe(413);
    expect((await me.send('POST', '/upload', declared(MAX_UPLOAD_BYTES + 1))).status).toBe(413);
  });

  it('slows down guesses at a sign-in link, but not the member who holds one', async () => {
    const { site, me } = await signedIn();
    let tries = 0;
    while (tries < 1000 && (await me.post('/login', { token: `guess${tries}` })).status === 401) tries += 1;
    expect(tries).toBeGreaterThanOrEqual(LIMITS.signInForm.requestsPerMinute - 1);
    expect(tries).toBeLessThan(1000);
    for (let round = 0; round < 3; round += 1) expect((await (await site.signIn()).get('/')).status).toBe(200);
  });
});
