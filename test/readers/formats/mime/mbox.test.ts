import { appendFileSync, mkdtempSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { MAX_MAIL_BYTES } from '../../../../src/readers/limits.js';
import { isMbox, looksLikeMail, mboxMessages } from '../../../../src/readers/formats/mime/mbox.js';
import { buildMail, buildMbox } from '../../../support/mail-builder.js';

const folder = mkdtempSync(join(tmpdir(), 'mbox-'));
const path = join(folder, 'all.mbox');
afterAll(() => rmSync(folder, { recursive: true }));

async function entries(content?: Uint8Array | string, chunkBytes?: number) {
  if (content !== undefined) writeFileSync(path, content);
  const found = [];
  for await (const entry of mboxMessages(path, chunkBytes)) found.push(entry);
  return found;
}
const texts = (found: Awaited<ReturnType<typeof entries>>) =>
  found.map((entry) => ('raw' in entry ? Buffer.from(entry.raw).toString() : entry.error));

test('gives back the mails that went in, wherever the chunks end', async () => {
  const line = fc.constantFrom(
    '',
    'From here on',
    '>From there',
    '>>From x@y Sun Mar  1 12:00:00 2026',
    'From a@b Sun Mar  1 12:00:00 2026',
    'To: x',
    'é'.repeat(400),
  );
  const mail = fc.array(line, { maxLength: 30 }).map((lines) => `Subject: Hi\r\n\r\n${lines.join('\r\n')}\r\n`);
  await fc.assert(
    fc.asyncProperty(
      fc.array(mail, { minLength: 1, maxLength: 8 }),
      fc.integer({ min: 50, max: 3000 }),
      async (mails, chunkBytes) => {
        const found = await entries(buildMbox(mails.map((text) => Buffer.from(text))), chunkBytes);
        expect(texts(found)).toEqual(mails);
        expect(found.at(-1)?.bytesRead).toBe(statSync(path).size);
      },
    ),
    { seed: 7, numRuns: 60 },
  );
});

test('an unescaped "From " in a body splits nothing', async () => {
  const mail = 'Subject: Prices\n\nFrom 1 March at 09:00 the price changes\nTotal: $9\n';
  expect(texts(await entries(`\uFEFFFrom - Sun Mar  1 12:00:00 2026\n${mail}\nFrom MAILER-DAEMON\n${mail}`))).toEqual([
    mail,
    mail,
  ]);
});

test('an oversized mail gets a reason, and the next is read', async () => {
  const mail = buildMail({ text: 'Hello' });
  writeFileSync(path, buildMbox([mail]));
  truncateSync(path, MAX_MAIL_BYTES + 3_000_000);
  appendFileSync(path, `\n${buildMbox([mail]).toString()}`);
  expect(texts(await entries())).toEqual([expect.stringContaining('larger than 75 MB'), mail.toString()]);
});

test.each([
  ['', 'empty'],
  ['Date,Amount\n', 'not an mbox'],
])('refuses %j', (content, cause) => expect(entries(content)).rejects.toThrow(cause));

test.each([
  [buildMail().toString(), 'mail'],
  ['\uFEFF\nFrom: a@b.example\nSubject: Hi\n\nHello', 'mail'],
  [buildMbox([buildMail()]).toString(), 'mbox'],
  ['From Date,To Date,Amount\n2026-01-01,2026-01-31,5', 'neither'],
  ['From 01/03/2026 00:00 to 31/03/2026\nDate;Amount', 'neither'],
  ['From:,01/01/2026\nTo:,31/01/2026\nDate,Amount', 'neither'],
  ['OFXHEADER:100\nDATA:OFXSGML\n', 'neither'],
  ['', 'neither'],
])('sniffs file %#', (content, kind) => {
  const head = Buffer.from(content);
  expect([looksLikeMail(head), isMbox(head)]).toEqual([kind === 'mail', kind === 'mbox']);
});
