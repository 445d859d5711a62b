import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { addDays } from '../../../src/values/dates.js';
import { amounts, dates, refusal, statement } from './read-sample.js';

const withAmounts = (...cells: string[]) => [
  'Date;Payee;Amount',
  ...cells.map((cell) => `2026-03-14;Fernhill;${cell}`),
];
const withDates = (...cells: string[]) => ['Date;Payee;Amount', ...cells.map((cell) => `${cell};Fernhill;-1.00`)];

describe('numbers', () => {
  it('settles the format once for the file', async () => {
    expect(await amounts(withAmounts('-110.7 €', '-3.000', '−100,00', '-1.000,00 €'))).toEqual([
      -11070, -300000, -10000, -100000,
    ]);
    expect(await amounts(withAmounts('-3.000', '-12,50'))).toEqual([-300000, -1250]);
    expect(await amounts(withAmounts('-3.000', '-12.50'))).toEqual([-300, -1250]);
  });

  it.each([
    ['12.50-', -1250],
    ['($1,234.50)', -123450],
    ['- 1\u00a0234,50', -123450],
    ['-1,23,456.00', -12345600],
    ['-,05', -5],
    ['-12,-', -1200],
    ['12.50 DR', -1250],
    ['-1.25E+1', -1250],
    ['-12.989999999999', -1299],
  ])('reads %s', async (cell, minor) => {
    expect(await amounts(withAmounts(cell))).toEqual([minor]);
  });

  it('asks for the currency where three decimals may be thousands', async () => {
    const file = withAmounts('-12.500', '-3.250');
    expect(await refusal(file)).toMatch(/^Line 2: .*--currency/);
    expect(await amounts(file, { currency: 'KWD' })).toEqual([-12500, -3250]);
    expect(await amounts(file, { currency: 'EUR' })).toEqual([-1250000, -325000]);
  });
});

describe('currency', () => {
  const currencyOf = async (...given: Parameters<typeof statement>) => (await statement(...given)).rows[0]?.currency;

  it('takes the file, then the flag, then what is remembered, then the home currency', async () => {
    const remembered = { currency: 'CHF' };
    expect(await currencyOf(withAmounts('-£1.00'), { currency: 'EUR', remembered })).toBe('GBP');
    expect(await currencyOf(withAmounts('-1.00'), { currency: 'eur', remembered })).toBe('EUR');
    expect(await currencyOf(withAmounts('-1.00'), { remembered })).toBe('CHF');
    expect((await statement(withAmounts('-1.00'))).takenCurrency).toEqual({ code: 'USD', from: 'household' });
  });

  it('lets a shared sign follow the home currency, or asks', async () => {
    expect(await currencyOf(withAmounts('-$1.00'), { homeCurrency: 'NZD' })).toBe('NZD');
    expect(await currencyOf(['Datum;Text;Belopp', '2026-03-14;Gym;-1,00 kr'])).toBe('SEK');
    expect(await refusal(withAmounts('-1,00 kr'))).toMatch(/--currency/);
  });

  it('keeps two columns of currencies apart', async () => {
    const { rows } = await statement(['Date,Payee,CAD$,USD$', '2026-03-14,Gym,-5.00,', '2026-03-15,Kiosk,,-2.00']);
    expect(rows).toMatchObject([
      { amountMinor: -500, currency: 'CAD' },
      { amountMinor: -200, currency: 'USD' },
    ]);
  });
});

describe('dates', () => {
  it.each([
    '14 mars 2026',
    'Mar 14, 2026',
    '14. März 2026',
    '2026年3月14日',
    'Sat, 14 Mar 2026 23:10:00 GMT',
    '2026-03-14T23:59:00-08:00',
    '3/14/26 6:05 PM',
    '46095',
    '14032026',
  ])('reads %s', async (cell) => {
    expect(await dates(withDates(cell))).toEqual(['2026-03-14']);
  });

  it('asks where both orders fit, and takes the flag over what is remembered', async () => {
    const file = withDates('01/05/2026', '02/05/2026', '03/05/2026');
    expect(await refusal(file)).toMatch(/^Line 2: .*1 May 2026 or 5 Jan 2026.*--date-order/);
    expect((await dates(file, { remembered: { dateOrder: 'dmy' } }))[0]).toBe('2026-05-01');
    const flagged = await statement(file, { dateOrder: 'mdy', remembered: { dateOrder: 'dmy' } });
    expect([flagged.rows[0]?.date, flagged.settled.dateOrder]).toEqual(['2026-01-05', 'mdy']);
  });

  it('takes the file over what is remembered, and refuses a flag that cannot be', async () => {
    const file = withDates('01/05/2026', '13/05/2026');
    expect((await dates(file, { remembered: { dateOrder: 'mdy' } }))[0]).toBe('2026-05-01');
    expect(await refusal(file, { dateOrder: 'mdy' })).toMatch(/^Line 3: .*month first/);
  });

  it.each([
    ['the order of the rows', withDates('03/05/2026', '03/11/2026', '04/02/2026', '04/09/2026')],
    ['a title', ['Up to 03/31/2026', ...withDates('03/05/2026')]],
    ['a balance row', [...withDates('03/05/2026'), '03/31/2026;Closing balance;10.00']],
    ['a second date', ['Date,Posted,Payee,Amount', '03/05/2026,03/07/2026,Gym,-1.00']],
    ['the name of the column', ['Date (MM/DD/YYYY),Payee,Amount', '03/05/2026,Gym,-1.00']],
    ['years that would scatter', withDates('26-03-05', '26-03-12', '26-03-27')],
  ])('settles the order by %s', async (_, file) => {
    expect((await dates(file))[0]).toBe('2026-03-05');
  });
});

