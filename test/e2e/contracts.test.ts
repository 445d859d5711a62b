import { describe, expect, it } from 'vitest';
import { testHousehold } from '../support/household.js';
import { buildMail } from '../support/mail-builder.js';
import { buildPdf } from '../support/pdf-builder.js';
import { textOf } from '../support/recording-chat.js';
import { statement } from '../support/vendor-mails.js';

const contract = (
  notice = 'Notice must be sent by email to contracts@quillon.example.',
  period = 'sixty (60) days',
) => [
  'Quillon Systems Ltd',
  'Order Form',
  'Account number: QS-4471',
  'Start date: June 1, 2025',
  'End date: May 31, 2026',
  'Total annual fees: $6,000.00',
  'This order renews automatically for a further 12 months unless either party gives',
  `notice at least ${period} before the end of the term.`,
  notice,
];

const invoice = buildMail({
  from: 'Quillon Systems <billing@quillon.example>',
  to: 'alex@home.example',
  date: '2025-06-01',
  subject: 'Your Quillon Systems receipt',
  text: 'Thank you for your payment for your annual subscription.\n\nAmount paid: $6,000.00\nService period: June 1, 2025 - May 31, 2026',
});

async function withInvoice(today = '2026-03-01') {
  const home = await testHousehold({ today });
  await home.connect('Alex');
  await home.receive('Alex', invoice);
  return home;
}

describe('a large yearly bill', () => {
  it('is asked about, and its contract is the answer', async () => {
    const home = await withInvoice();
    expect(home.openCards().map(({ title }) => title)).toEqual([
      'Does Quillon Systems need notice? · 6,000.00 USD a year',
    ]);

    const { text } = await home.import([buildPdf([contract()])]);
    await home.settle();
    expect(text).toContain('It is kept with Quillon Systems. Its notice period is 60 days.');
    expect(home.openCards()).toEqual([]);
    expect(await home.json('list')).toMatchObject([{ termEnd: '2026-05-31', cancelBy: '2026-03-31' }]);
    expect((await home.run('show Quillon')).text).toContain('sixty (60) days before the end of the term');
    expect(await home.json('deadlines')).toMatchObject([{ vendor: 'Quillon Systems', yearlyMinor: 6000_00 }]);
  });

  it('takes "there is none" as the answer', async () => {
    const home = await withInvoice();
    await home.press(home.openCards()[0]!, 'Done');
    await home.goTo('2026-05-20');
    expect(home.openCards().map(textOf)).toEqual([expect.not.stringContaining('whether it needs notice')]);
  });

  it('never has a card that says all is well while its notice is unknown', async () => {
    const home = await withInvoice();
    await home.press(home.openCards()[0]!, 'Ignore');
    await home.goTo('2026-05-20');
    const [card] = home.openCards().map(textOf);
    expect(card).toContain('I do not know whether it needs notice.');
    expect(card).not.toContain('Nothing speaks against it');
  });
});

describe('notice under a contract', () => {
  it('goes where the contract says, names the account and the term, and its day is kept', async () => {
    const home = await withInvoice('2026-03-20');
    await home.import([contract().join('\n')]);
    await home.settle();
    await home.press(home.openCards()[0]!, 'Cancel');
    await home.goTo('2026-03-21');
    const sent = await home.sentBy('Alex');
    expect(sent).toMatchObject([{ to: expect.stringContaining('contracts@quillon.example') }]);
    expect(sent[0].text).toMatch(/QS-4471/);
    expect(sent[0].text).toMatch(/31 May 2026|May 31, 2026/);
    expect(sent[0].text).toMatch(/confirm/);
    expect((await home.run('show Quillon')).text).toMatch(/Notice given +21 Mar 2026/);
  });

  it('waits for the owner where the address is not the vendor’s own', async () => {
    const home = await withInvoice('2026-03-20');
    await home.import([contract('Notice must be sent by email to legal@elsewhere.example.').join('\n')]);
    await home.settle();
    await home.press(home.openCards()[0]!, 'Cancel');
    await home.goTo('2026-03-21');
    expect(await home.sentBy('Alex')).toEqual([]);
    expect(textOf(home.openCards()[0]!)).toContain('legal@elsewhere.example');
  });

  it('is a letter to print, a week sooner, where it must go by post', async () => {
    const home = await withInvoice('2026-03-15');
    await home.import([contract('Notice must be sent by registered post to 4 Mill Lane, Leeds LS1 4AB.').join('\n')]);
    await home.settle();
    expect(await home.json('list')).toMatchObject([{ cancelBy: '2026-03-24' }]);
    await home.press(home.openCards()[0]!, 'Cancel');
    await home.goTo('2026-03-16');
    expect(await home.sentBy('Alex')).toEqual([]);
    const letter = await home.press(home.openCards()[0]!, 'Show the letter');
    expect(letter.text).toMatch(/4 Mill Lane[^]*QS-4471/);
  });
});

