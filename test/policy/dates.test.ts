import { describe, expect, it } from 'vitest';
import { row, instruction } from '../support/evidence.js';
import { added, BASELINE, cards, cardsBetween, judge, kept, kinds, mail, receipts } from './judging.js';
import { cancelRule, keepRule, usd } from './summary.js';

const NEW = { sourceAddedOn: '2026-01-01' };

describe('a trial', () => {
  const trial = mail('2026-03-01', { ...NEW, kind: 'trial_ending', amountMinor: 1299, nextDate: '2026-03-15' });
  const notices = [trial, ...receipts('2026-03-15', [1299, 1299], NEW)];
  const allTrials = cancelRule({ scope: { kind: 'trials' } });
  const tiers = (evidence, rules) => judge('2026-03-02', evidence, { rules }).map(({ tier }) => tier);

  it('is one card, and later neither a rise nor a new vendor, kept or not', () => {
    expect(cards('2026-03-01', { notices })).toMatchObject([{ actBy: '2026-03-14' }]);
    expect(cardsBetween('2026-03-01', '2026-04-20', { notices })).toEqual(['2026-03-01 trial_converting']);
    expect(cardsBetween('2026-03-02', '2026-04-20', { notices, instructions: [kept('2026-03-02', 1299)] })).toEqual([]);
  });

  it('is one card when it was paid for, or when a reminder is a day out', () => {
    const token = mail('2026-03-01', { ...NEW, amountMinor: 100 });
    const reminder = mail('2026-03-12', { ...NEW, kind: 'trial_ending', amountMinor: 1299, nextDate: '2026-03-16' });
    expect(cardsBetween('2026-03-01', '2026-04-20', { notices: [token, reminder, ...notices] })).toHaveLength(1);
  });

  it('becomes a rise if it converts above its stated price', () => {
    const evidence = { notices: [trial, mail('2026-03-15', { amountMinor: 1999 })] };
    expect(cardsBetween('2026-03-01', '2026-03-15', evidence)).toEqual([
      '2026-03-01 trial_converting',
      '2026-03-15 price_rise',
    ]);
  });

  it('whose card never came is followed by one for the new vendor', () => {
    expect(kinds('2026-03-15', { notices })).toEqual(['new_vendor']);
  });

  it('does not wait for a backfill, and is silent if it simply runs out', () => {
    expect(kinds('2026-03-02', { notices }, { historyPending: true })).toEqual(['trial_converting']);
    expect(kinds('2026-03-02', { notices: [{ ...trial, renewsItself: false }] })).toEqual([]);
  });

  it('is cancelled by a rule, and by nothing less', () => {
    expect(tiers({ notices }, [allTrials])).toEqual(['cancel']);
    expect(tiers({ notices }, [{ ...allTrials, makerId: 'ben' }])).toEqual(['escalate']);
    expect(tiers({ notices }, [allTrials, keepRule(2000)])).toEqual(['escalate']);
    expect(tiers({ notices: [{ ...trial, disputed: true }] }, [allTrials])).toEqual(['escalate']);
    expect(tiers({ notices: [{ ...trial, vendor: 'Harbour Insurance' }] }, [allTrials])).toEqual(['escalate']);
  });

  it('is not cancelled again once the owner has stopped that', () => {
    const instructions = [
      instruction('2026-03-01', { kind: 'cancel_requested' }),
      instruction('2026-03-02', { kind: 'cancel_abandoned' }),
    ];
    expect(tiers({ notices, instructions }, [allTrials])).toEqual(['escalate']);
  });
});

describe('a new vendor', () => {
  const notices = receipts('2026-03-10', [999, 999, 999, 999], NEW);

  it('is one card, for 100 days or until it is kept', () => {
    expect(cardsBetween('2026-03-10', '2026-06-20', { notices })).toEqual(['2026-03-10 new_vendor']);
    expect(kinds('2026-06-17', { notices })).toEqual(['new_vendor']);
    expect(kinds('2026-06-18', { notices })).toEqual([]);
    expect(kinds('2026-03-12', { notices, instructions: [kept('2026-03-11', 999)] })).toEqual([]);
  });

  it('is not the baseline, a bill added by hand, or one whose history is still coming', () => {
    expect(kinds('2026-03-10', { notices: receipts('2026-03-10', [999]) })).toEqual([]);
    expect(kinds('2026-03-10', { instructions: [added('2026-03-10', { price: usd(999), interval: 'P1M' })] })).toEqual(
      [],
    );
    expect(kinds('2026-03-10', { notices }, { historyPending: true })).toEqual([]);
  });

  it('is cancelled under a rule for that vendor, if the charge is no older than the rule', () => {
    expect(judge('2026-03-10', { notices }, { rules: [cancelRule()] })).toMatchObject([
      { tier: 'cancel', ruleId: 'cancel-rule' },
    ]);
    expect(kinds('2026-03-12', { notices }, { rules: [cancelRule({ madeOn: '2026-03-11' })] })).toEqual(['new_vendor']);
    const instructions = [instruction('2026-03-10', { kind: 'edit', fields: { category: 'insurance' } })];
    expect(
      judge('2026-03-10', { notices, instructions }, { rules: [cancelRule()] }).map(({ tier }) => tier),
    ).not.toContain('cancel');
  });
});

