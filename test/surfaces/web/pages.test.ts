import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { plainCard, text } from '../../../src/cards/blocks.js';
import { writeLedger } from '../../../src/ledger/ledger.js';
import { tell } from '../../../src/outbox/messages.js';
import { SECTIONS } from '../../../src/surfaces/web/paths.js';
import { testHousehold, type TestHousehold } from '../../support/household.js';
import { withPriceRise } from '../../support/situations.js';
import { receipts, statement } from '../../support/vendor-mails.js';
import { servePage } from './visitor.js';

const pagesOf = (billId: string) => [
  ...Object.keys(SECTIONS),
  '/bills?show=all',
  '/bills?q=15.49',
  '/commands',
  `/bills/${billId}`,
  `/?bill=${billId}`,
  `/commands/merge?bill=${billId}`,
];

const billId = async (home: TestHousehold): Promise<string> => (await home.json('list'))[0].id;

describe('every page', () => {
  it('only reads, has a strict policy, and needs nothing inline or from elsewhere', async () => {
    const { home } = await withPriceRise();
    const alex = await (await servePage(home)).signIn();
    const paths = pagesOf(await billId(home));
    const write = vi.spyOn(home.services.database, 'write').mockRejectedValue(new Error('A page wrote to the ledger.'));
    onTestFinished(() => write.mockRestore());
    for (const path of paths) {
      const { status, headers, html, all } = await alex.get(path);
      expect([path, status]).toEqual([path, 200]);
      expect(headers['content-security-policy']).toMatch(/^default-src 'none'(; [a-z-]+ '(self|none)')+$/);
      expect(headers['content-security-policy']).toContain("frame-ancestors 'none'");
      expect(headers['cache-control']).toBe('no-store');
      expect(html).not.toMatch(/<style|\s(style|on[a-z]+)="/);
      for (const { attribs } of [...all('script'), ...all('link')])
        expect(attribs['src'] ?? attribs['href']).toMatch(/^\/assets\/\w+\.(js|css|svg)$/);
    }
  });

  it('shows a private bill to its owner alone', async () => {
    const { home } = await withPriceRise({ isPrivate: true });
    await home.run('member promote Sam');
    await home.run('rules add keep --vendor Streamly --ceiling 16');
    const site = await servePage(home);
    const [alex, sam] = [await site.signIn('Alex'), await site.signIn('Sam')];
    const id = await billId(home);
    for (const path of pagesOf(id))
      expect((await sam.get(path)).html, path).not.toMatch(/streamly|17\.99|46\.47|class="count"/i);
    expect((await sam.get(`/bills/${id}`)).status).toBe(404);
    for (const path of ['/', '/brief', '/bills', '/calendar', '/rules', `/bills/${id}`])
      expect((await alex.get(path)).text, path).toContain('Streamly');
    expect((await alex.get('/spending')).text).toContain('46.47 USD');

    const { action, fields } = (await alex.get(`/bills/${id}`)).formOf('Edit');
    const { headers } = await alex.send('POST', action, {}, new URLSearchParams(fields).toString());
    expect([(await alex.get(headers.location!)).status, (await sam.get(headers.location!)).status]).toEqual([200, 404]);
  });

  it('shows what a mail says only as text', async () => {
    const home = await testHousehold({ members: [] });
    const markup = '<img src=x onerror=alert(1)>';
    await home.import(receipts('Streamly', '2026-02-25', 3, '15.49', { subject: `Your receipt ${markup}` }));
    const id = await billId(home);
    await home.send('edit', { bill: id, vendor: `"></title>${markup}`, category: markup });
    const card = { title: markup, blocks: [text({ link: 'javascript:alert(1)', label: 'Cancel here' })] };
    await writeLedger(home.services, (writing) => tell(writing, { key: 'test', to: null, card }));

    const me = await (await servePage(home)).signIn();
    for (const path of [...pagesOf(id), `/bills?q=${encodeURIComponent(`">${markup}`)}`]) {
      const { all } = await me.get(path);
      expect(all('img'), path).toEqual([]);
      expect(
        all('a').filter(({ attribs }) => !/^[/#]/.test(attribs['href'] ?? '')),
        path,
      ).toEqual([]);
    }
    expect((await me.get(`/bills/${id}`)).text).toContain(`Your receipt ${markup}`);
  });

  it('stands odd addresses', async () => {
    const me = await (await servePage(await testHousehold({ members: [] }))).signIn();
    const odd = [
      '/?page=-4',
      '/bills?page=1e99&q=%00%ff',
      '/calendar?month=9999-99',
      '/calendar?month=2099-12',
      '/spending?month=0000-01',
    ];
    for (const path of [...odd, '/?reply=gone', '/upload/result'])
      expect([path, (await me.get(path)).status]).toEqual([path, 200]);
    for (const path of ['/bills/%', '/commands/import', '/replies/gone', '/assets/../routes.js', '/?bill=nobody'])
      expect([path, (await me.get(path)).status]).toEqual([path, 404]);
  });
});

describe('the inbox', () => {
  it('welcomes a new household with somewhere to drop files and how to connect', async () => {
    const home = await testHousehold({ members: [], env: { GOOGLE_CLIENT_ID: '', GOOGLE_CLIENT_SECRET: '' } });
    const { text: shown } = await (await (await servePage(home)).signIn()).get('/');
    for (const words of ['Drop mail', 'Mail address', 'Set up Slack or Teams']) expect(shown).toContain(words);
  });

  it("shows the channel's and the member's own recent notices", async () => {
    const home = await testHousehold({ today: '2026-03-01' });
    const sam = (await home.member('Sam')).id;
    await writeLedger(home.services, async (writing) => {
      await tell(writing, { key: 'a', to: null, card: plainCard('For everybody') });
      await tell(writing, { key: 'b', to: sam, card: plainCard('For Sam alone') });
    });
    const site = await servePage(home);
    const noticesOf = async (name: string) =>
      (await (await site.signIn(name)).get('/')).text.match(/For (everybody|Sam alone)/g);
    expect(await noticesOf('Alex')).toEqual(['For everybody']);
    expect(await noticesOf('Sam')).toHaveLength(2);
    home.setClock('2026-04-05');
    expect(await noticesOf('Sam')).toBeNull();
  });
});

describe('figures', () => {
  it('sums spending by month, category and share, in the home currency', async () => {
    const home = await testHousehold({ today: '2026-03-01' });
    await home.import(receipts('Streamly', '2026-02-25', 3, '10.00'));
    const rows = ['2025-11-04', '2025-12-04', '2026-01-04', '2026-02-04'].map((date): [string, string, string] => [
      date,
      'IRONWORKS GYM',
      '-20.00',
    ]);
    await home.import([statement(rows)], 'Sam', '--currency EUR');
    await home.run('edit Streamly --category video');
    await home.run('split Streamly Alex=2 Sam=1');
    const { text: shown } = await (await (await servePage(home)).signIn()).get('/spending');
    for (const words of [
      'About 118.88 USD in twelve months',
      'Video 30.00 USD',
      'Sam about 98.88 USD Alex 20.00 USD',
      'That is 80.00 EUR + 30.00 USD in all. I counted EUR at a rough built-in rate.',
    ])
      expect(shown).toContain(words);
  });

  it('puts each payment and deadline on its day of the calendar', async () => {
    const home = await testHousehold({ today: '2026-03-01', members: [] });
    await home.run('add Veg Box --amount 20 --every P2W --next 2026-03-05');
    await home.run('add Rent --amount "900 EUR" --every P1M --next 2026-03-31');
    await home.run('add Cover --amount 400 --every P1Y --next 2026-07-15 --notice P3M');
    const { text: april } = await (await (await servePage(home)).signIn()).get('/calendar?month=2026-04');
    for (const words of [
      '900.00 EUR + 60.00 USD',
      'Thu 2 Veg Box',
      'Tue 14 Last day to cancel Cover',
      'Thu 30 Veg Box 20.00 USD Rent',
    ])
      expect(april).toContain(words);
  });
});
