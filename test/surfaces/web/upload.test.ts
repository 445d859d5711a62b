import { existsSync, readdirSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { MAX_UPLOAD_FILES } from '../../../src/surfaces/web/limits.js';
import { testHousehold } from '../../support/household.js';
import { buildMbox } from '../../support/mail-builder.js';
import { receipt, receipts, statement } from '../../support/vendor-mails.js';
import { servePage } from './visitor.js';

const MULTIPART = { 'content-type': 'multipart/form-data; boundary=b' };
const part = (disposition: string, body: string) =>
  `--b\r\ncontent-disposition: form-data; ${disposition}\r\n\r\n${body}`;

async function openPage() {
  const home = await testHousehold({ members: [] });
  const site = await servePage(home);
  const scratch = join(home.services.config.dataDir, 'tmp');
  const me = await site.signIn();
  const tokenPart = part('name="_token"', `${(await me.get('/')).formToken}\r\n`);
  return { home, site, me, tokenPart, leftOver: () => readdirSync(scratch, { recursive: true }) };
}

describe('an upload', () => {
  it('imports mail and an mbox, goes on past a bad file, and leaves no file behind', async () => {
    const { home, me, leftOver } = await openPage();
    const { text } = await me.upload([
      ['../../Quittung für März.eml', receipt('Paperly', '2026-02-20', '4.00')],
      ['all.mbox', buildMbox(receipts('Streamly', '2026-02-25', 3, '15.49'))],
      ['leer ü.csv', ''],
    ]);
    expect(text).toMatch(/Imported 2 files.*leer ü\.csv was refused\. The file is empty/);
    expect(await home.json('list')).toMatchObject([{ vendor: 'Paperly' }, { vendor: 'Streamly' }]);
    expect(leftOver()).toEqual([]);

    await me.press(await me.get('/upload'), 'Undo');
    expect(await home.json('list')).toEqual([]);
  });

  it('asks for the flag that a statement needs, and reads it again with the answer', async () => {
    const { home, me, leftOver } = await openPage();
    const question = await me.upload([['bank.csv', statement([['01/02/2026', 'IRONWORKS GYM', '-38.00']])]]);
    expect(Object.keys(question.formOf('Import with this answer').fields)).toEqual(['_token', '_from', 'dateOrder']);
    expect((await me.press(question, 'Import with this answer', { dateOrder: 'ymd' })).status).toBe(422);

    await me.afterReading(await me.press(question, 'Import with this answer', { dateOrder: 'dmy' }));
    expect(await home.db.statementRow.findMany()).toMatchObject([{ date: '2026-02-01' }]);
    expect(leftOver()).toEqual([]);
    expect((await me.press(question, 'Import with this answer', { dateOrder: 'mdy' })).text).toContain(
      'no longer kept',
    );
  });

  it('shows how a statement was read, reads it again another way, and remembers that', async () => {
    const { home, me, leftOver } = await openPage();
    const file = (day: number): [string, string] => [
      'bank.csv',
      `Date,Description,Shop,Amount,Billed\n${day}/02/2026,Card payment,<b>Ironworks Gym,-41.00,38.00\n`,
    ];
    const result = await me.upload([file(13)]);
    expect(result.text).toMatch(/How bank\.csv was read.*13 Feb 2026.*Card payment.*41\.00 USD.*3\. Shop/);
    expect(result.formOf('Read it this way').fields).toMatchObject({
      dateColumn: '1',
      descriptionColumn: '2',
      amountColumn: '4',
      dateOrder: 'dmy',
      charges: 'negative',
      currency: 'USD',
    });
    expect(leftOver()).toEqual([]);

    const refused = await me.press(result, 'Read it this way', { dateOrder: 'mdy' });
    expect(refused.text).toContain('is not a date when the file is read month first');
    expect(await home.db.statementRow.count()).toBe(1);

    const changes = {
      descriptionColumn: '3',
      amountColumn: '5',
      dateOrder: 'dmy',
      charges: 'positive',
      currency: 'EUR',
    };
    await me.afterReading(await me.press(refused, 'Read it this way', changes));
    await me.upload([file(14)]);
    const row = { description: '<b>Ironworks Gym', amountMinor: -3800n, currency: 'EUR' };
    expect(await home.db.statementRow.findMany()).toMatchObject([row, row]);
    expect(leftOver()).toEqual([]);
  });

  it('shows a file that is uploaded again, so that its columns can still be mended', async () => {
    const { home, me } = await openPage();
    const file: [string, string] = [
      'bank.csv',
      'Date,Description,Shop,Amount\n2026-02-13,Card payment,Ironworks Gym,-41.00\n',
    ];
    await me.upload([file]);
    await me.afterReading(await me.press(await me.upload([file]), 'Read it this way', { descriptionColumn: '3' }));
    expect(await home.db.statementRow.findMany()).toMatchObject([{ description: 'Ironworks Gym' }]);
  });

  it('lists possible bills once, and not again among the notices', async () => {
    const { home, me } = await openPage();
    await me.upload([
      [
        'bank.csv',
        statement([
          ['2026-01-20', 'NORDLICHT', '-38.00'],
          ['2026-02-20', 'NORDLICHT', '-38.00'],
        ]),
      ],
    ]);
    await home.settle();
    expect((await me.get('/')).text.match(/Not a bill/g)).toHaveLength(1);
  });

  it('lets the columns of a refused table be chosen', async () => {
    const { home, me } = await openPage();
    const result = await me.upload([['bank.csv', 'Q,W,E\n140326,Ironworks Gym,-38.00\n150326,Oak Cafe,-3.00\n']]);
    expect(result.text).toContain('Say how to read bank.csv');
    await me.afterReading(
      await me.press(result, 'Read it this way', { dateColumn: '1', amountColumn: '3', dateOrder: 'dmy' }),
    );
    expect(await home.db.statementRow.findMany({ orderBy: { date: 'asc' } })).toMatchObject([
      { date: '2026-03-14', description: 'Ironworks Gym', amountMinor: -3800n },
      { date: '2026-03-15' },
    ]);
  });

  it('reads a statement in the encoding that is named', async () => {
    const { home, me } = await openPage();
    const file = Buffer.from('Date,Payee,Amount\n2026-02-01,CAF\x83,-3.80\n', 'latin1');
    await me.upload([['bank.csv', file]], { encoding: 'macintosh' });
    expect(await home.db.statementRow.findMany()).toMatchObject([{ description: 'CAFÉ' }]);
  });

  it("names the page's own fields and buttons, and no flag or command", async () => {
    const { home, me } = await openPage();
    const question = await me.upload([['bank.csv', statement([['01/02/2026', 'IRONWORKS GYM', '-38.00']])]]);
    expect(question.text).toContain('Set "Date order".');
    const result = await me.upload([['bank.csv', statement([['2026-02-01', 'IRONWORKS GYM', '-38.00']])]]);
    expect(result.text).toContain('If that is wrong, change it below.');
    expect(question.text + result.text).not.toMatch(/--[a-z]|imports undo/);
    await me.press(result, 'Undo this import');
    expect(await home.db.statementRow.count()).toBe(0);
  });

  it('says on each undo button what it takes back', async () => {
    const { me } = await openPage();
    const mails = receipts('Streamly', '2026-02-25', 3, '15.49').map((raw, at) => [`${at}.eml`, raw]);
    const { text } = await me.upload([...mails, ['bank.csv', statement([['2026-02-01', 'IRONWORKS GYM', '-38.00']])]]);
    expect(text).toContain('Undo all 3 mail files Undo bank.csv');
  });

  it('shows progress while a long import goes on, and takes no second one meanwhile', async () => {
    const { home, me } = await openPage();
    const { database } = home.services;
    const write = database.write.bind(database);
    let release = () => {};
    const held = new Promise<void>((resolve) => (release = resolve));
    database.write = (work) => held.then(() => write(work));

    const first = me.upload([['a.eml', receipt('Paperly', '2026-02-20', '4.00')]]);
    await expect.poll(async () => (await me.get('/upload/result')).text).toContain('Reading your files');
    expect((await me.upload([['b.eml', 'x']])).text).toContain('still being read');
    release();
    expect((await first).text).toContain('Imported 1 file');
  });

  it('is refused when forged, empty, broken or too many', async () => {
    const { home, me, tokenPart, leftOver } = await openPage();
    const mail: [string, Buffer] = ['a.eml', receipt('Paperly', '2026-02-20', '4.00')];
    expect((await me.upload([mail], { _token: 'wrong' })).status).toBe(403);
    expect((await me.upload([mail], { currency: 'euros' })).text).toContain('"euros" is not a currency');
    expect((await me.upload([])).text).toContain('No file was chosen');
    expect((await me.post('/upload', { files: 'a' })).status).toBe(422);
    const file = part('name="files"; filename="a.eml"', 'From: a\r\n');
    expect((await me.send('POST', '/upload', MULTIPART, tokenPart + file)).text).toContain('cut short');
    const crowd = `${tokenPart}${part('name="files"; filename=""', '\r\n').repeat(MAX_UPLOAD_FILES + 30)}--b--\r\n`;
    expect((await me.send('POST', '/upload', MULTIPART, crowd)).text).toContain('may hold 5000 files');
    expect(await home.json('list')).toEqual([]);
    expect(leftOver()).toEqual([]);
  });

  it('goes to the disk as it comes, and is deleted if the sender hangs up', async () => {
    const { home, site, me, tokenPart, leftOver } = await openPage();
    const sending = request(`${site.url}/upload`, { method: 'POST', headers: { ...MULTIPART, cookie: me.cookie } }).on(
      'error',
      () => {},
    );
    sending.write(tokenPart + part('name="files"; filename="a.mbox"', 'x'.repeat(100_000)));
    await expect.poll(() => existsSync(join(home.services.config.dataDir, 'tmp')) && leftOver().length).toBe(4);
    sending.destroy();
    await expect.poll(leftOver).toEqual([]);
  });
});
