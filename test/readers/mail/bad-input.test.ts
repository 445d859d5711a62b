import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_MAIL_BYTES } from '../../../src/readers/limits.js';
import { readMail } from '../../../src/readers/mail/read-mail.js';
import { Refusal } from '../../../src/values/refusal.js';
import { buildMail } from '../../support/mail-builder.js';

const read = (raw: Uint8Array | string) => readMail(Buffer.from(raw), { homeCurrency: 'USD' });
const typed = (type: string, body = '') => `From: a@streamly.example\nContent-Type: ${type}\n\n${body}`;
const wrap = (times: number, core: string, layer: (inner: string, depth: number) => string) =>
  Array.from({ length: times }).reduce<string>((inner, _, depth) => layer(inner, depth), core);

async function readOrRefuse(raw: Uint8Array | string) {
  const outcome = await read(raw).then(
    ({ verdict }) => verdict,
    (error: unknown) => (error instanceof Refusal ? 'refused' : error),
  );
  expect(['read', 'set_aside', 'suspect', 'refused']).toContain(outcome);
}

test.each([
  ['empty', ''],
  ['empty', ' \r\n\r\n'],
  ['not a mail', 'Date,Amount\n2026-03-01,5\n'],
  ['not a mail', Buffer.alloc(5000, 0xfe)],
  ['Outlook .msg', Buffer.from('d0cf11e0a1b11ae10000', 'hex')],
  ['encrypted', typed('multipart/encrypted; boundary=b', '--b\n\nx\n--b--')],
  ['encrypted', typed('application/pkcs7-mime; smime-type=enveloped-data')],
  ['encrypted', typed('text/plain', '-----BEGIN PGP MESSAGE-----\n\nabc')],
  ['headers are larger', `From: a@streamly.example\n${'X-Padding: 0123456789\n'.repeat(60_000)}\nHi`],
  ['2 million lines', typed('text/plain', '\n'.repeat(2_000_001))],
  ['more than 500 mails', typed('multipart/digest; boundary=b', '--b\n\nFrom: a@b.example\n'.repeat(501))],
  ['more than 2000 parts', typed('multipart/mixed; boundary=b', '--b\n\nx\n'.repeat(2001))],
  [
    'nested more than 50',
    wrap(52, '\nx', (inner, n) => typed(`multipart/mixed; boundary=b${n}x`, `--b${n}x\n${inner}\n--b${n}x--`)),
  ],
  ['forwarded more than 10', wrap(12, typed('text/plain'), (inner) => typed('message/rfc822', inner))],
  [
    'forwarded more than 10',
    typed(
      'text/plain',
      wrap(12, 'Your subscription', (inner) => `Begin forwarded message:\nFrom: a@b.example\n\n${inner}`),
    ),
  ],
])('refuses with "%s" (%#)', async (cause, raw) => {
  await expect(read(raw)).rejects.toThrow(Refusal);
  await expect(read(raw)).rejects.toThrow(cause);
});

test('refuses an oversized mail', () =>
  expect(readMail(new Uint8Array(MAX_MAIL_BYTES + 1), { homeCurrency: 'USD' })).rejects.toThrow('larger than 75 MB'));

test('a broken attached mail only gives a reason', async () => {
  const attachments = [{ filename: 'old.eml', contentType: 'message/rfc822', content: '' }];
  expect((await read(buildMail({ text: 'Hello', attachments }))).reason).toBe(
    'The attached mail old.eml was not read. The mail is empty.',
  );
});

test('a damaged mail is read or refused, and nothing else', async () => {
  const mail = buildMail({
    subject: 'Fwd: Gebühr',
    text: 'Your subscription: 9,99 €',
    html: '<p>Your subscription: 9,99 €</p>',
  });
  const damage = fc.array(fc.tuple(fc.nat(mail.length - 1), fc.nat(255)), { maxLength: 30 });
  await fc.assert(
    fc.asyncProperty(damage, fc.nat(300), (changes, cut) => {
      const damaged = Buffer.from(mail);
      for (const [at, byte] of changes) damaged[at] = byte;
      return readOrRefuse(damaged.subarray(0, mail.length - cut));
    }),
    { seed: 3, numRuns: 300 },
  );
});

// A pattern that backtracks would take minutes over these, far past the time that a test is given.
test('long repetitions anywhere in a mail finish', async () => {
  const piece = fc.constantFrom(
    ' ',
    '\t',
    '\r',
    '\n',
    '>',
    '<',
    '(',
    '"',
    '=',
    '=?',
    '-',
    '_',
    ':',
    ';',
    '@',
    '.',
    'a',
    '1',
    '\\',
    '&',
    'From: ',
    'https://',
    ' wrote',
    '\u00e9',
  );
  const place = fc.constantFrom(
    'Subject',
    'From',
    'Date',
    'References',
    'Content-Type',
    'Authentication-Results',
    'plain',
    'flowed',
    'html',
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(piece, { minLength: 1, maxLength: 3 }),
      place,
      fc.constantFrom('Re', 'Fwd'),
      (pieces, where, prefix) => {
        const unit = pieces.join('');
        const run = unit.repeat(100_000 / unit.length);
        const isHeader = /^[A-Z]/.test(where);
        const type = { html: 'text/html', flowed: 'text/plain; format=flowed' }[where as string] ?? 'text/plain';
        const headers = `Subject: ${prefix}: subscription\nList-Id: news\nContent-Transfer-Encoding: quoted-printable\n`;
        return readOrRefuse(
          `${isHeader ? `${where}: ${run.replaceAll('\n', '\n ')}\n` : ''}${headers}${typed(type, `Hello${isHeader ? '' : run}x`)}`,
        );
      },
    ),
    { seed: 5, numRuns: 80 },
  );
});