describe('signs', () => {
  it('asks where every amount is positive', async () => {
    const file = withAmounts('12.00', '8.00');
    expect(await refusal(file)).toMatch(/--charges positive/);
    expect(await statement(file, { charges: 'positive' })).toMatchObject({
      settled: { charges: 'positive' },
      rows: [{ amountMinor: -1200 }, { amountMinor: -800 }],
    });
    expect(await amounts(file, { remembered: { charges: 'positive' } })).toEqual([-1200, -800]);
  });

  it('knows a card by its repayment, whatever is remembered', async () => {
    const file = [...withAmounts('12.00', '8.00'), '2026-03-20;PAYMENT - THANK YOU;-20.00'];
    expect(await amounts(file, { remembered: { charges: 'negative' } })).toEqual([-1200, -800, 2000]);
  });

  it('does not take a rising balance for proof, since a debt rises too', async () => {
    const file = [
      'Date,Payee,Amount,Balance',
      '2026-03-14,Fernhill,20.00,120.00',
      '2026-03-15,Payment,-50.00,70.00',
      '2026-03-16,Alder,5.00,75.00',
    ];
    expect(await refusal(file)).toMatch(/--charges/);
  });

  it('takes a payment that names no payee for a repayment, and says so', async () => {
    const { rows, assumptions } = await statement([...withAmounts('12.00', '8.00'), '2026-03-20;Payment;-20.00']);
    expect(rows.map(({ amountMinor }) => amountMinor)).toEqual([-1200, -800, 2000]);
    expect(assumptions).toContainEqual(expect.stringContaining('positive amounts were read as charges'));
  });

  it('reads marks in two languages, and does not let a flag flatten unknown ones', async () => {
    const marked = (out: string, into: string) => [
      'Date,Payee,Amount,Direction',
      `2026-03-14,Gym,9.00,${out}`,
      `2026-03-15,Larch,5.00,${into}`,
    ];
    expect(await amounts(marked('借 Dr', '贷 Cr'))).toEqual([-900, 500]);
    expect(await refusal(marked('allan', 'mewn'), { charges: 'positive' })).toMatch(/^Line 2: "allan"/);
  });

  it('reads a negative debit among positive ones as a reversal', async () => {
    const file = ['Date,Payee,Debit,Credit', '2026-03-14,Gym,9.00,', '2026-03-15,Gym,9.00,', '2026-03-16,Gym,-9.00,'];
    expect(await amounts(file)).toEqual([-900, -900, 900]);
  });
});

it('reads any rows back, in any separator, number format, date order and order of columns', async () => {
  const row = fc.record({
    day: fc.nat(700),
    minor: fc.integer({ min: 1, max: 900_000 }),
    out: fc.boolean(),
    description: fc.constantFrom('Alder, Birch & Co', 'Say "Moss"', 'Zoë; Ltd'),
  });
  const style = fc.record({
    separator: fc.constantFrom(',', ';', '\t'),
    locale: fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH'),
    date: fc.constantFrom('$1-$2-$3', '$3/$2/$1', '$2/$3/$1', '$3.$2.$1'),
    order: fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 }),
  });
  const property = fc.asyncProperty(
    fc.array(row, { maxLength: 12 }),
    style,
    async (rows, { separator, locale, date, order }) => {
      const wanted = [{ day: 24, minor: 1250, out: true, description: 'Fernhill' }, ...rows].map(
        ({ day, minor, out, description }) => ({
          date: addDays('2025-01-01', day),
          description,
          amountMinor: out ? -minor : minor,
          currency: 'USD',
        }),
      );
      const lines = wanted.map((one) => {
        const size = (Math.abs(one.amountMinor) / 100).toLocaleString(locale, { minimumFractionDigits: 2 });
        return [
          one.date.replace(/(\d+)-(\d+)-(\d+)/, date),
          one.description,
          ...(one.amountMinor < 0 ? [size, ''] : ['', size]),
        ];
      });
      const file = [['Date', 'Payee', 'Paid out', 'Paid in'], ...lines].map((cells) =>
        order.map((index) => `"${cells[index]?.replaceAll('"', '""')}"`).join(separator),
      );
      expect((await statement(file)).rows).toEqual(wanted);
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 120 });
});
