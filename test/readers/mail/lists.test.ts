import { expect, test } from 'vitest';
import { read } from './letter.js';

const items = (subject: string, text: string) =>
  read(subject, text).notices.map(({ vendor, plan, amountMinor, nextDate }) => [vendor, plan, amountMinor, nextDate]);

test('each row that renews on a day of its own is a notice', () => {
  const text = 'Domain\tExpires\tPrice\nfern.example\t3 March 2027\t$14.00\nmoss.example\t19 March 2027\t$32.00';
  expect(items('Your domains will renew soon', text)).toEqual([
    ['Larkfield', 'fern.example', 1400, '2027-03-03'],
    ['Larkfield', 'moss.example', 3200, '2027-03-19'],
  ]);
});

test('so is each block of a receipt', () => {
  const text = 'Mail Plus\nRenews 10 March 2027\n$4.00\nVault\nRenews 10 February 2028\n$30.00\nTotal\t$34.00';
  expect(items('Your receipt', text)).toEqual([
    ['Larkfield', 'Mail Plus', 400, '2027-03-10'],
    ['Larkfield', 'Vault', 3000, '2028-02-10'],
  ]);
});

test('rows that renew together are one bill', () => {
  const text = 'Service\tRenews\tPrice\nHosting\t3 March 2027\t$14.00\nBackups\t3 March 2027\t$2.00\nTotal\t$16.00';
  expect(items('Your plan will renew soon', text)).toEqual([['Larkfield', null, 1600, '2027-03-03']]);
});
