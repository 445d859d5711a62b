import { describe, expect, it } from 'vitest';
import { addDays, weekday } from '../../src/values/dates.js';
import { datesEvery, rebuild, row } from '../support/evidence.js';

const TODAY = '2026-11-21';
const FIRST_DAY = '2024-11-21';

const booked = (date: string) => (weekday(date) >= 6 ? addDays(date, 8 - weekday(date)) : date);
/** Two years at a cadence, each date moved by the next of `lates`. */
const due = (interval: string, lates = [0], first = '2024-12-03') =>
  datesEvery(interval, first, 110)
    .map((date, at) => booked(addDays(date, lates[at % lates.length]!)))
    .filter((date) => date < TODAY);
/** Two years in which each date follows from the last, by the next of `gaps`. */
const after = (gaps: number[]) => {
  const dates = ['2024-12-02'];
  while (dates.at(-1)! < TODAY) dates.push(addDays(dates.at(-1)!, gaps[dates.length % gaps.length]!));
  return dates.slice(0, -1).map(booked);
};
const paid = (dates: string[], text: string, ...amounts: number[]) =>
  dates.map((date, at) => row(date, text, -amounts[at % amounts.length]!));
const active = (rows: ReturnType<typeof paid>) =>
  rebuild(TODAY, { rows, coverage: [{ sourceId: 'alex-bank', from: FIRST_DAY, to: TODAY }] })
    .bills.filter(({ status }) => status === 'active')
    .map(({ vendor, interval }) => `${vendor} ${interval}`);

const A_FEW_DAYS = [0, 3, -2, 5, 1, -3, 4];
const A_WEEK_OR_TWO = [0, 12, -6, 25, 2, -9, 7, 19, -4, 3, -11];
const METERED = [14_210, 13_155, 9620, 7180, 6405, 8830, 6011, 5570, 7745, 9902, 12_040, 15_113];
const SMALL_CHANGE = [2500, 4310, 1200, 18_000, 6075, 900, 3333];

describe('bills as real accounts show them', () => {
  it.each([
    ['CHECK # 1041', 'Check'],
    ['VENMO PAYMENT 41409 ALEX DOE', 'Venmo'],
    ['Zelle payment to Dana Fern JPM99X41', 'Dana Fern'],
  ])('finds rent among other payments by %s', (text, name) => {
    const rent = paid(due('P1M', A_FEW_DAYS), text, 120_000);
    expect(active([...rent, ...paid(after([9, 31, 4, 50]), text, ...SMALL_CHANGE)])).toEqual([`${name} P1M`]);
  });

  it.each([
    ['NORTHSHIRE ELECTRIC BILL PAY', METERED, 'Northshire Electric'],
    ['ALDER ALDER PAYMT 260324 ALEX DOE', [35_792], 'Alder'],
  ])('finds %s paid twice in one month and not in the next', (text, amounts, name) => {
    expect(active(paid(due('P1M', A_WEEK_OR_TWO), text, ...amounts))).toEqual([`${name} P1M`]);
  });

  it('finds a small premium that is paid by hand, by its keeping to the calendar', () => {
    expect(active(paid(due('P1M', [0, 7, -5, 4, -6, 6, -2]), 'NORDLICHT', 5330))).toEqual(['Nordlicht P1M']);
  });

  it('finds a meter that is read about every thirty days', () => {
    expect(active(paid(after([29, 33, 28, 32, 33, 27, 34]), 'NORDLICHT WEB PMTS', ...METERED))).toEqual([
      'Nordlicht P1M',
    ]);
  });

  it.each([
    ['P2M', 'ALDER UTIL', METERED, 'Alder Util'],
    ['P3M', 'NORDLICHT', METERED, 'Nordlicht'],
    ['P6M', 'ALDER COUNTY TAX COLLECTOR', [210_000, 210_000, 226_000], 'Alder County Tax'],
    ['P6M', 'NORDLICHT INS PREM PPD', [61_240, 65_500, 70_118, 68_800], 'Nordlicht Ins Prem'],
    ['P1Y', 'NORDLICHT INSURANCE', [41_200, 59_000], 'Nordlicht Insurance'],
  ])('finds %s at %s, early or late', (interval, text, amounts, name) => {
    expect(active(paid(due(interval, [0, 6, -4, 5]), text, ...amounts))).toEqual([`${name} ${interval}`]);
  });

  it.each(['P3W', 'P5W', 'P6W', 'P8W', 'P12W'])('finds a delivery every %s', (interval) => {
    expect(active(paid(due(interval), 'NORDLICHT', 3499))).toEqual([`Nordlicht ${interval}`]);
  });

  it('finds a fortnightly mortgage whose halves differ by a cent, across holidays', () => {
    const dates = due('P2W', [0, 0, 1, 0, 1]).slice(-6);
    expect(active(paid(dates, 'ALDER MTG AUTO PAY', 98_377, 98_378))).toEqual(['Alder MTG Auto P2W']);
  });

  it('keeps a tax that is paid in ten months of twelve active in the other two', () => {
    const dates = due('P1M').filter((date) => !['10', '11'].includes(date.slice(5, 7)));
    expect(active(paid(dates, 'ALDER BC DD', 15_100))).toEqual(['Alder P1M']);
  });

  it('follows a bill when the bank changes its wording', () => {
    const dates = due('P1M');
    const before = paid(dates.slice(0, -1), 'CHECK CRD PURCHASE 11/17 NORDLICHT 800-555-0142 DC', 5000);
    const since = paid(dates.slice(-1), 'RECUR DEBIT CRD PMT11/02 NDL*NORDLICHT 800-555-0142 DC', 5000);
    expect(rebuild(TODAY, { rows: [...before, ...since] }).bills).toMatchObject([{ charges: { length: 24 } }]);
  });
});