describe('a long term', () => {
  const yearly = (amountMinor, fields = {}) => ({
    notices: [mail('2025-06-01', { interval: 'P1Y', amountMinor, ...fields })],
  });
  const ground = (today, evidence, context) => judge(today, evidence, context).map((each) => each.ground);

  it('with a notice period is one card ahead of its last day, again each year', () => {
    const instructions = [
      added('2026-12-01', { price: usd(4000), interval: 'P1Y', nextDate: '2027-06-01', noticePeriod: 'P3M' }),
    ];
    expect(cardsBetween('2026-12-01', '2028-07-01', { instructions })).toEqual([
      '2027-02-07 notice_deadline',
      '2028-02-08 notice_deadline',
    ]);
    expect(cards('2027-02-28', { instructions })).toMatchObject([{ actBy: '2027-02-28' }]);
    expect(cards('2027-03-01', { instructions })).toEqual([]);
  });

  it('that is billed monthly is one card before its end, and none once it rolls', () => {
    const instructions = [
      added('2027-05-01', { price: usd(3000), interval: 'P1M', nextDate: '2027-05-15', termEnd: '2027-09-30' }),
    ];
    expect(cardsBetween('2027-05-01', '2028-01-01', { instructions })).toEqual(['2027-09-08 notice_deadline']);
  });

  it("is not a monthly receipt's own period", () => {
    expect(kinds('2026-03-25', { notices: [mail('2026-03-10', { termEnd: '2026-04-10' })] })).toEqual([]);
  });

  it('is big above auto-approve, and renews silently at it', () => {
    expect(cardsBetween('2026-04-01', '2026-06-10', yearly(10_001))).toEqual(['2026-05-10 big_renewal']);
    expect(judge('2026-05-10', yearly(10_000))).toMatchObject([{ facts: { kind: 'renewal' }, tier: 'renew' }]);
    expect(ground('2026-05-10', yearly(15_000), { rules: [keepRule(16_500, 'P1Y')] })).toEqual(['rule']);
  });

  it("stays one card when the vendor's own date differs by a day", () => {
    const reminder = mail('2026-05-20', {
      kind: 'renewal_notice',
      interval: 'P1Y',
      amountMinor: 15_000,
      nextDate: '2026-05-31',
    });
    expect(cardsBetween('2026-05-01', '2026-06-10', { notices: [...yearly(15_000).notices, reminder] })).toHaveLength(
      1,
    );
  });

  it('is assumed of a renewal notice with no cadence, even on the day itself', () => {
    const renewal = (date) => ({
      notices: [mail(date, { kind: 'renewal_notice', interval: null, amountMinor: 15_000, nextDate: '2026-06-01' })],
    });
    expect(kinds('2026-05-20', renewal('2026-05-20'))).toEqual(['big_renewal']);
    expect(kinds('2026-06-01', renewal('2026-06-01'))).toEqual(['big_renewal']);
  });

  it('in another currency goes by its last charge, then by a rough rate, and else is asked about', () => {
    expect(kinds('2026-05-10', yearly(9000, { currency: 'JPY' }))).toEqual([]);
    expect(kinds('2026-05-10', yearly(90_000, { currency: 'JPY' }))).toEqual(['big_renewal']);
    expect(kinds('2026-05-10', yearly(500, { currency: 'MNT' }))).toEqual(['big_renewal', 'notice_unknown']);
    const euros = yearly(9500, { currency: 'EUR' });
    expect(kinds('2026-05-10', euros)).toEqual(['big_renewal']);
    expect(
      kinds('2026-05-10', { ...euros, rows: [row('2025-06-02', 'STREAMLY', -9900, { ...BASELINE, memberId: 'ana' })] }),
    ).toEqual([]);
  });

  it('is trusted after three payments at one price, until a press or a rise', () => {
    const paid = (...amounts) => ({
      notices: receipts(`${2026 - amounts.length}-06-01`, amounts, { interval: 'P1Y' }),
    });
    const renewal = (evidence, context) =>
      judge('2026-05-10', evidence, context).find(({ facts }) => facts.kind === 'big_renewal').ground;
    expect(renewal(paid(15_000, 15_000, 15_000))).toBe('trusted');
    expect(renewal(paid(15_000, 15_000, 15_000), { distrusted: true })).toBe('needs_decision');
    expect(renewal(paid(15_000, 15_000))).toBe('needs_decision');
    expect(renewal(paid(15_000, 15_000, 15_000, 15_500))).toBe('needs_decision');
  });
});

describe('a routine bill', () => {
  it('renews silently, or is only tracked above auto-approve', () => {
    const monthly = (amount) => ({ notices: receipts('2026-07-20', [amount, amount, amount]) });
    expect(judge('2026-10-15', monthly(1549))).toMatchObject([{ tier: 'renew', ground: 'under_auto_approve' }]);
    expect(judge('2026-10-15', monthly(20_000))).toMatchObject([{ tier: 'track', ground: 'routine' }]);
    expect(judge('2026-10-01', monthly(1549))).toEqual([]);
  });
});

describe('a plain deadline', () => {
  const passport = added('2026-01-01', { nextDate: '2026-09-01', lead: 'P60D' });

  it('is raised at its lead time, and holds until it is done', () => {
    expect(cardsBetween('2026-06-25', '2026-09-10', { instructions: [passport] })).toEqual(['2026-07-03 deadline']);
    expect(kinds('2026-09-05', { instructions: [passport] })).toEqual(['deadline']);
    expect(
      kinds('2026-08-02', {
        instructions: [passport, instruction('2026-08-01', { kind: 'settled', dueOn: '2026-09-01' })],
      }),
    ).toEqual([]);
  });
});
