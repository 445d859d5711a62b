import { utils, write } from '@e965/xlsx';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { buildPdf } from '../../support/pdf-builder.js';
import { amounts, refusal, statement } from './read-sample.js';

describe('a binary .xls', () => {
  const workbook = (bookType: 'biff8' | 'biff5') => {
    const rows = [
      ['Date', 'Payee', 'Amount'],
      [{ t: 'n', v: 46_095, z: 'dd/mm/yyyy' }, 'Ironworks Gym', -38.2],
    ];
    return write(utils.book_new(utils.aoa_to_sheet(rows), 'Rows'), { type: 'buffer', bookType }) as Buffer;
  };

  it.each(['biff8', 'biff5'] as const)('is read as %s', async (bookType) => {
    expect((await statement(workbook(bookType))).rows).toEqual([
      { date: '2026-03-14', description: 'Ironworks Gym', amountMinor: -3820, currency: 'USD' },
    ]);
  });

  it('is refused when cut short', async () => {
    expect(await refusal(workbook('biff8').subarray(0, 1500))).toContain('damaged');
  });
});

describe('MT940', () => {
  const file = [
    '{1:F01FERNDEFFXXXX0000000000}{4:',
    ':20:STARTUMS',
    ':25:50010060/0012345678',
    ':60F:C251230EUR1000,',
    ':61:2512310102DR38,2NDDTNONREF',
    ':86:105?00FOLGELASTSCHRIFT?20EREF+77?21SVWZ+Beitrag Jan',
    'uar?32Nordlicht Sp?33ort',
    ':61:260105RC5,00NTRFNONREF',
    ':86:/TRTP/SEPA OVERBOEKING/NAME/Oak Cafe/REMI/USTD//Terug/',
    ':61:260106C100,NTRFNONREF',
    ':86:Gift from Ida',
    ':62F:C260107EUR1056,80',
    '-}',
  ];

  it('gives rows by their day of booking, with the other party first', async () => {
    const { rows, accounts, assumptions } = await statement(file);
    expect(rows).toEqual([
      {
        date: '2026-01-02',
        description: 'Nordlicht Sport Beitrag Januar FOLGELASTSCHRIFT',
        amountMinor: -3820,
        currency: 'EUR',
        isDirectDebit: true,
      },
      { date: '2026-01-05', description: 'Oak Cafe Terug SEPA OVERBOEKING', amountMinor: -500, currency: 'EUR' },
      { date: '2026-01-06', description: 'Gift from Ida', amountMinor: 10_000, currency: 'EUR' },
    ]);
    expect(accounts).toMatchObject([
      { accountId: '50010060/0012345678', covers: { from: '2025-12-30', to: '2026-01-07' } },
    ]);
    expect(assumptions).toEqual([]);
  });

  it('is checked against its balances, and refused when broken or cut short', async () => {
    expect((await statement(file.toSpliced(9, 2))).assumptions.join()).toMatch(/Line 10: .*56.80 EUR.*-43.20 EUR/);
    expect(await refusal(file.slice(0, 9))).toContain('ends before its closing balance');
    expect(await refusal(file.with(7, ':61:261305D5,00NTRF'))).toMatch(/^Line 8: /);
  });
});

