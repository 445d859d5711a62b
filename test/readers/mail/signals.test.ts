import { expect, test } from 'vitest';
import { mayBeAboutABill } from '../../../src/readers/mail/first-look.js';
import { letter, read } from './letter.js';

const from = (address: string) => ({ from: { name: 'Billing', address } });

test.each([
  [
    'renewals.desk.example@gmail.com',
    'Your protection plan has been renewed for $349.99. If you did not authorize this, call +1 (555) 010-0142.',
  ],
  [
    'desk@invoices.example',
    'Your antivirus subscription renewed today: $429.00. To cancel and get a refund, call 555-010-0142 within 24 hours.',
  ],
  [
    'desk@invoices.example',
    'Ihr Antivirus-Abo wurde für 349,00 € verlängert. Für eine Erstattung rufen Sie uns an: +49 30 5550 1042.',
  ],
])('a renewal from %s that wants a phone call is a scam', (address, text) => {
  expect(read('Invoice', text, from(address)).scam).toMatch(/phone number/);
});

test.each([
  ['renewals@larkfield.example', 'Your policy renews on 1 March for £480. To cancel, call 020 7946 0142.'],
  ['desk@invoices.example', 'Your antivirus subscription renewed today: $29.00. Manage it in your account.'],
  ['robin.example@gmail.com', 'Dinner was $40. Call me on 555-010-0142 to cancel Friday.'],
])('ordinary mail from %s is not', (address, text) => {
  expect(read('Hello', text, from(address)).scam).toBeNull();
});

test.each([
  ['We miss you', 'Your reading list is waiting.', 'inactive', null],
  ['Hello', 'You haven’t logged in since October.', 'inactive', null],
  ['Wir vermissen dich', 'Schau doch bitte wieder vorbei, es ist viel passiert.', 'inactive', null],
  ['Your month in review', 'You have used 180 GB of your 2 TB.', 'figure', 0.09],
  ['Votre espace', 'Vous avez utilisé 50 Go sur 200 Go.', 'figure', 0.25],
  ['ストレージのお知らせ', '200 GB 中 50 GB を使用中です。', 'figure', 0.25],
  ['Storage', 'You are using 12% of your storage.', 'figure', 0.12],
])('"%s: %s" says how much the service is used', (subject, text, kind, share) => {
  const reading = read(subject, text);
  expect(reading.usage).toMatchObject([{ vendor: 'Larkfield', kind, share }]);
  expect(reading.notices).toEqual([]);
  expect(mayBeAboutABill(letter(subject, text))).toBe(true);
});

test.each(['Storage from 200 GB to 2 TB.', 'Get 20% off storage.', 'If we miss you, the courier will leave a card.'])(
  '"%s" does not',
  (text) => {
    expect(read('Hello', text).usage).toEqual([]);
  },
);
