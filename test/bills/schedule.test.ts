import { describe, expect, it } from 'vitest';
import { datesEvery, notice, onlyBill, row, instruction } from '../support/evidence.js';

const add = (date: string, fields: object) =>
  instruction(date, { kind: 'add', fields: { vendor: 'Cover', ...fields } });

describe('due dates', () => {
  it('keeps the anchor day through short months', () => {
    const notices = [notice('2025-10-20', { kind: 'renewal_notice', nextDate: '2025-10-31' })];
    const days = ['2025-11-01', '2025-12-01', '2026-01-01', '2026-02-01', '2026-03-01'];
    const dates = days.map((today) => onlyBill(today, { notices }).nextDate);
    expect(dates).toEqual(['2025-11-30', '2025-12-31', '2026-01-31', '2026-02-28', '2026-03-31']);
  });

  it('finds the anchor day behind a short month', () => {
    const notices = ['2025-12-31', '2026-01-31', '2026-02-28'].map((date) => notice(date));
    expect(onlyBill('2026-03-01', { notices })).toMatchObject({ nextDate: '2026-03-31', anchorDay: 31 });
    const stated = [notice('2026-01-31', { nextDate: '2026-02-28' })];
    expect(onlyBill('2026-03-01', { notices: stated }).nextDate).toBe('2026-03-31');
  });

  it('returns to 29 February', () => {
    const notices = [notice('2024-02-29', { interval: 'P1Y' })];
    expect(onlyBill('2024-06-01', { notices }).nextDate).toBe('2025-02-28');
    const later = [...notices, ...['2025', '2026', '2027'].map((year) => notice(`${year}-02-28`, { interval: 'P1Y' }))];
    expect(onlyBill('2027-06-01', { notices: later }).nextDate).toBe('2028-02-29');
  });

  it('sees through a weekend', () => {
    const rows = ['2026-07-20', '2026-08-20', '2026-09-21'].map((date) => row(date, 'NORDLICHT', -20_000));
    expect(onlyBill('2026-09-25', { rows })).toMatchObject({ interval: 'P1M', nextDate: '2026-10-20', anchorDay: 20 });
  });

  it('sees through a weekend that moves a charge into the next month', () => {
    const rows = ['2026-03-31', '2026-04-30', '2026-06-01'].map((date) => row(date, 'NORDLICHT', -20_000));
    expect(onlyBill('2026-06-02', { rows }).nextDate).toBe('2026-06-30');
  });

  it('moves on once the due date is paid, and not before', () => {
    const invoice = notice('2026-03-01', { kind: 'bill', nextDate: '2026-03-20' });
    expect(onlyBill('2026-03-10', { notices: [invoice] }).nextDate).toBe('2026-03-20');
    expect(onlyBill('2026-03-10', { notices: [invoice, notice('2026-03-08')] }).nextDate).toBe('2026-04-20');
  });

  it('works out a cadence that no mail states', () => {
    const notices = datesEvery('P3M', '2026-01-05', 3).map((date) => notice(date, { interval: null }));
    expect(onlyBill('2026-08-01', { notices })).toMatchObject({ interval: 'P3M', nextDate: '2026-10-05' });
    expect(onlyBill('2026-02-01', { notices: notices.slice(0, 1) })).toMatchObject({ interval: null, nextDate: null });
  });

  it('lets an edited date anchor the schedule', () => {
    const notices = datesEvery('P1M', '2026-01-05', 5).map((date) => notice(date));
    const instructions = [instruction('2026-02-10', { kind: 'edit', fields: { nextDate: '2026-03-07' } })];
    expect(onlyBill('2026-05-06', { notices, instructions }).nextDate).toBe('2026-06-07');
  });
});

describe('the last day to cancel', () => {
  it('counts the notice period, again each year', () => {
    const instructions = [add('2026-10-01', { interval: 'P1Y', nextDate: '2027-06-01', noticePeriod: 'P3M' })];
    expect(onlyBill('2027-01-01', { instructions }).cancelBy).toBe('2027-02-28');
    expect(onlyBill('2027-06-02', { instructions }).cancelBy).toBe('2028-02-29');
  });

  it('follows the term, and the month once the contract rolls', () => {
    const instructions = [add('2026-10-01', { interval: 'P1M', nextDate: '2026-10-15', termEnd: '2027-09-30' })];
    expect(onlyBill('2027-01-01', { instructions })).toMatchObject({ nextDate: '2027-01-15', cancelBy: '2027-09-29' });
    expect(onlyBill('2027-10-01', { instructions })).toMatchObject({ termEnd: null, cancelBy: '2027-10-14' });
  });

  it('renews a term whose notice is longer than a month', () => {
    const fields = { interval: 'P1M', nextDate: '2026-10-15', termEnd: '2026-12-31', noticePeriod: 'P3M' };
    expect(onlyBill('2027-01-05', { instructions: [add('2026-10-01', fields)] }).termEnd).toBe('2027-12-31');
  });
});

describe('a plain deadline', () => {
  const settled = instruction('2027-03-05', { kind: 'settled', dueOn: '2027-03-01' });

  it('stays overdue until it is settled, and then ends', () => {
    const passport = add('2026-10-01', { nextDate: '2027-03-01', lead: 'P60D' });
    expect(onlyBill('2027-03-04', { instructions: [passport] })).toMatchObject({
      status: 'active',
      nextDate: '2027-03-01',
    });
    expect(onlyBill('2027-03-05', { instructions: [passport, settled] })).toMatchObject({
      status: 'ended',
      nextDate: null,
    });
  });

  it('comes round again if it has a cadence', () => {
    const inspection = add('2026-10-01', { nextDate: '2027-03-01', interval: 'P2Y', lead: 'P30D' });
    expect(onlyBill('2027-03-05', { instructions: [inspection, settled] }).nextDate).toBe('2029-03-01');
  });
});