describe('a PDF', () => {
  const account = (last = '\tOak Cafe\t4.50\t\t1,857.30') => [
    'Fern Bank statement',
    '20 Dec 2025 - 19 Jan 2026',
    'Date\tDescription\tMoney out\tMoney in\tBalance',
    '20 Dec\tStart balance\t\t\t£1,000.00',
    '22 Dec\tDirect debit to\t38.20',
    '\tIronworks Gym',
    '\tSalary\t\t900.00\t1,861.80',
    `03 Jan${last}`,
    '19 Jan\tEnd balance\t\t\t£1,857.30',
  ];
  const pdf = (...pages: string[][]) => buildPdf(pages, { columnWidth: 110 });

  it('gets its years from its period, and its signs from its columns', async () => {
    expect((await statement(pdf(account().slice(0, 6), account().slice(6)))).rows).toEqual([
      { date: '2025-12-22', description: 'Direct debit to Ironworks Gym', amountMinor: -3820, currency: 'GBP' },
      { date: '2025-12-22', description: 'Salary', amountMinor: 90_000, currency: 'GBP' },
      { date: '2026-01-03', description: 'Oak Cafe', amountMinor: -450, currency: 'GBP' },
    ]);
  });

  it("keeps a printer's code in the margin out of the row beside it", async () => {
    const { rows } = await statement(pdf(account().with(6, '^*0700412*\tSalary\t\t900.00\t1,861.80')));
    expect(rows).toEqual((await statement(pdf(account()))).rows);
  });

  describe('with several accounts', () => {
    const current = account().toSpliced(2, 0, 'Account 10004411 Everyday');
    const savings = (...rows) => [
      'Statement of account 10004411',
      'Account 10007788 Savings',
      'Date\tDescription\tMoney out\tMoney in\tBalance',
      '20 Dec\tStart balance\t\t\t£50.00',
      ...rows,
    ];
    const sums = async (file) =>
      (await statement(file)).accounts.map((one) => [one.accountId, one.transactions.map((row) => row.amountMinor)]);

    it('gives each its own rows', async () => {
      expect(await sums(pdf(current, savings('31 Dec\tInterest\t\t0.20\t50.20')))).toEqual([
        ['10004411', [-3820, 90_000, -450]],
        ['10007788', [20]],
      ]);
    });

    it('leaves out one that has none', async () => {
      expect(await sums(pdf(current, savings()))).toEqual([['10004411', [-3820, 90_000, -450]]]);
    });

    it('finds the right one after an idle one, an empty one or a summary', async () => {
      const [everyday, saved] = [
        ['10004411', [-3820, 90_000, -450]],
        ['10007788', [20]],
      ];
      const interest = savings('31 Dec\tInterest\t\t0.20\t50.20');
      expect(await sums(pdf(savings().slice(1), current))).toEqual([everyday]);
      expect(await sums(pdf(['Account 10007788 Savings\t50.20', ...current], interest))).toEqual([everyday, saved]);
      const emptied = [...current.slice(0, 3), ...savings('22 Dec\tRent\t50.00\t\t0.00').slice(2)];
      const fromEmpty = savings('31 Dec\tInterest\t\t0.20\t0.20').map((line) => line.replace('£50.00', '£0.00'));
      expect(await sums(pdf(emptied, fromEmpty))).toEqual([['10004411', [-5000]], saved]);
    });

    it('is refused where any does not add up', async () => {
      expect(await refusal(pdf(current, savings('31 Dec\tInterest\t\t0.30\t50.20')))).toContain('does not add up');
    });

    it('is not one whose next page carries its balance over, under its IBAN', async () => {
      const next = [
        'IBAN GB00FERN00000010004411',
        '22 Dec\tBalance brought forward\t\t\t1,861.80',
        ...current.slice(8),
      ];
      expect(await sums(pdf(current.slice(0, 8), next))).toEqual([['10004411', [-3820, 90_000, -450]]]);
    });
  });

  it('keeps a dated note out of the next row', async () => {
    const card = [
      'Card statement, closing date 03/20/2026',
      'Previous balance\t$0.00',
      'New balance\t$42.70',
      '03/15\tIronworks Gym\t38.20',
      '03/15\tIncludes a foreign fee',
      '03/16\tOak Cafe\t4.50',
    ];
    expect((await statement(pdf(card))).rows.map(({ description }) => description)).toEqual([
      'Ironworks Gym',
      'Oak Cafe',
    ]);
  });

  it('of a card is read by its balances, with the charges as money out', async () => {
    const card = [
      'Card statement, closing date 03/20/2026',
      'Previous balance\t$100.00',
      'New balance\t$42.70',
      'Minimum payment due\t$25.00',
      '03/14\tPayment, thank you\t-100.00',
      '03/15\tIronworks Gym\t38.20',
      '03/16\tOak Cafe\t4.50',
    ];
    expect(await amounts(pdf(card))).toEqual([10_000, -3820, -450]);
    expect(await refusal(pdf(card.slice(0, -1)))).toContain(
      'do not add up to its balances, from 100.00 USD to 42.70 USD',
    );
  });

  it('is read by its headings and their totals', async () => {
    const sections = [
      'Statement for March 1, 2026 through March 31, 2026',
      'Deposits and additions',
      '03/13\tAlder Works\t900.00',
      'Total deposits\t\t900.00',
      'Withdrawals',
      '03/15\tIronworks Gym\t38.20',
      '03/16\tOak Cafe\t4.50',
      'Total withdrawals\t\t42.70',
    ];
    expect(await amounts(pdf(sections))).toEqual([90_000, -3820, -450]);
  });

  it('takes the direction of unsigned rows from the running balance', async () => {
    const rows = [
      'Kontoauszug',
      'Alter Kontostand\t\t\t100,00 EUR',
      '14.03.2026\tNordlicht\t38,20\t61,80',
      '15.03.2026\tIda\t10,00\t71,80',
    ];
    expect(await amounts(pdf(rows))).toEqual([-3820, 1000]);
  });

  it('is refused with the reason', async () => {
    expect(await refusal(pdf(account('\tOak Cafe\t4.60\t\t1,857.30')))).toContain('do not add up');
    expect(await refusal(pdf(account().toSpliced(7, 1)))).toContain('do not add up');
    expect(await refusal(pdf(['Statement', '2026-03-14\tOak Cafe\t-4.50']))).toContain('no balance or total');
    expect(await refusal(pdf(['Invoice', '2026-03-14\tRepairs\t45.00', 'Total\t\t45.00']))).toContain(
      "not a bank's statement",
    );
    expect(await refusal(pdf([]))).toContain('may be a scan');
    expect(await refusal(buildPdf([account()], { locked: true }))).toContain('needs a password');
  });
});

describe('a code page', () => {
  it('that few accents leave open goes by the money of the household', async () => {
    const file = iconv.encode('Datum;Text;Betrag\n2026-01-02;Prélèvement;-3,00\n', 'windows-1252');
    expect((await statement(file, { homeCurrency: 'EUR' })).rows[0]?.description).toBe('Prélèvement');
  });

  const ofx = (charset: string, name: string) =>
    `OFXHEADER:100\nCHARSET:${charset}\n\n<OFX><STMTRS><CURDEF>EUR<STMTTRN><DTPOSTED>20260314<TRNAMT>-3<NAME>${name}</STMTTRN></OFX>`;

  it.each([
    ['1252', 'Prélèvement', 'windows-1252'],
    ['1251', 'Мир', 'windows-1251'],
    ['1252', 'Prélèvement', 'utf-8'],
  ])('that a file declares as %s gives %s from %s, with no remark', async (charset, name, encoding) => {
    expect(await statement(iconv.encode(ofx(charset, name), encoding))).toMatchObject({
      rows: [{ description: name }],
      assumptions: [],
    });
  });

  it.each(['Dépôt', 'Gebühr', 'Peña', 'Kjøp', 'CAFÉ LUNA'])('is Western for a short table with %s', async (name) => {
    const { rows } = await statement(
      iconv.encode(`Date,Description,Amount\n2026-01-02,${name},-3.00\n`, 'windows-1252'),
    );
    expect(rows[0]?.description).toBe(name);
  });
});
