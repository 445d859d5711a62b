import { describe, expect, it } from 'vitest';
import { addDays } from '../../src/values/dates.js';
import { datesEvery, onlyBill, rebuild, row } from '../support/evidence.js';

const TODAY = '2026-12-01';
const paid = (dates: string[], text: string, amount: number | number[], fields = {}) =>
  dates.map((date, at) =>
    row(date, text, -(typeof amount === 'number' ? amount : amount[at % amount.length]!), fields),
  );
const monthly = (first: string, count: number) => datesEvery('P1M', first, count);
const found = (rows: ReturnType<typeof paid>) =>
  rebuild(TODAY, { rows }).bills.map(({ interval, charges }) => `${interval} x${charges.length}`);
const SEASONS = [14_210, 13_155, 9620, 7180, 6405, 8830, 6011, 5570, 7745, 9902, 12_040, 15_113];

describe('what recurs', () => {
  it.each([
    ['P1W', 8],
    ['P2W', 8],
    ['P4W', 8],
    ['P1M', 3],
    ['P2M', 6],
    ['P3M', 3],
    ['P6M', 3],
    ['P1Y', 2],
  ])('finds %s in %i payments', (interval, count) => {
    expect(found(paid(datesEvery(interval, '2025-01-07', count), 'NORDLICHT', 4500))).toEqual([
      `${interval} x${count}`,
    ]);
  });

  it('finds one bill behind changing references', () => {
    const texts = ['SPOTIFY P432629721', 'SPOTIFY P518830044', 'SPOTIFY P609912387'];
    const rows = monthly('2026-09-03', 3).map((date, at) => row(date, texts[at]!, -1199));
    expect(onlyBill(TODAY, { rows })).toMatchObject({ vendor: 'Spotify', category: 'music' });
  });

  it('names a bill without references that are all letters', () => {
    const rows = monthly('2026-09-03', 3).map((date, at) =>
      row(date, `TUNELY*${['QXKZT', 'BMWPL', 'RRTAH'][at]}`, -999),
    );
    expect(onlyBill(TODAY, { rows }).vendor).toBe('Tunely');
  });

  it('finds two bills behind a processor that names neither', () => {
    const first = paid(monthly('2026-09-03', 3), 'PAYPAL INST XFER', 499);
    expect(found([...first, ...paid(monthly('2026-09-20', 3), 'PAYPAL INST XFER', 1200)])).toEqual([
      'P1M x3',
      'P1M x3',
    ]);
  });

  it('finds a weekly box in four payments', () => {
    expect(found(paid(datesEvery('P1W', '2026-11-02', 4), 'NORDLICHT SUBSCRIPTION', 6000))).toEqual(['P1W x4']);
  });

  it('finds one bill behind changing memos and towns', () => {
    const texts = ['NORDLICHT LEEDS', 'NORDLICHT YORK', 'NORDLICHT', 'NORDLICHT THANKS', 'NORDLICHT HULL'];
    expect(found(monthly('2026-01-03', 10).map((date, at) => row(date, texts[(at * at) % 5]!, -999)))).toEqual([
      'P1M x10',
    ]);
  });

  it('follows a bill that is charged every thirty days', () => {
    expect(found(paid(datesEvery('P30D', '2025-01-07', 20), 'NORDLICHT', 999))).toEqual(['P30D x20']);
  });

  it('follows a bill across a pause, a new price and a new card', () => {
    const later = paid(monthly('2026-03-21', 4), 'NORDLICHT', 1299, { sourceId: 'new-card' });
    const bill = onlyBill(TODAY, { rows: [...paid(monthly('2025-01-07', 6), 'NORDLICHT', 999), ...later] });
    expect(bill).toMatchObject({ amountMinor: 1299, accountId: 'new-card', anchorDay: 21 });
  });

  it('follows a bill that goes from monthly to yearly', () => {
    const rows = [
      ...paid(monthly('2024-06-07', 6), 'NORDLICHT', 999),
      ...paid(['2024-12-07', '2025-12-07'], 'NORDLICHT', 9900),
    ];
    expect(onlyBill(TODAY, { rows })).toMatchObject({ interval: 'P1Y', amountMinor: 9900, nextDate: '2026-12-07' });
  });

  it('takes ten months in one charge for a year, not for a rise', () => {
    for (const date of ['2026-07-07', '2026-06-20']) {
      const rows = [...paid(monthly('2026-01-07', 6), 'NORDLICHT', 999), ...paid([date], 'NORDLICHT', 9900)];
      expect(onlyBill(TODAY, { rows }).prices.map(({ interval }) => interval)).toEqual(['P1M', 'P1Y']);
    }
  });

  it('finds a yearly premium that rose', () => {
    expect(found(paid(['2025-03-02', '2026-03-09'], 'NORDLICHT INSURANCE', [41_200, 46_850]))).toEqual(['P1Y x2']);
  });

  it('finds a utility that is paid by hand, early or late', () => {
    const dates = monthly('2025-06-15', 16).map((date, at) => addDays(date, [0, 6, -5, 3, -7, 8, 1][at % 7]!));
    expect(onlyBill(TODAY, { rows: paid(dates, 'NORTHSHIRE WATER', SEASONS) })).toMatchObject({
      interval: 'P1M',
      variable: true,
      category: 'utility',
      charges: { length: 16 },
    });
  });

  it('finds gas and electricity at one payee', () => {
    const gas = paid(monthly('2025-12-04', 12), 'NORTH ENERGY', SEASONS);
    const electricity = paid(
      monthly('2025-12-19', 12),
      'NORTH ENERGY',
      SEASONS.map((amount) => 3000 + (amount % 1777)),
    );
    expect(found([...gas, ...electricity])).toEqual(['P1M x12', 'P1M x12']);
  });

  it('finds two bills on one day, and two of one price', () => {
    const first = paid(monthly('2026-01-04', 8), 'NORDLICHT', 999);
    expect(found([...first, ...paid(monthly('2026-01-04', 8), 'NORDLICHT', 499)])).toEqual(['P1M x8', 'P1M x8']);
    expect(found([...first, ...paid(monthly('2026-01-18', 8), 'NORDLICHT', 999)])).toEqual(['P1M x8', 'P1M x8']);
  });

  it('does not take three apps a week apart for one weekly bill', () => {
    const apps = [
      ['03', 299],
      ['10', 699],
      ['18', 1099],
    ] as const;
    const rows = apps.flatMap(([day, price]) => paid(monthly(`2026-09-${day}`, 3), 'APPLE.COM/BILL', price));
    expect(found([...rows, row('2026-10-14', 'APPLE.COM/BILL', -449)])).toEqual(['P1M x3', 'P1M x3', 'P1M x3']);
  });

  it('finds a bill whose third payment is already a rise', () => {
    expect(found(paid(monthly('2026-09-03', 3), 'NORDLICHT', [1549, 1549, 1799]))).toEqual(['P1M x3']);
  });

  it('finds a delivery pass among the shopping', () => {
    const shopping = paid(datesEvery('P3D', '2026-01-01', 80), 'FRESH MARKET', SEASONS.slice(0, 11));
    expect(found([...shopping, ...paid(monthly('2026-01-09', 8), 'FRESH MARKET', 799)])).toEqual(['P1M x8']);
  });
});

