import { expect, test } from 'vitest';
import type { Notice } from '../../src/values/notice.js';
import { LABEL, scoreOf, summaryOf } from './score.js';

const notice: Notice = {
  kind: 'bill',
  vendor: 'Larkfield',
  plan: 'Studio',
  amountMinor: 900,
  currency: 'USD',
  interval: 'P1M',
  nextDate: null,
  quotes: {},
};
const label = (rest = {}) =>
  LABEL.parse({ file: 'a.eml', recurring: true, kind: 'receipt', vendor: ['studio'], amountMinor: 900, ...rest });

test('routine kinds are alike, and an unlabelled cadence is not judged', () => {
  expect(scoreOf(label(), [notice])).toEqual({ outcome: 'right', faults: [] });
});

test.each([
  [{ kind: 'refund' }, 'kind is bill, not refund'],
  [{ vendor: ['quillon'] }, 'vendor is Larkfield, not quillon'],
  [{ amountMinor: null }, 'amountMinor is 900, not null'],
  [{ nextDate: '2027-03-01' }, 'nextDate is null, not 2027-03-01'],
  [{ recurring: false }, 'taken for a bill from Larkfield'],
])('%o is a fault', (rest, fault) => {
  expect(scoreOf(label(rest), [notice]).faults).toEqual([fault]);
});

test('a billing mail needs exactly one notice', () => {
  expect(scoreOf(label(), [notice, notice]).faults).toEqual(['2 notices, not 1']);
});

test('a doubtful reading is counted apart, on either side', () => {
  const doubtful = [{ ...notice, doubt: 'It may not recur.' }];
  const other = label({ recurring: false });
  const scores = [
    scoreOf(label(), doubtful),
    scoreOf(other, doubtful),
    scoreOf(other, [notice]),
    scoreOf(other, []),
    scoreOf(other, []),
  ];
  expect(summaryOf(scores.map(({ outcome }) => outcome))).toEqual([
    '1 billing mails: 0 right, 1 right but only possible, 0 wrong',
    '4 others: 2 left alone, 1 possible (250.0 per thousand), 1 false bills (250.0 per thousand)',
  ]);
});
