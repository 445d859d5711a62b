import { expect, it } from 'vitest';
import { parseTypedInterval } from '../../../src/values/typed/interval.js';

it.each(
  Object.entries({
    P1M: ['P1M', 'p1m', 'Monthly', 'month', 'a month', 'per month', '/mo', 'once a month', '1m'],
    P3M: ['every 3 months', 'quarterly', 'three months', '3-monthly', "3 months' notice"],
    P6M: ['half-yearly', 'semiannual', 'twice a year', 'half a year'],
    P1Y: ['year', 'annually', 'per annum', '12 months', 'P12M'],
    P2Y: ['biennial', '2 yrs'],
    P2W: ['fortnightly', 'every other week', 'bi-weekly', '14 days'],
    P60D: ['60 days'],
  }).flatMap(([interval, texts]) => texts.map((text) => [text, interval])),
)('reads %s as %s', (text, interval) => {
  expect(parseTypedInterval(text)).toBe(interval);
});

it.each(['bimonthly', 'bi-annual'])('asks which %s is meant', (text) => {
  expect(() => parseTypedInterval(text)).toThrow('two meanings');
});

it.each(['', '3', '0 months', '-1 month', '1.5 months', '1000 days', 'P1M2D', 'sometimes'])(
  'refuses %j with examples',
  (text) => {
    expect(() => parseTypedInterval(text)).toThrow('"monthly"');
  },
);