describe('a contract that is handed over', () => {
  it('makes a bill by itself, is stored once, and leaves with an undo', async () => {
    const home = await testHousehold();
    const [{ importId }] = (await home.import([contract().join('\n')])).data;
    await home.import([contract().join('\n')]);
    expect(await home.json('list')).toMatchObject([{ vendor: 'Quillon Systems', yearlyMinor: 6000_00 }]);
    expect(await home.db.document.count()).toBe(1);
    await home.run(`imports undo ${importId}`);
    expect([await home.json('list'), await home.db.document.count()]).toEqual([[], 0]);
  });

  it('stays private with its bill', async () => {
    const home = await testHousehold();
    await home.import([contract().join('\n')], 'Sam', '--private');
    expect(await home.json('deadlines', 'Alex')).toEqual([]);
    expect(await home.json('deadlines', 'Sam')).toHaveLength(1);
  });

  it('counts with the longer of two periods, and asks which holds', async () => {
    const home = await withInvoice('2026-02-01');
    const { text } = await home.import([[...contract(), 'Notice period: 30 days'].join('\n')]);
    await home.settle();
    expect(text).toContain('two notice periods, 60 days and 30 days');
    expect(await home.json('list')).toMatchObject([{ cancelBy: '2026-03-31' }]);
    expect(home.openCards().map(({ title }) => title)).toEqual([expect.stringContaining('states two notice periods')]);
    await home.run('edit Quillon --notice "30 days"');
    await home.settle();
    expect(home.openCards()).toEqual([]);
  });

  it.each([
    ['a scan', buildPdf([[]]), 'it may be a scan'],
    ['locked', buildPdf([contract()], { locked: true }), 'it needs a password'],
  ])('that is %s is refused with the cause, and the question stays', async (_, pdf, cause) => {
    const home = await withInvoice();
    expect((await home.import([pdf], 'Alex', '--bill Quillon')).text).toContain(cause);
    await home.settle();
    expect(home.openCards()).toHaveLength(1);
  });
});

it('lets a member type each part of a bill', async () => {
  const home = await testHousehold();
  await home.run(
    'add Plover --per-seat 12 --seats 5 --every month --next 2026-03-09 --term-end 2026-12-08 --notice P2M',
  );
  await home.run('add Rates --yearly 1500 --every month --months-off Feb,Mar --next 2026-04-01');
  expect(await home.json('list')).toMatchObject([
    {
      vendor: 'Plover',
      amountMinor: 60_00,
      seats: 5,
      yearlyMinor: 720_00,
      termEnd: '2026-12-08',
      cancelBy: '2026-10-07',
    },
    { vendor: 'Rates', amountMinor: 150_00, yearlyMinor: 1500_00, seats: null, termEnd: null },
  ]);
});

