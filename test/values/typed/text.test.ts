import fc from 'fast-check';
import { expect, it } from 'vitest';
import { isInterval } from '../../../src/values/cadence.js';
import { isCalendarDate } from '../../../src/values/dates.js';
import { Refusal } from '../../../src/values/refusal.js';
import { parseTypedAmount } from '../../../src/values/typed/amount.js';
import { parseTypedDate } from '../../../src/values/typed/date.js';
import { parseTypedInterval } from '../../../src/values/typed/interval.js';

const pieces = fc.constantFrom(
  ...'0 1 3 12 31 999 2027 . , - / $ € kr in ago every month years march th constructor'.split(' '),
  ' ',
  '\n',
);
const texts = fc.oneof(fc.string({ unit: pieces, maxLength: 6 }), fc.string({ unit: 'binary' }));

it.each<[string, (text: string) => boolean]>([
  ['an amount', (text) => parseTypedAmount(text, 'EUR').amountMinor >= 0],
  ['a date', (text) => isCalendarDate(parseTypedDate(text, '2026-12-25'))],
  ['an interval', (text) => isInterval(parseTypedInterval(text))],
])('any text gives %s or a refusal of one line', (_, readsWell) => {
  fc.assert(
    fc.property(texts, (text) => {
      try {
        return readsWell(text);
      } catch (error) {
        return error instanceof Refusal && !error.message.includes('\n');
      }
    }),
    { seed: 1, numRuns: 2000 },
  );
  expect(() => readsWell('1'.repeat(1_000_000))).toThrow(Refusal);
});
