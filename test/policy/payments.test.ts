import { describe, expect, it } from 'vitest';
import { datesEvery, row, instruction } from '../support/evidence.js';
import { added, BASELINE, cards, cardsBetween, judge, kinds, mail, receipts } from './judging.js';
import { keepRule, usd } from './summary.js';

const line = (date, amountMinor = -1549) => row(date, 'STREAMLY', amountMinor, { ...BASELINE, memberId: 'ana' });
const history = receipts('2025-12-01', [1549, 1549, 1549]);

describe('a double charge', () => {
  const rows = [...datesEvery('P1M', '2026-01-05', 4), '2026-04-05'].map((date) => line(date));

  it('is one card, whatever the rules', () => {
    expect(cardsBetween('2026-04-01', '2026-05-01', { rows }, { rules: [keepRule(9000)] })).toEqual([
      '2026-04-05 double_charge',
    ]);
    expect(cards('2026-04-05', { rows })).toMatchObject([
      { facts: { dates: ['2026-04-05', '2026-04-05'], price: usd(1549) } },
    ]);
  });

  it('needs no earlier charge from a payee that bills', () => {
    const twice = ['2026-04-05', '2026-04-05'].map((date) => row(date, 'ALDER GYM', -3800, BASELINE));
    expect(kinds('2026-04-06', { rows: twice })).toEqual(['double_charge']);
  });

  it('is not a forgotten month made up days before the next', () => {
    const paid = (...dates) => ({ rows: [...datesEvery('P1M', '2025-09-05', 6), ...dates].map((date) => line(date)) });
    expect(kinds('2026-04-06', paid('2026-04-02', '2026-04-05'))).toEqual([]);
    expect(kinds('2026-04-06', paid('2026-03-05', '2026-04-02', '2026-04-05'))).toEqual(['double_charge']);
    expect(kinds('2026-04-06', paid('2026-04-05', '2026-04-05'))).toEqual(['double_charge']);
  });

  it('ends with a refund, and is only tracked when old', () => {
    expect(kinds('2026-04-09', { rows: [...rows, line('2026-04-08', 1549)] })).toEqual([]);
    expect(judge('2026-06-20', { rows })).toContainEqual(expect.objectContaining({ ground: 'too_old' }));
  });

  it('is not a receipt with its own line, a weekly bill, or arrears', () => {
    expect(kinds('2026-02-04', { notices: history, rows: [line('2026-02-03')] })).toEqual([]);
    expect(kinds('2026-01-23', { notices: receipts('2026-01-01', [900, 900, 900, 900], { interval: 'P1W' }) })).toEqual(
      [],
    );
    const late = [mail('2026-03-01', { kind: 'payment_failed' }), mail('2026-03-28'), mail('2026-04-01')];
    expect(kinds('2026-04-01', { notices: [...history, ...late] })).toEqual([]);
  });
});