describe('a contract and the bank’s lines for it', () => {
  const lease = [
    'Mietvertrag zwischen der Bürotechnik Hallweg GmbH und der Kestrel Design GmbH (Mieter)',
    'Der Vertrag beginnt am 01.07.2023 und wird für die Dauer von 36 Monaten geschlossen.',
    'Die monatliche Miete beträgt 189,00 EUR zzgl. MwSt.',
    'Die Kündigungsfrist beträgt drei Monate.',
  ].join('\n');
  const statement = [
    'Date,Description,Amount,Currency',
    ...['2025-12', '2026-01', '2026-02'].map((month) => `${month}-04,BUEROTECHNIK HALLWEG MIETE,-224.91,EUR`),
  ].join('\n');

  it.each([
    ['contract', [lease, statement]],
    ['statement', [statement, lease]],
  ])('are one bill at what is really paid, with the %s first', async (_, files) => {
    const home = await testHousehold({ currency: 'EUR' });
    for (const file of files) await home.import([file]);
    expect(await home.json('list')).toMatchObject([
      { amountMinor: 224_91, nextDate: '2026-03-04', termEnd: '2026-06-30' },
    ]);
    expect((await home.run('show hallweg')).text).toContain('From a bank statement and its contract.');
  });
});

describe('a bill by the seat', () => {
  const receipt = (date, seats, each) =>
    buildMail({
      from: 'Taskloom <billing@taskloom.example>',
      to: 'alex@home.example',
      date,
      subject: 'Your Taskloom receipt',
      text: `We charged your card for your monthly subscription.\n\n${seats} users x $${each}.00\nTotal paid: $${seats * each}.00`,
    });

  async function summaryAfter(each) {
    const home = await testHousehold();
    for (const [date, seats, price] of [
      ['2025-12-05', 9, 12],
      ['2026-01-05', 10, each],
      ['2026-02-05', 10, each],
    ])
      home.google.deliver('alex@home.example', receipt(date, seats, price), { receivedAt: new Date(date) });
    await home.connect('Alex');
    return { home, summary: home.postsTo('channel').find((post) => post.startsWith('Found')) };
  }

  it('has risen in the first summary only if a seat has', async () => {
    expect((await summaryAfter(12)).summary).not.toContain('Rose');
    expect((await summaryAfter(13)).summary).toContain('Rose');
  });

  it('tells a rise by the seat', async () => {
    const { home } = await summaryAfter(12);
    home.setClock('2026-03-05');
    await home.receive('Alex', receipt('2026-03-05', 12, 14));
    expect(textOf(home.openCards()[0]!)).toContain('for 12 seats (12.00 USD to 14.00 USD each)');
  });
});

it('does not say that a cancelled contract renews', async () => {
  const home = await withInvoice();
  await home.import([contract().join('\n')]);
  expect((await home.run('show Quillon')).text).toContain('It renews');
  expect((await home.run('edit Quillon --status cancelled')).text).not.toContain('It renews');
});

it('keeps a deadline listed until notice has left', async () => {
  const home = await withInvoice();
  await home.import([contract('Notice must be sent by registered post to 4 Mill Lane, Leeds.').join('\n')]);
  await home.run('cancel Quillon');
  await home.settle();
  expect(await home.json('deadlines')).toMatchObject([{ status: 'cancelling', cancelBy: '2026-03-24' }]);
  await home.press(home.openCards().at(-1)!, 'Done');
  expect(await home.json('deadlines')).toEqual([]);
});

it.each([
  ['1200.00', []],
  ['1350.00', [{ findings: ['price_rise'] }]],
])('holds a first debit of %s against a contract’s price before VAT', async (debit, decisions) => {
  const home = await testHousehold();
  await home.import([
    'Quillon Systems Ltd\nService Agreement\nStart date: March 5, 2026\nTerm: 12 months\nMonthly fee: $1,000.00',
  ]);
  await home.goTo('2026-03-08');
  await home.import([statement([['2026-03-05', 'DIRECT DEBIT QUILLON SYSTEMS', `-${debit}`]])]);
  expect(await home.json('list')).toMatchObject([{ amountMinor: Number(debit) * 100 }]);
  expect(await home.json('decisions')).toMatchObject(decisions);
});