describe('what only looks as if it recurs', () => {
  it('passes over a supermarket with three similar amounts near the 22nd', () => {
    const amounts = Array.from({ length: 26 }, (_, at) => 2000 + ((at * 7919) % 9000));
    const visits = [...datesEvery('P1W', '2026-06-02', 13), ...datesEvery('P1W', '2026-06-06', 13)];
    for (const name of ['FRESH MARKET', 'NORDLICHT']) {
      const similar = paid(['2026-06-22', '2026-07-21', '2026-08-22'], name, [5410, 5395, 5420]);
      expect(found([...paid(visits, name, amounts), ...similar])).toEqual([]);
    }
  });

  it.each([
    'TRANSFER TO SAVINGS',
    'FIRST BANK CREDIT CARD PAYMENT',
    'ATM 12 ELM ST',
    'Umbuchung Tagesgeld',
    'INTEREST CHARGE',
  ])('passes over %s', (text) => {
    expect(found(paid(monthly('2026-01-01', 10), text, 20_000))).toEqual([]);
  });

  it('passes over money that arrives in another account of the household', () => {
    const dates = monthly('2026-01-01', 10);
    const out = paid(dates, 'Dauerauftrag Alex Doe', 20_000);
    expect(found(out)).toHaveLength(1);
    expect(found([...out, ...paid(dates, 'Alex Doe', -20_000, { sourceId: 'second' })])).toEqual([]);
  });

  it('passes over a standing order to someone who sends round sums back', () => {
    const out = paid(monthly('2026-01-01', 10), 'Dauerauftrag Alex Doe', 20_000);
    const back = paid(['2026-02-11', '2026-05-20', '2026-08-09'], 'Alex Doe', [-5000, -30_000, -12_000]);
    const small = paid(['2026-02-11', '2026-05-20', '2026-08-09'], 'Alex Doe', [-2000, -3000, -4000]);
    expect(found([...out, ...back])).toEqual([]);
    expect(found([...out, ...small])).toHaveLength(1);
  });

  it('passes over the same coffee on a yearly trip', () => {
    expect(found(paid(['2025-07-12', '2026-07-11'], 'NORDLICHT', 380))).toEqual([]);
  });

  it('passes over the Friday taxi and the monthly tank', () => {
    expect(found(paid(datesEvery('P1W', '2026-01-02', 30), 'CITY TAXI', 1800))).toEqual([]);
    expect(found(paid(monthly('2026-01-02', 10), 'NORDLICHT FUEL', SEASONS))).toEqual([]);
  });
});