describe('what real accounts hold that is no bill', () => {
  it.each([
    ['a haircut about monthly', after([27, 35, 33, 36, 28, 34, 25, 37]), 'NORDLICHT', [3000]],
    ['a haircut on every fourth Monday or so', after([28, 28, 35, 28, 21, 28]), 'NORDLICHT', [6900]],
    ['a haircut every six weeks or so', after([42, 49, 42, 35, 42]), 'NORDLICHT', [8500]],
    ["a commuter's fares", after([2, 5]), 'NORDLICHT', [2000]],
    ['the same lunch in most weeks', after([7, 7, 7, 14, 7, 7, 21]), 'NORDLICHT', [1250]],
    ['a top-up whenever the balance is low', after([22, 41, 38, 36, 19, 27, 44]), 'NORDLICHT PPD', [2500]],
    ['a card paid in round sums', due('P1M'), 'NORDLICHT ONLINE PMT', [5000, 20_000, 7500, 10_000, 30_000]],
    ['a store card', due('P1M'), 'HOME DEPOT AUTO PYMT 4410', [7500]],
    ['a broker', due('P1M'), 'NORDLICHT SECURITIES PPD', [50_000]],
    ['an account fee', due('P1M'), 'MONTHLY SERVICE FEE', [1200]],
    ['interest', due('P1M'), 'INTEREST', METERED],
    ['a purchase in four instalments', due('P2W').slice(-4), 'RECURRING PAYMENT NORDLICHT', [1744]],
    ['loans to a friend', due('P1M', A_WEEK_OR_TWO), 'Transfer To Dana Fern Loan', SMALL_CHANGE],
    ['a birthday present', due('P1Y'), 'Zelle payment to Dana Fern', [5000]],
    ['cheques for all sorts of things', due('P1M'), 'CHECK 1041', SMALL_CHANGE],
  ])('passes over %s', (_, dates, text, amounts) => {
    expect(active(paid(dates, text, ...amounts))).toEqual([]);
  });
});

describe('one sum taken twice by a payee that is not yet a bill', () => {
  const twice = (text: string, date = '2026-11-02') => paid([date, date], text, 3800);

  it('is none where the payer sent it, or it came three times', () => {
    expect(active(twice('BPAY ALDER WATER'))).toEqual([]);
    expect(active(paid(Array(3).fill('2026-11-02'), 'ALDER GYM', 3800))).toEqual([]);
  });

  it('is a bill with no cadence, while it can be disputed', () => {
    expect(active(twice('ALDER GYM'))).toEqual(['Alder Gym null']);
    expect(active(twice('ALDER GYM', '2026-05-02'))).toEqual([]);
  });

  it('is so beside a bill with a like name', () => {
    expect(active([...twice('ALDER GYM'), ...paid(due('P1M'), 'ALDER WATER', 3500)])).toEqual([
      'Alder Water P1M',
      'Alder Gym null',
    ]);
  });

  it('keeps its id when the next month shows the cadence', () => {
    const rows = twice('ALDER GYM', '2026-10-02');
    const known = rebuild(TODAY, { rows }).bills;
    expect(rebuild(TODAY, { known, rows: [...rows, row('2026-11-02', 'ALDER GYM', -3800)] }).bills).toMatchObject([
      { id: known[0]!.id, interval: 'P1M', charges: { length: 3 } },
    ]);
  });

  it.each(['NORDLICHT', 'ALDER CAFE', 'APPLE.COM/BILL'])('is two purchases at %s', (text) => {
    expect(active(twice(text))).toEqual([]);
  });
});
