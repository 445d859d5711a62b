import { describe, expect, it } from 'vitest';
import { datesEvery, notice, onlyBill, row, instruction } from '../support/evidence.js';

function monthly(amounts: number[], fields = {}) {
  return datesEvery('P1M', '2026-01-05', amounts.length).map((date, at) =>
    notice(date, { amountMinor: amounts[at], ...fields }),
  );
}

function steps({ prices }: ReturnType<typeof onlyBill>) {
  return prices.map(({ from, amountMinor, origin }) => `${from} ${amountMinor} ${origin}`);
}

describe('prices', () => {
  it('dates a rise that was only charged', () => {
    const bill = onlyBill('2026-04-06', { notices: monthly([1549, 1549, 1549, 1799]) });
    expect(steps(bill)).toEqual(['2026-01-05 1549 charged', '2026-04-05 1799 charged']);
    expect(bill).toMatchObject({ amountMinor: 1799, variable: false, nextAmountMinor: null });
  });

  it('keeps small rises as prices, so that they add up', () => {
    expect(onlyBill('2026-04-06', { notices: monthly([1000, 1030, 1060, 1090]) }).prices).toHaveLength(4);
  });

  it('keeps an announced rise in the future until it starts', () => {
    const rise = notice('2026-02-20', { kind: 'price_change', amountMinor: 1799, effectiveOn: '2026-03-05' });
    const before = onlyBill('2026-02-21', { notices: [...monthly([1549, 1549]), rise] });
    expect(before).toMatchObject({ amountMinor: 1549, nextAmountMinor: 1799 });
    const after = onlyBill('2026-03-06', { notices: [...monthly([1549, 1549, 1799]), rise] });
    expect(steps(after)).toEqual(['2026-01-05 1549 charged', '2026-03-05 1799 announced']);
    expect(after.prices[1]?.seenOn).toBe('2026-02-20');
  });

  it('is not misled by a last charge at the old price', () => {
    const rise = notice('2026-01-20', { kind: 'price_change', amountMinor: 1799, effectiveOn: '2026-03-01' });
    const bill = onlyBill('2026-04-06', { notices: [...monthly([1549, 1549, 1549, 1799]), rise] });
    expect(bill.prices.map(({ amountMinor }) => amountMinor)).toEqual([1549, 1799]);
  });

  it('starts an undated rise at the next renewal', () => {
    const rise = notice('2026-02-20', { kind: 'price_change', amountMinor: 1799 });
    expect(onlyBill('2026-02-21', { notices: [...monthly([1549, 1549]), rise] }).prices[1]?.from).toBe('2026-03-05');
  });

  it('takes the old price from a lone announcement', () => {
    const fields = { amountMinor: 1799, previousAmountMinor: 1549, nextDate: '2026-03-05' };
    const bill = onlyBill('2026-02-21', { notices: [notice('2026-02-20', { kind: 'price_change', ...fields })] });
    expect(bill).toMatchObject({ amountMinor: 1549, nextAmountMinor: 1799, nextDate: '2026-03-05' });
  });

  it('sees a rise in a renewal notice', () => {
    const paid = notice('2025-06-01', { amountMinor: 40_000, interval: 'P1Y' });
    const fields = { amountMinor: 46_000, interval: null, nextDate: '2026-06-01' };
    const bill = onlyBill('2026-05-02', {
      notices: [paid, notice('2026-05-01', { kind: 'renewal_notice', ...fields })],
    });
    expect(bill).toMatchObject({ amountMinor: 40_000, nextAmountMinor: 46_000, interval: 'P1Y' });
  });

  it('counts a promotion from its first charge', () => {
    const laterPrice = { amountMinor: 800, from: null, afterCharges: 12 };
    const notices = monthly(Array<number>(12).fill(500), { laterPrice });
    const bill = onlyBill('2026-12-20', { notices });
    expect(steps(bill)).toEqual(['2026-01-05 500 charged', '2027-01-05 800 promotion_end']);
    expect(bill).toMatchObject({ amountMinor: 500, nextAmountMinor: 800 });
    expect(onlyBill('2026-06-20', { notices: notices.slice(0, 6) }).nextAmountMinor).toBeNull();
  });

  it.each(['receipt', 'bill'])('takes energy for one variable bill, from each %s', (kind) => {
    const notices = monthly([14_210, 13_155, 9620, 7180, 6405, 8830], { kind, interval: null });
    const bill = onlyBill('2026-06-06', { notices });
    expect(bill).toMatchObject({ variable: true, prices: [], amountMinor: 8830, interval: 'P1M' });
  });

  it('forgets one odd month', () => {
    expect(onlyBill('2026-07-06', { notices: monthly([3000, 3000, 3000, 3420, 3000, 3000]) }).prices).toHaveLength(1);
  });

  it('leaves the unit price alone when tax or seats change', () => {
    const notices = [
      notice('2026-01-05', { amountMinor: 2200, taxMinor: 200, seats: 2 }),
      notice('2026-02-05', { amountMinor: 2400, taxMinor: 400, seats: 2 }),
      notice('2026-02-17', { amountMinor: 720, prorated: true, seats: 3 }),
      notice('2026-03-05', { amountMinor: 3600, taxMinor: 600, seats: 3 }),
    ];
    const bill = onlyBill('2026-03-06', { notices });
    expect(bill.prices.map(({ netUnitMinor }) => netUnitMinor)).toEqual([1000, 1000, 1000]);
    expect(bill).toMatchObject({ amountMinor: 3600, seats: 3, nextDate: '2026-04-05' });
    expect(bill.charges).toHaveLength(4);
  });

  it('holds a quote against the charge before tax', () => {
    const trial = notice('2026-01-01', { kind: 'trial_ending', amountMinor: 1299, nextDate: '2026-01-15' });
    const mailed = onlyBill('2026-01-16', {
      notices: [trial, notice('2026-01-15', { amountMinor: 1413, taxMinor: 114 })],
    });
    const banked = onlyBill('2026-01-17', { notices: [trial], rows: [row('2026-01-16', 'STREAMLY', -1413)] });
    for (const { prices } of [mailed, banked])
      expect(prices.map(({ netUnitMinor }) => netUnitMinor)).toEqual([1299, 1299]);
  });

  it('takes no exchange rate for a price', () => {
    const rows = datesEvery('P1M', '2026-01-06', 4).map((date, at) =>
      row(date, 'STREAMLY', -[1420, 1444, 1398, 1490][at]!, { currency: 'EUR' }),
    );
    const bill = onlyBill('2026-04-07', { notices: monthly([1549, 1549]), rows });
    expect(steps(bill)).toEqual(['2026-01-05 1549 charged']);
    expect(bill.charges[0]).toMatchObject({ amountMinor: 1549, settled: { amountMinor: 1420, currency: 'EUR' } });
  });

  it('holds an edited amount until the price really changes', () => {
    const instructions = [
      instruction('2026-02-10', { kind: 'edit', fields: { price: { amountMinor: 1400, currency: 'USD' } } }),
    ];
    expect(onlyBill('2026-04-06', { notices: monthly([1549, 1549, 1549, 1549]), instructions }).amountMinor).toBe(1400);
    expect(onlyBill('2026-04-06', { notices: monthly([1549, 1549, 1549, 1799]), instructions }).amountMinor).toBe(1799);
  });

  it('does not let a remembered price hide a rise', () => {
    const fields = { vendor: 'Streamly', price: { amountMinor: 1549, currency: 'USD' } };
    const instructions = [instruction('2026-03-10', { kind: 'add', fields })];
    const bill = onlyBill('2026-03-10', { notices: monthly([1549, 1549, 1799]), instructions });
    expect(steps(bill)).toEqual(['2026-01-05 1549 charged', '2026-03-05 1799 charged']);
  });

  it('takes a typed price for a bill that is only announced', () => {
    const renewal = notice('2026-02-01', { kind: 'renewal_notice', amountMinor: 15_490, nextDate: '2026-03-05' });
    const instructions = [
      instruction('2026-02-10', { kind: 'edit', fields: { price: { amountMinor: 1549, currency: 'USD' } } }),
    ];
    for (const today of ['2026-02-11', '2026-03-06']) {
      expect(onlyBill(today, { notices: [renewal], instructions })).toMatchObject({
        amountMinor: 1549,
        nextAmountMinor: null,
      });
    }
  });
});
