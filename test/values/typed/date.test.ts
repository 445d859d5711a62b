import { expect, it } from 'vitest';
import { parseTypedDate } from '../../../src/values/typed/date.js';

const FRIDAY = '2026-12-25';

it.each(
  Object.entries({
    '2027-03-03': [
      '2027-03-03',
      '2027/3/3',
      '3 March',
      'March 3 2027',
      'Mar 3rd, 2027',
      'on the 3rd of March',
      '3-Mar-27',
      'Wed 3 Mar 2027',
      '03/03/2027',
      '2027 Mar 3',
    ],
    '2027-03-15': ['15/03/2027', '3/15/2027', '15.3.27', '15.3.'],
    '2026-12-25': ['today', '25 Dec', 'this Friday'],
    '2026-12-26': ['Tomorrow'],
    '2026-12-28': ['monday', 'next Mon'],
    '2027-01-01': ['Friday', 'next week', 'the 1st'],
    '2027-01-08': ['in 2 weeks', 'two weeks from now'],
    '2027-01-25': ['in a month'],
    '2026-12-22': ['3 days ago'],
    '2027-12-24': ['24 December'],
    '2028-02-29': ['29 Feb'],
    '2025-09-01': ['1 Sept 2025'],
  }).flatMap(([date, texts]) => texts.map((text) => [text, date])),
)('reads %s as %s', (text, date) => {
  expect(parseTypedDate(text, FRIDAY)).toBe(date);
});

it.each([
  ['03/04/2027', 'Type "3 April 2027" or "4 March 2027"'],
  ['3/4', 'could be two days'],
  ['30 February', 'not a day in the calendar'],
  ['2027-02-29', 'not a day in the calendar'],
  ['13/13/2027', 'not a day in the calendar'],
  ['the 32nd', 'not a day in the calendar'],
  ['March 2027', 'not a date'],
  ['27-03-15', 'not a date'],
  ['3 March or April', 'not a date'],
  ['soon', 'not a date'],
  ['3 March 2207', 'Check the year'],
  ['999 years ago', 'Check the year'],
  ['', 'Nothing was typed'],
])('refuses %j', (text, reason) => {
  expect(() => parseTypedDate(text, FRIDAY)).toThrow(reason);
});
