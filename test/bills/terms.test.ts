import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { addDays, addMonths } from '../../src/values/dates.js';
import { cards, cardsBetween, judge, kinds, mail, receipts } from '../policy/judging.js';
import { datesEvery, onlyBill, row } from '../support/evidence.js';

const RUNS = { seed: 11, numRuns: 40 };
const debits = (dates: string[], amountMinor: number, payee = 'DIRECT DEBIT STREAMLY') =>
  dates.map((date) => row(date, payee, -amountMinor, { memberId: 'ana', sourceAddedOn: '2030-01-01' }));

describe('a schedule', () => {
  it.each([
    ['P90D', '2025-01-10', 7, '2026-10-02'],
    ['P28D', '2026-01-02', 4, '2026-04-24'],
  ])('of %s keeps to its days', (interval, first, count, next) => {
    const dates = datesEvery(interval, first, count);
    expect(onlyBill(addDays(dates.at(-1)!, 1), { rows: debits(dates, 45_00) }).nextDate).toBe(next);
  });

  it('of twice a month is 24 payments a year', () => {
    const dates = ['2026-01-05', '2026-01-20'].flatMap((first) => datesEvery('P1M', first, 5));
    expect(onlyBill('2026-05-25', { rows: debits(dates, 610_00, 'OAKHAVEN MORTGAGE') })).toMatchObject({
      interval: 'P0.5M',
      nextDate: '2026-06-05',
      yearlyMinor: 24 * 610_00,
    });
  });

  it.each(['2026-06-03', '2026-06-24'])('is not moved by one payment on %s', (odd) => {
    const rows = debits([...datesEvery('P1M', '2026-01-15', 5), odd], 30_00);
    expect(onlyBill('2026-06-25', { rows }).nextDate).toBe('2026-07-15');
  });

  it('that catches up on two months off raises nothing', () => {
    const year = (first: string) => [
      ...debits(datesEvery('P1M', first, 9), 18_00),
      ...debits([addMonths(first, 11)], 54_00),
    ];
    const rows = [...year('2024-10-07'), ...year('2025-10-07')];
    expect(kinds('2026-09-09', { rows })).toEqual([]);
    expect(onlyBill('2026-09-09', { rows })).toMatchObject({ amountMinor: 18_00, yearlyMinor: 12 * 18_00 });
  });
});

describe('a year’s cost', () => {
  it('is the same by mail, by statement and by both', () => {
    fc.assert(
      fc.property(
        fc.integer({ min: 5_00, max: 900_00 }),
        fc.constantFrom(['P1M', 12], ['P3M', 4], ['P1Y', 1]),
        fc.integer({ min: 0, max: 27 }),
        (amountMinor, [interval, times], day) => {
          const dates = datesEvery(interval, addDays('2022-01-01', day), 5);
          const notices = dates.map((date) => mail(date, { amountMinor, interval }));
          const rows = debits(dates, amountMinor);
          const costs = [{ notices }, { rows }, { notices, rows }].map(
            (evidence) => onlyBill(addDays(dates.at(-1)!, 2), evidence).yearlyMinor,
          );
          expect(costs).toEqual([times * amountMinor, times * amountMinor, times * amountMinor]);
        },
      ),
      RUNS,
    );
  });

  it('is the premium, where that is paid monthly', () => {
    const quote = { kind: 'renewal_notice', amountMinor: 12 * 41_50, interval: 'P1Y', nextDate: '2026-07-03' };
    const evidence = { notices: [mail('2026-06-10', quote)], rows: debits(datesEvery('P1M', '2025-07-03', 12), 35_00) };
    expect(onlyBill('2026-06-10', evidence)).toMatchObject({
      amountMinor: 35_00,
      interval: 'P1M',
      yearlyMinor: 498_00,
    });
    expect(cards('2026-06-10', evidence)).toMatchObject([{ facts: { kind: 'price_rise', percent: 19 } }]);
  });

  it('is the level debit, whatever the meter says', () => {
    const used = [61_20, 98_44, 171_09, 203_75].map((amountMinor, at) =>
      mail(addMonths('2025-10-12', at), { kind: 'bill', amountMinor, metered: true }),
    );
    const evidence = { notices: used, rows: debits(datesEvery('P1M', '2025-08-01', 6), 120_00) };
    expect(onlyBill('2026-01-20', evidence)).toMatchObject({ amountMinor: 120_00, yearlyMinor: 1440_00 });
    expect(kinds('2026-01-20', evidence)).toEqual([]);
  });
});