describe('a charge after cancelling', () => {
  const cancelled = [...history, mail('2026-02-20', { kind: 'cancellation', amountMinor: null })];

  it('is only what the vendor says, until a statement shows it, which is news', () => {
    const evidence = { notices: [...cancelled, mail('2026-03-01')], rows: [line('2026-03-03')] };
    expect(cards('2026-03-01', evidence)).toMatchObject([{ facts: { proof: 'mail', cancelledOn: '2026-02-20' } }]);
    expect(cards('2026-03-03', evidence)).toMatchObject([{ facts: { proof: 'statement' } }]);
    expect(cardsBetween('2026-02-20', '2026-03-20', evidence)).toEqual([
      '2026-03-01 charge_after_cancel',
      '2026-03-03 charge_after_cancel',
    ]);
  });

  it('includes a renewal notice that names no amount', () => {
    const renewed = mail('2026-03-01', { kind: 'renewal_notice', amountMinor: null });
    expect(cards('2026-03-01', { notices: [...cancelled, renewed] })).toMatchObject([{ facts: { proof: 'mail' } }]);
  });

  it('is raised when the vendor ignores the request, a trial included', () => {
    const instructions = [
      instruction('2026-02-28', { kind: 'cancel_requested' }),
      instruction('2026-02-28', { kind: 'notice_given' }),
    ];
    expect(kinds('2026-03-01', { notices: [...history, mail('2026-03-01')], instructions })).toEqual([
      'charge_after_cancel',
    ]);
    const trial = mail('2026-02-15', { kind: 'trial_ending', nextDate: '2026-03-01' });
    expect(kinds('2026-03-02', { notices: [trial], rows: [line('2026-03-02')], instructions })).toEqual([
      'charge_after_cancel',
    ]);
  });

  it('is not one that was booked late, is owed for the notice period, or was refunded', () => {
    const sameDay = mail('2026-02-01', { kind: 'cancellation', amountMinor: null });
    expect(kinds('2026-02-04', { notices: [...history.slice(0, 2), sameDay], rows: [line('2026-02-03')] })).toEqual([]);
    const withNotice = [
      ...cancelled.map((each) => ({ ...each, noticePeriod: 'P1M' })),
      mail('2026-03-01'),
      mail('2026-04-01'),
    ];
    expect(cardsBetween('2026-02-20', '2026-04-02', { notices: withNotice })).toEqual([
      '2026-04-01 charge_after_cancel',
    ]);
    expect(
      kinds('2026-03-09', { notices: [...cancelled, mail('2026-03-01'), mail('2026-03-08', { kind: 'refund' })] }),
    ).toEqual([]);
  });
});

describe('a failed payment', () => {
  const failing = [...history, ...['2026-03-01', '2026-03-04'].map((date) => mail(date, { kind: 'payment_failed' }))];
  const ending = mail('2026-03-15', { kind: 'cancellation', amountMinor: null });

  it('is one card through the retries, and a receipt closes it', () => {
    expect(cardsBetween('2026-02-25', '2026-03-10', { notices: failing })).toEqual(['2026-03-01 payment_failed']);
    expect(kinds('2026-03-06', { notices: [...failing, mail('2026-03-06')] })).toEqual([]);
    expect(kinds('2026-06-01', { notices: failing })).toEqual([]);
  });

  it('becomes a lapse when the vendor cancels, but not when the owner does', () => {
    expect(kinds('2026-03-15', { notices: [...failing, ending] })).toEqual(['lapsed']);
    expect(kinds('2026-03-15', { notices: [...history, { ...ending, forNonPayment: true }] })).toEqual(['lapsed']);
    expect(kinds('2026-03-15', { notices: [...history, ending] })).toEqual([]);
    const instructions = [
      instruction('2026-03-10', { kind: 'cancel_requested' }),
      instruction('2026-03-10', { kind: 'notice_given' }),
    ];
    expect(kinds('2026-03-15', { notices: [...failing, ending], instructions })).toEqual([]);
  });
});

describe('a payment due', () => {
  const invoice = mail('2026-03-01', { kind: 'bill', nextDate: '2026-03-20' });
  const instructions = [instruction('2026-03-01', { kind: 'edit', fields: { paidByHand: true } })];

  it('is raised only for a bill paid by hand, until it is paid', () => {
    expect(kinds('2026-03-02', { notices: [invoice] })).toEqual([]);
    expect(cardsBetween('2026-03-01', '2026-03-25', { notices: [invoice], instructions })).toEqual([
      '2026-03-01 payment_due',
    ]);
    expect(kinds('2026-03-25', { notices: [invoice], instructions })).toEqual(['payment_due']);
    expect(cardsBetween('2026-03-03', '2026-03-25', { notices: [invoice, mail('2026-03-03')], instructions })).toEqual(
      [],
    );
    const done = [...instructions, instruction('2026-03-03', { kind: 'settled', dueOn: '2026-03-20' })];
    expect(cardsBetween('2026-03-03', '2026-03-25', { notices: [invoice], instructions: done })).toEqual([]);
  });

  it('comes a week ahead where no invoice does', () => {
    const rent = added('2026-03-01', { price: usd(90_000), interval: 'P1M', nextDate: '2026-04-01', paidByHand: true });
    expect(cardsBetween('2026-03-01', '2026-05-02', { instructions: [rent] })).toEqual([
      '2026-03-25 payment_due',
      '2026-04-24 payment_due',
    ]);
  });
});
