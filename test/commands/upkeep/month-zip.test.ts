import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { exportMonthZip, monthZip } from '../../../src/commands/upkeep/month-zip.js';
import { connectGmail } from '../../support/google/connect.js';
import { addressOf, testHousehold } from '../../support/household.js';
import { buildMail } from '../../support/mail-builder.js';
import { buildPdf } from '../../support/pdf-builder.js';
import { receipt, statement } from '../../support/vendor-mails.js';
import { servePage } from '../../surfaces/web/visitor.js';

const PDF = buildPdf([['Hostly invoice']]);
const pdf = (filename: string) => ({ filename, contentType: 'application/pdf', content: PDF });

const invoice = (month: string, due: string, number: string) =>
  buildMail({
    from: 'Hostly <billing@hostly.example>',
    date: `2026-${month}-02`,
    subject: 'Your Hostly invoice',
    text: `Your monthly subscription invoice is ready.\n\nInvoice number: ${number}\nSubtotal: $100.00\nVAT (20%): $20.00\nAmount due: $120.00\nDue date: ${due} 16, 2026`,
    attachments: [pdf('terms.pdf'), pdf('../../invoice.pdf')],
  });

function opened(bytes: Uint8Array) {
  const files = unzipSync(bytes);
  const rows = (name: string) => parse<Record<string, string>>(Buffer.from(files[name]!), { columns: true, bom: true });
  return {
    files,
    invoices: Object.keys(files).slice(2),
    charges: rows('charges.csv'),
    missing: rows('missing-invoices.csv'),
  };
}

async function firm() {
  const home = await testHousehold();
  const deliver = (address: string, raw: Uint8Array) =>
    home.google.deliver(address, raw, { receivedAt: new Date('2026-02-20') });
  deliver('billing@home.example', invoice('01', 'January', 'HX-1001'));
  deliver('billing@home.example', invoice('02', 'February', 'HX-1002'));
  deliver(addressOf('Alex'), receipt('Streamly', '2026-02-10', '15.49'));
  deliver(addressOf('Sam'), receipt('Boxly', '2026-02-12', '9.00'));
  await connectGmail(home.services, home.google, 'billing@home.example', { memberId: (await home.member('Sam')).id });
  await home.connect('Alex');
  await home.connect('Sam');
  await home.import([
    statement([
      ['2026-01-16', 'HOSTLY', '-120.00'],
      ['2026-02-16', 'HOSTLY', '-120.00'],
      ...['2025-12', '2026-01', '2026-02'].map((month): [string, string, string] => [
        `${month}-20`,
        'NETFLIX.COM',
        '-12.00',
      ]),
    ]),
  ]);
  return home;
}

test("a month's zip holds its charges, the invoices that the asker may read, and a list of the rest", async () => {
  const home = await firm();
  await home.send('edit', { bill: 'Streamly', vendor: '=../Stream\\ly: "HD"' });
  const out = home.file('', 'february.zip');
  const write = async () => exportMonthZip(home.services, await home.member(), { month: '2026-02', out });
  await write();
  expect(await write()).toMatchObject({ data: { count: 4, invoices: 2 }, failed: false });
  const { files, invoices, charges, missing } = opened(readFileSync(out));
  expect(invoices).toEqual(['invoices/2026-02-10_Stream-ly-HD.eml', 'invoices/2026-02-16_Hostly_HX-1002.pdf']);
  expect(Buffer.from(files[invoices[1]!]!)).toEqual(PDF);
  expect(charges[0]?.['vendor']).toMatch(/^'=/);
  expect(charges[2]).toMatchObject({
    amount: '120.00',
    tax: '20.00',
    invoiceNumber: 'HX-1002',
    homeAmount: '120.00',
    file: invoices[1],
  });
  expect(missing.map(({ vendor, why }) => `${vendor}: ${why}`)).toEqual([
    "Boxly: The mail is in a mailbox of Sam's, who can export it.",
    'Netflix: No invoice or receipt was seen.',
  ]);

  await home.run('edit Boxly --private', 'Sam');
  const site = await servePage(home);
  const alex = await site.signIn();
  const download = await fetch(`${site.url}/charges.zip?month=2026-02`, { headers: { cookie: alex.cookie } });
  expect(opened(new Uint8Array(await download.arrayBuffer())).missing).toMatchObject([{ vendor: 'Netflix' }]);
  expect((await alex.get('/charges.zip?month=soon')).status).toBe(422);
  expect((await site.stranger().get('/charges.zip?month=2026-02')).status).toBe(401);

  home.google.faults.inject('get', 400, Infinity);
  const partial = await monthZip(home.services, await home.member(), '2026-02');
  expect(partial).toMatchObject({ isPartial: true, count: 3 });
  expect(partial.missing[0]?.why).toContain('did not answer');
  await expect(
    exportMonthZip(home.services, await home.member(), { month: '2026-02', out: home.file('notes') }),
  ).rejects.toThrow('left alone');
});