describe('a price rise', () => {
  const isRise = ({ facts }) => facts.kind === 'price_rise';

  it('is never a change of seats alone', () => {
    const seats = fc.integer({ min: 1, max: 60 });
    fc.assert(
      fc.property(fc.integer({ min: 2_00, max: 90_00 }), seats, seats, (unit, before, after) => {
        const notices = [before, before, before, after].map((count, at) =>
          mail(addMonths('2026-01-10', at), { seats: count, amountMinor: count * unit }),
        );
        expect(judge('2026-04-10', { notices }).filter(isRise)).toEqual([]);
      }),
      RUNS,
    );
  });

  it('is never a change of payment plan alone', () => {
    const plan = fc.constantFrom(['P1M', 1], ['P3M', 3], ['P6M', 6], ['P1Y', 12]);
    fc.assert(
      fc.property(fc.integer({ min: 5_00, max: 200_00 }), plan, plan, (monthly, [old, oldMonths], [next, months]) => {
        const today = addMonths('2022-01-10', 3 * oldMonths);
        const notices = [
          ...receipts(
            '2022-01-10',
            [1, 2, 3].map(() => monthly * oldMonths),
            { interval: old },
          ),
          mail(today, { interval: next, amountMinor: monthly * months }),
        ];
        expect(judge(today, { notices }).filter(isRise)).toEqual([]);
      }),
      RUNS,
    );
  });

  it('of one seat is told for the whole team, though the mail does not say that it means a seat', () => {
    const change = { kind: 'price_change', amountMinor: 11_00, previousAmountMinor: 9_00, effectiveOn: '2026-05-10' };
    const notices = [...receipts('2026-01-10', [72_00, 72_00, 72_00], { seats: 8 }), mail('2026-03-20', change)];
    expect(cards('2026-03-20', { notices })).toMatchObject([
      { facts: { from: { amountMinor: 72_00 }, to: { amountMinor: 88_00 }, percent: 22 } },
    ]);
  });
});

describe('a notice deadline', () => {
  it('has its card before it, and none after it, if the contract came first', () => {
    fc.assert(
      fc.property(fc.constantFrom(14, 30, 60, 90), fc.nat(360), fc.boolean(), (days, shift, isByPost) => {
        const termStart = addDays('2026-01-01', shift);
        const termEnd = addDays(addMonths(termStart, 12), -1);
        const terms = { termStart, termEnd, noticePeriod: `P${days}D`, termEnding: 'renews' };
        const priced = { kind: 'renewal_notice', amountMinor: 2400_00, interval: 'P1Y' };
        const notices = [mail(termStart, { ...terms, ...priced, noticeBy: isByPost ? 'post' : undefined })];
        const lastDay = addDays(termEnd, -days - (isByPost ? 7 : 0));
        const raised = cardsBetween(addDays(lastDay, -25), addDays(lastDay, 5), { notices });
        expect(raised).toEqual([expect.stringMatching(/ notice_deadline$/)]);
        expect(raised[0].slice(0, 10) <= addDays(lastDay, -7)).toBe(true);
      }),
      { ...RUNS, numRuns: 12 },
    );
  });

  it('is asked about 100 days ahead where it is unknown, for a large bill only', () => {
    const yearly = (amountMinor: number) => ({ notices: [mail('2025-11-01', { amountMinor, interval: 'P1Y' })] });
    expect(cardsBetween('2026-07-20', '2026-07-30', yearly(3000_00))).toEqual(['2026-07-24 notice_unknown']);
    expect(cardsBetween('2026-07-20', '2026-07-30', yearly(300_00))).toEqual([]);
  });

  it('never counts from the day on which an invoice is due', () => {
    const invoice = {
      kind: 'bill',
      amountMinor: 3000_00,
      interval: 'P1Y',
      nextDate: '2025-12-01',
      noticePeriod: 'P1M',
    };
    expect(onlyBill('2026-06-01', { notices: [mail('2025-11-01', invoice)] }).cancelBy).toBe('2026-09-30');
  });
});

it('takes an unknown vendor for an insurer where its mail says so', () => {
  const quotes = { kind: 'Your home insurance is due for renewal' };
  expect(onlyBill('2026-03-02', { notices: [mail('2026-03-01', { vendor: 'Harbourne', quotes })] }).category).toBe(
    'insurance',
  );
});
