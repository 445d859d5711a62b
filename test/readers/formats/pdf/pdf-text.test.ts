import { expect, test } from 'vitest';
import { pdfText } from '../../../../src/readers/formats/pdf/pdf-text.js';
import { openMail, readMail } from '../../../../src/readers/mail/read-mail.js';
import { buildMail } from '../../../support/mail-builder.js';
import { buildPdf } from '../../../support/pdf-builder.js';

const ROWS = ['Streamly subscription, billed monthly', 'Subtotal\t10,92 €', 'Total\t12,99 €'];
const withPdf = (content: Uint8Array | string, filename = 'invoice.pdf', contentType = 'application/pdf') =>
  buildMail({
    subject: 'Your invoice',
    text: 'Your subscription invoice is attached.',
    attachments: [{ filename, contentType, content }],
  });

test('a PDF that takes too long is stopped, and the next one is read', async () => {
  await expect(pdfText(buildPdf([ROWS]), 0)).rejects.toThrow('too long');
  expect(await pdfText(buildPdf([ROWS]))).toBe(ROWS.join('\n'));
});

test.each([
  ['invoice.pdf', 'application/pdf'],
  ['Rechnung März.PDF', 'application/octet-stream'],
  ['download', 'application/octet-stream'],
])('%s sent as %s follows the body', async (filename, type) => {
  const { letter } = await openMail(withPdf(buildPdf([ROWS]), filename, type));
  expect(letter.text).toBe(`Your subscription invoice is attached.\n\n${ROWS.join('\n')}`);
});

test('of a long PDF, the first and last pages are read', async () => {
  const text = await pdfText(buildPdf(Array.from({ length: 30 }, (_, page) => [`${page + 1}`])));
  expect(text.split('\n').map(Number)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 29, 30]);
});

test('terms and conditions stay shut', async () => {
  const { letter } = await openMail(withPdf(buildPdf([['Late fee\t$25.00']]), 'Terms_2026.pdf'));
  expect(letter.text).not.toContain('Late fee');
});

test.each([
  ['empty', ''],
  ['not a PDF', '<html>'],
  ['damaged', '%PDF-1.4\nnothing more'],
  ['password', buildPdf([ROWS], { locked: true })],
  ['scan', buildPdf([[]])],
  ['more than 200 pages', buildPdf(Array.from({ length: 201 }, () => ['x']))],
])('a bad PDF only gives a reason: %s', async (cause, content) => {
  const reading = await readMail(withPdf(content), { homeCurrency: 'USD' });
  expect(reading).toMatchObject({
    verdict: 'read',
    reason: expect.stringMatching(new RegExp(`invoice.pdf.*${cause}`)),
  });
});
