import { expect, it } from 'vitest';
import { parseTypedAmount } from '../../../src/values/typed/amount.js';

it.each([
  ['12,99', 'EUR', 1299, 'EUR'],
  ['12.9', 'GBP', 1290, 'GBP'],
  ['.99', 'USD', 99, 'USD'],
  ['0', 'USD', 0, 'USD'],
  ['€12.99', 'USD', 1299, 'EUR'],
  ['1.299,00 EUR', 'USD', 129_900, 'EUR'],
  ['usd1,299.50', 'EUR', 129_950, 'USD'],
  ['1\u202f299,50 zł', 'EUR', 129_950, 'PLN'],
  ['1 299', 'SEK', 129_900, 'SEK'],
  ['Fr. 1’299.50', 'EUR', 129_950, 'CHF'],
  ['1,234,567', 'USD', 123_456_700, 'USD'],
  ['₹1,23,456', 'USD', 12_345_600, 'INR'],
  ['$5', 'EUR', 500, 'USD'],
  ['$5', 'CAD', 500, 'CAD'],
  ['$5 AUD', 'CAD', 500, 'AUD'],
  ['US$ 5', 'CAD', 500, 'USD'],
  ['99 kr', 'NOK', 9900, 'NOK'],
  ['99,- €', 'USD', 9900, 'EUR'],
  ['¥1,200', 'USD', 1200, 'JPY'],
  ['１２００円', 'USD', 1200, 'JPY'],
  ['1.299', 'KWD', 1299, 'KWD'],
  ['$1,299', 'USD', 129_900, 'USD'],
  ['1,299', 'GBP', 129_900, 'GBP'],
])('reads %s in a household that uses %s', (text, home, amountMinor, currency) => {
  expect(parseTypedAmount(text, home)).toEqual({ amountMinor, currency });
});

it.each([
  ['1.299', 'Type "1299" or "1.29"'],
  ['12,990', 'could be two amounts'],
  ['$12.999', 'could be two amounts'],
  ['-5', 'negative'],
  ['€−5', 'negative'],
  ['(5.00)', 'negative'],
  ['5-', 'negative'],
  ['99 kr', 'Type the code'],
  ['€5 USD', 'two currencies'],
  ['5 beans', 'known currency'],
  ['5k', 'known currency'],
  ['1,2,3', 'not an amount'],
  ['12 99', 'not an amount'],
  ['1.299.00', 'not an amount'],
  ['1e3', 'not an amount'],
  ['5-10', 'not an amount'],
  ['free', 'not an amount'],
  ['0.125', 'too many decimals'],
  ['5.5 JPY', 'too many decimals'],
  ['9'.repeat(20), 'too large'],
  ['9'.repeat(61), 'over 60 characters'],
  [' ', 'Nothing was typed'],
])('refuses %j', (text, reason) => {
  expect(() => parseTypedAmount(text, 'EUR')).toThrow(reason);
});
