import { describe, expect, it } from 'vitest';
import { read, refusal, subscriptions } from './read-sample.js';

const wallos = (...changes: object[]) =>
  JSON.stringify(
    changes.map((change) => ({
      Renewal: 'Automatic',
      Name: 'Moss &amp; Fern&#039;s',
      'Payment Cycle': 'Every 3 Months',
      'Next Payment': '2027-01-15',
      Price: '$45.5',
      Category: 'No category',
      'Paid By': 'Ida',
      URL: 'https://moss.example',
      Notes: '',
      Active: 'Yes',
      'Cancellation Date': '2027-01-10',
      ...change,
    })),
    null,
    1,
  );

describe('a Wallos export', () => {
  it('gives bills, and takes a cancellation date for a reminder', async () => {
    expect(await read(wallos({}), { homeCurrency: 'CAD' })).toEqual({
      kind: 'subscriptions',
      format: 'wallos',
      subscriptions: [
        {
          vendor: "Moss & Fern's",
          plan: null,
          price: { amountMinor: 4550, currency: 'CAD' },
          currencyFrom: 'sign',
          interval: 'P3M',
          nextDate: '2027-01-15',
          noticePeriod: null,
          termEnd: null,
          category: null,
          owner: 'Ida',
          status: 'active',
          isPrivate: false,
        },
      ],
    });
  });

  it('ends what is inactive or paid once', async () => {
    const listed = await subscriptions(
      wallos({ 'Payment Cycle': 'One-time' }, { 'Payment Cycle': 'Monthly', Active: 'No' }),
    );
    expect(listed).toMatchObject([
      { interval: null, status: 'ended' },
      { interval: 'P1M', status: 'ended' },
    ]);
  });

  it('lets kr follow the home currency or the flag', async () => {
    const file = wallos({ Price: '€5' }, { Price: 'kr99' });
    const currencies = async (given: object) => (await subscriptions(file, given)).map(({ price }) => price?.currency);
    expect(await currencies({ homeCurrency: 'DKK' })).toEqual(['EUR', 'DKK']);
    expect(await currencies({ currency: 'NOK' })).toEqual(['EUR', 'NOK']);
    expect(await refusal(file)).toMatch(/^Line 15: .*--currency/);
  });
});

describe('a spreadsheet', () => {
  it('is read whatever it calls its columns', async () => {
    const file = [
      'Our subscriptions',
      'Service;Cost;Billed;Renews on;Notice (days);Who',
      'Streaming',
      'Fernflix;12,99 €;monthly;15.01.2027;;Ida',
      'Alder Cover;1.200 €;Annually;01.06.2027;30;',
      'Larch News;4 €/week;;;;',
      'Total;1.216,99 €',
    ];
    expect(await subscriptions(file)).toMatchObject([
      {
        vendor: 'Fernflix',
        price: { amountMinor: 1299, currency: 'EUR' },
        interval: 'P1M',
        nextDate: '2027-01-15',
        owner: 'Ida',
      },
      { price: { amountMinor: 120000 }, interval: 'P1Y', nextDate: '2027-06-01', noticePeriod: 'P30D' },
      { price: { amountMinor: 400 }, interval: 'P1W', nextDate: null },
    ]);
  });

  it('takes the cadence from the column that holds the price', async () => {
    const listed = await subscriptions(['Name,Monthly cost,Yearly cost', 'Fernflix,12.99,', 'Alder Cover,,120']);
    expect(listed.map(({ interval }) => interval)).toEqual(['P1M', 'P1Y']);
  });

  it.each([
    ['Fernflix,cheap,monthly,2027-01-15', /^Line 2: .*not a price/],
    ['Fernflix,5,twice a month,2027-01-15', /^Line 2: .*not a period/],
    ['Fernflix,5,monthly,01/02/2027', /--date-order/],
    [',5,monthly,2027-01-15', /^Line 2: .*no name/],
  ])('refuses %s', async (row, message) => {
    expect(await refusal(['Name,Price,Cycle,Next payment', row])).toMatch(message);
  });

  it('is not seen in a statement that has a due date', async () => {
    expect((await read(['Date,Due date,Payee,Amount', '2026-03-14,2026-04-01,Gym,-1.00'])).kind).toBe('statement');
  });
});

describe('its own export', () => {
  const bill = {
    vendor: '=Fern &amp; Co',
    plan: 'Duo',
    interval: 'P1Y',
    nextDate: '2027-06-01',
    noticePeriod: 'P3M',
    termEnd: '2028-06-01',
    category: 'insurance',
    status: 'cancelling',
    owner: 'Ida',
  };
  const wanted = [{ ...bill, price: { amountMinor: 12500, currency: 'KWD' }, isPrivate: true }];
  const json = (change = {}) =>
    JSON.stringify({
      format: 'renewals-export',
      version: 1,
      bills: [{ ...bill, amountMinor: 12500, currency: 'KWD', private: true, ...change }],
    });

  it('comes back whole from CSV and from JSON', async () => {
    const header = 'vendor,plan,amount,currency,interval,nextDate,noticePeriod,termEnd,category,status,owner,private';
    expect(
      await subscriptions([
        header,
        "'=Fern &amp; Co,Duo,12.500,KWD,P1Y,2027-06-01,P3M,2028-06-01,insurance,cancelling,Ida,true",
      ]),
    ).toEqual(wanted);
    expect(await subscriptions(json())).toMatchObject(wanted);
  });

  it('names the field that is wrong', async () => {
    expect(await refusal(json({ nextDate: '2027-02-30' }))).toMatch(/bills\.0\.nextDate/);
  });
});
