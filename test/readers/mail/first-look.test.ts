import { expect, test } from 'vitest';
import { hasBillingWord, mayBeAboutABill } from '../../../src/readers/mail/first-look.js';
import { letter } from './letter.js';

test.each([
  ['Lunch on Friday?', 'I plan to be there at one. Can you bring the rent book?'],
  ['This week in gardens', 'Bulbs to plant now.\nManage your subscription preferences or unsubscribe.'],
  ['Your order has shipped', 'Total: $34.00, charged to your card. Tracking number 0042.'],
  ['Receipt for your ride', 'Thanks for riding. Total paid: $14.20'],
  ['50% off this weekend', 'Shop now. Members save $10 with code SPRING.'],
  ['New sign-in', 'Your account was used on a new device.'],
  ['Ihre Bestellung wurde versandt', 'Die Rechnung über 49,90 € liegt dem Paket bei.'],
])('"%s" is set aside', (subject, text) => {
  expect(mayBeAboutABill(letter(subject, text))).toBe(false);
});

test.each([
  ['a receipt that may or may not recur', letter('Your receipt', 'Total: $20.00')],
  [
    'an invoice after a long body',
    letter('Documents', `${'Kind regards. '.repeat(2000)}\nInvoice\nBilling period: March\nTotal due: $20.00`),
  ],
  ['an invoice in markup alone', letter('March', '', { markup: [{ '@type': 'Invoice' }] })],
  ['a language that only a model reads', letter('Η συνδρομή σας', 'Ανανεώνεται αύριο.')],
])('%s is let through', (_, mail) => {
  expect(mayBeAboutABill(mail)).toBe(true);
});

test('a billing word is found in any case, with or without its accents', () => {
  expect(['RENEWAL', 'Kündigung', 'kundigung', '請求', 'See you soon'].map(hasBillingWord)).toEqual([
    true,
    true,
    true,
    true,
    false,
  ]);
});
