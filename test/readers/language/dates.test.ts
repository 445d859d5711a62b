import { expect, test } from 'vitest';
import { findDates } from '../../../src/readers/language/dates.js';
import { read, TODAY } from '../mail/letter.js';

test.each([
  ['2027-03-04', '2027-03-04'],
  ['March 4th, 2027', '2027-03-04'],
  ['4 Mar 2027', '2027-03-04'],
  ['04-MAR-27', '2027-03-04'],
  ['the 4th of March', '2027-03-04'],
  ['4. März 2027', '2027-03-04'],
  ['1er août 2027', '2027-08-01'],
  ['4 de março de 2027', '2027-03-04'],
  ['4 października', '2027-10-04'],
  ['2027年3月4日', '2027-03-04'],
  ['2027. 3. 4.', '2027-03-04'],
  ['3월 4일', '2027-03-04'],
  ['04.03.27', '2027-03-04'],
  ['03/16/2027 - 04/15/2027', '2027-03-16 2027-04-15'],
  ['Dec 16 – Jan 16, 2028', '2027-12-16 2028-01-16'],
  ['20 December', '2026-12-20'],
  ['the first of July', '2027-07-01'],
  ['March twenty-third, 2028', '2028-03-23'],
  ['am dritten März', '2027-03-03'],
  ['le premier avril', '2027-04-01'],
  ['el quince de mayo de 2027', '2027-05-15'],
  ['pierwszego marca', '2027-03-01'],
  ['三月二十一日', '2027-03-21'],
  ['you may first ask for the first March invoice', ''],
  ['up by 4.5%', ''],
  ['it ends today', '2027-02-10'],
  ['renew today', ''],
  ['tomorrow', '2027-02-11'],
  ['in two weeks', '2027-02-24'],
  ['on the 3rd', '2027-03-03'],
  ['30 February 2027', ''],
  ['March 2027', ''],
  ['version 1.2.3, 10.0.0.12', ''],
])('%s is %s', (text, expected) => {
  expect(
    findDates(text, TODAY)
      .map(({ date }) => date)
      .join(' '),
  ).toBe(expected);
});

test('without the day of the mail, yearless and relative dates are not guessed', () => {
  expect(findDates('on 4 March, or tomorrow', null)).toEqual([]);
});

test.each([
  ['dollars', 'Your plan renews on 03/04/2027 for $9.', '2027-03-04'],
  ['pounds', 'Your plan renews on 03/04/2027 for £9.', '2027-04-03'],
  ['a date that reads one way', 'Since 25/01/2026. Your plan renews on 03/04/2027 for $9.', '2027-04-03'],
  ["the mail's own day", 'Date: 10/02/2027\nYour plan renews on 03/04/2027 for $9.', '2027-04-03'],
])('the order of day and month follows %s', (_, text, expected) => {
  expect(read('Reminder', text).notices[0]?.nextDate).toBe(expected);
});

test('a yearless renewal date that has just passed is next year', () => {
  expect(read('Your receipt', 'Total: $90 a year. Renews on February 9.').notices[0]?.nextDate).toBe('2028-02-09');
});
