import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readLetter } from '../../../src/readers/mail/read-letter.js';
import { mayBeAboutABill } from '../../../src/readers/mail/first-look.js';
import { htmlToText } from '../../../src/readers/formats/html/html-text.js';
import { isInterval } from '../../../src/values/cadence.js';
import { isCalendarDate } from '../../../src/values/dates.js';
import { isCurrency } from '../../../src/values/money.js';
import { letter } from './letter.js';

const PIECES = [
  ' |\t|\n|.|,|:|-|/|(|)|"|@|_|0|1|000|a|A|İ|\ud83d|\0',
  '$|€|USD|$1|9,99 €|1.000|円|2027-03-01|3 March |1/2/|9999|in 999 months |on the 99th ',
  'your |Your Plan |subscription |payment |price |from |to |renews |total |trial |if |per month ',
  'then |tax |call |used 1 GB |Plan: |https://|ihr abo wird |votre prix |お支払い|결제 |您的订阅将',
  'free |on us |free trial |your account |expires |as requested |no |20% off |upgrade to |*|*a*|Total 1.00\n',
  '$1 $2\n|, Name|Total |first of |March the |十|十月|10:00 |٩|ج.م|Dear A,\n|Renews 1 May\t$2\n|подписка |gia hạn ',
  '<|>|<div>|<table><tr><td>|</p>|<a href="x">|<!--|&amp|<b itemscope itemprop="a">',
].flatMap((row) => row.split('|'));
const SENDERS = ['hello@larkfield.example', 'no_reply@email.apple.com', 'service@paypal.com', ''];
const pieces = (most: number) =>
  fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: most, size: 'max' }).map((list) => list.join(''));

test('whatever is read is well formed', () => {
  fc.assert(
    fc.property(pieces(6), pieces(60), fc.constantFrom(...SENDERS), (subject, text, address) => {
      const mail = letter(`Your subscription receipt ${subject}`, text, { from: { name: subject, address } });
      for (const notice of readLetter(mail, { homeCurrency: 'USD' }).notices) {
        expect(notice.vendor).not.toBe('');
        expect(notice.amountMinor === null).toBe(notice.currency === null);
        expect(Number.isSafeInteger(notice.amountMinor ?? 0) && (notice.amountMinor ?? 0) >= 0).toBe(true);
        expect(isCurrency(notice.currency ?? 'USD') && isInterval(notice.interval ?? 'P1M')).toBe(true);
        expect(isCalendarDate(notice.nextDate ?? '2027-01-01')).toBe(true);
      }
    }),
    { seed: 3, numRuns: 300 },
  );
}, 60_000);

// Quadratic work on any one of these inputs would take minutes, so finishing at all is the proof.
test('no input makes a pattern run away', () => {
  fc.assert(
    fc.property(pieces(4), fc.constantFrom(...SENDERS), (unit, address) => {
      const text = unit.repeat(Math.ceil(300_000 / unit.length));
      const mail = letter(`Your subscription receipt ${text}`, text, {
        from: { name: text, address },
        links: [{ text, url: text }],
      });
      expect(mayBeAboutABill(mail)).toBeTypeOf('boolean');
      expect(readLetter(mail, { homeCurrency: 'USD' }).notices.length).toBeLessThanOrEqual(20);
      expect(htmlToText(text).text.length).toBeLessThanOrEqual(text.length);
    }),
    { seed: 5, numRuns: 25 },
  );
}, 60_000);
