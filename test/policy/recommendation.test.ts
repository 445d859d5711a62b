import { describe, expect, it } from 'vitest';
import { choicesFor } from '../../src/policy/choices.js';
import { recommend } from '../../src/policy/recommendation.js';
import { summary, usd } from './summary.js';

const on = '2026-06-10';
const rise = { kind: 'price_rise', from: usd(1549), to: usd(1799), interval: 'P1M', percent: 16, cause: 'charged' };
const afterCancel = { kind: 'charge_after_cancel', on, cancelledOn: '2026-05-01', price: null, proof: 'statement' };
const offer = { kind: 'counter_offer', offer: usd(1200), roundsLeft: 1 };
const FINDINGS = [
  [rise, 'negotiate'],
  [{ ...rise, percent: 6 }, 'keep'],
  [{ ...rise, cause: 'above_agreed' }, 'dispute'],
  [{ ...rise, kind: 'spend_jump', startsOn: on }, 'later'],
  [{ ...rise, kind: 'spend_jump', seats: [2, 5] }, 'keep'],
  [{ ...rise, disputed: true }, 'later'],
  [{ kind: 'new_vendor' }, 'keep'],
  [{ kind: 'trial_converting' }, 'keep'],
  [{ kind: 'big_renewal' }, 'negotiate'],
  [{ kind: 'notice_deadline' }, 'negotiate'],
  [{ kind: 'payment_failed' }, 'done'],
  [{ kind: 'lapsed' }, 'done'],
  [{ kind: 'payment_due', dueOn: on }, 'done'],
  [{ kind: 'deadline', dueOn: on }, 'done'],
  [{ kind: 'double_charge', dates: [on, on], price: usd(3800) }, 'dispute'],
  [afterCancel, 'dispute'],
  [{ kind: 'duplicate_service', otherVendor: 'Tunely', sameVendor: false }, 'cancel'],
  [{ kind: 'unused', why: 'Only 9% is in use.', advice: 'downgrade' }, 'downgrade'],
  [{ kind: 'manual_step', request: 'cancel', reason: 'no_address' }, 'done'],
  [{ kind: 'manual_step', request: 'cancel', reason: 'confirm_address' }, 'accept'],
  [offer, 'accept'],
  [{ ...offer, offer: usd(1549) }, 'counter'],
  [{ ...offer, offer: null, roundsLeft: 0 }, 'keep'],
  [{ kind: 'proposal', assistant: 'Voice', choice: 'downgrade' }, 'downgrade'],
];

describe('a recommendation', () => {
  it.each(FINDINGS)('is a button of the card, with a reason: %j', (facts, expected) => {
    const { choice, reason } = recommend(summary({ category: 'phone' }), [facts]);
    expect(choice).toBe(expected);
    expect(choicesFor(summary(), [facts])).toContain(choice);
    expect(reason).toMatch(/^\S.*\.$/);
    expect(reason).not.toMatch(/undefined|null|NaN/);
  });

  it.each(['video', 'software', 'tax', 'housing'])(
    'is withheld on a rise of a %s bill, which does not bargain',
    (category) => {
      expect(recommend(summary({ category }), [rise]).isOpen).toBe(true);
    },
  );

  it('is to negotiate under a contract, and to cancel a trial that is not vital', () => {
    expect(recommend(summary({ category: 'software', noticePeriod: 'P60D' }), [rise]).choice).toBe('negotiate');
    expect(recommend(summary(), [{ kind: 'trial_converting' }]).choice).toBe('cancel');
  });

  it('puts lost money first, and gives a rise by the year', () => {
    expect(recommend(summary(), [rise, afterCancel]).choice).toBe('dispute');
    expect(recommend(summary(), [rise]).reason).toContain('30.00 USD a year');
  });

  it('does not say "charged" on the word of a mail', () => {
    const { reason } = recommend(summary(), [{ ...afterCancel, proof: 'mail' }]);
    expect(reason).toContain('The vendor says it renewed');
    expect(reason).not.toContain('were charged');
  });
});

describe('choices', () => {
  it.each([
    [[{ kind: 'new_vendor' }], 'keep cancel negotiate later ignore'],
    [[afterCancel, rise], 'keep cancel negotiate downgrade dispute later ignore'],
    [[{ kind: 'deadline' }], 'later ignore done'],
    [[offer], 'keep cancel later ignore accept counter'],
    [[{ ...offer, roundsLeft: 0 }], 'keep cancel later ignore accept'],
  ])('for %j', (findings, expected) => {
    expect(choicesFor(summary(), findings).join(' ')).toBe(expected);
  });
});
