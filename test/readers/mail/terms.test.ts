import { describe, expect, it } from 'vitest';
import { read } from './letter.js';

const noticeIn = (subject: string, body: string) => read(subject, body).notices;

describe('a term that ends', () => {
  it('keeps the price that is paid apart from the offers', () => {
    const body =
      'Your 18 month plan finishes on 20 March 2027. After that you will carry on paying $31 a month.\nSIM only\t$14 a month';
    expect(noticeIn('Your contract is nearly up', body)).toMatchObject([
      { amountMinor: 31_00, termEnd: '2027-03-20', termEnding: 'rolls_on', offers: [{ amountMinor: 14_00 }] },
    ]);
  });

  it.each([
    ['Your fixed tariff is ending', 'Your fixed tariff ends on 31 March 2027. You will move to our variable tariff.'],
    [
      'Ihre Preisgarantie endet',
      'Die Preisgarantie für Ihren Tarif endet am 31.03.2027. Danach gelten die neuen Preise.',
    ],
  ])('moves to another price: %s', (subject, body) => {
    expect(noticeIn(subject, body)).toMatchObject([{ termEnd: '2027-03-31', termEnding: 'new_price' }]);
  });
});

it.each([
  ['Your warranty is ending', 'The warranty on your washer ends on 12 March 2027.'],
  ['Your inspection is due', 'Your vehicle inspection expires on 12 March 2027. You can be fined $500 without one.'],
  ['Votre domaine expire', 'Votre nom de domaine tern.example arrive à expiration le 12 mars 2027.'],
])('%s lapses unless a person acts, and has no price', (subject, body) => {
  expect(noticeIn(subject, body)).toMatchObject([{ termEnd: '2027-03-12', termEnding: 'expires', amountMinor: null }]);
});

it('reads the day on which a card runs out, but not a gift card’s', () => {
  expect(noticeIn('Update your card', 'Your Visa ending in 0042 expires 03/2027.')).toMatchObject([
    { card: '0042', cardExpiresOn: '2027-03-31' },
  ]);
  expect(noticeIn('Spend it soon', 'Your gift card expires 03/2027.')).toEqual([]);
});

it('spells out instalments that are only counted', () => {
  const body =
    'Your council tax for the year is $1,010.00, by Direct Debit:\n1 instalment of $110.00 on 1 April 2027\n9 instalments of $100.00 from 1 May 2027';
  const [{ instalments }] = noticeIn('Your council tax bill', body);
  expect([instalments.length, instalments[0], instalments[9]]).toEqual([
    10,
    { date: '2027-04-01', amountMinor: 110_00 },
    { date: '2028-01-01', amountMinor: 100_00 },
  ]);
});

it('takes an order form’s row about cancelling for a term, and not for a cancellation', () => {
  const body =
    'Here is your order.\nSubscription period\t1 March 2027 - 29 February 2028\nAnnual fee\t$9,000\nCancellation notice\t45 days before the end';
  expect(noticeIn('Order form signed', body)).toMatchObject([
    { kind: 'renewal_notice', amountMinor: 9000_00, termEnd: '2028-02-29', noticePeriod: 'P45D' },
  ]);
});

it('makes a notice period of a last day', () => {
  const body =
    'Your plan will renew on 1 June 2027 for $4,000.00 a year. If you want to leave, let us know by 1 May 2027.';
  expect(noticeIn('Your renewal', body)).toMatchObject([{ nextDate: '2027-06-01', noticePeriod: 'P31D' }]);
});
