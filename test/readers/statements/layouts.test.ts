import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { amounts, refusal, statement } from './read-sample.js';

const GYM = { date: '2026-03-14', description: 'Fernhill Gym', amountMinor: -3820 };
const PAY = { date: '2026-03-16', description: 'Larch Works', amountMinor: 125000 };

// Each is the same two rows, as some bank would write them.
const LAYOUTS: Record<string, string[]> = {
  'a signed amount': ['Date,Payee,Amount', '2026-03-14,Fernhill Gym,-38.20', '2026-03-16,Larch Works,"1,250.00"'],
  'debit and credit columns': [
    'Date\tDetails\tMoney in\tMoney out',
    '14/03/2026\tFernhill Gym\t\t38.20',
    '16/03/2026\tLarch Works\t1250\t',
  ],
  'zeros in the unused column': [
    'Datum;Text;Soll;Haben',
    '14.03.26;Fernhill Gym;-38,20;0,00',
    '16.03.26;Larch Works;0,00;1.250,00',
  ],
  'negative credits': ['Date,Payee,Debit,Credit', '03/14/2026,Fernhill Gym,38.20,', '03/16/2026,Larch Works,,-1250.00'],
  'only one of the two columns named': [
    'Date,Payee,Allan,Credit',
    '2026-03-14,Fernhill Gym,38.20,0.00',
    '2026-03-16,Larch Works,0.00,1250.00',
  ],
  'a column of directions': [
    'Datum;Naam;Af Bij;Bedrag',
    '20260314;Fernhill Gym;Af;38,20',
    '20260316;Larch Works;Bij;1250,00',
  ],
  'a column of kinds': [
    'Date,Type,Payee,Amount',
    '2026-03-14,Card purchase,Fernhill Gym,38.20',
    '2026-03-16,Direct deposit,Larch Works,1250.00',
  ],
  'CR after credits': ['Date,Payee,Amount', '14 Mar 2026,Fernhill Gym,38.20', '16 Mar 2026,Larch Works,1250.00 CR'],
  'a plus before credits': ['Date,Payee,Amount', '14-Mar-26,Fernhill Gym,38.20', '16-Mar-26,Larch Works,+ 1250.00'],
  'unsigned amounts and a balance': [
    'Date,Payee,Amount,Balance',
    '2026-03-13,Opening balance,,100.00',
    '2026-03-14,Fernhill Gym,38.20,61.80',
    '2026-03-16,Larch Works,1250.00,1311.80',
  ],
  'no header': ['5550001|2026-03-14|Fernhill Gym|-38.20|61.80', '5550001|2026-03-16|Larch Works|1250.00|1311.80'],
  'no header and two money columns': [
    '03/14/2026,Fernhill Gym,38.20,,61.80',
    '03/16/2026,Larch Works,,1250.00,1311.80',
  ],
  'the balance before each row': ['14-03-2026,Fernhill Gym,100.00,-38.20', '16-03-2026,Larch Works,61.80,1250.00'],
  'a closing line without words': [
    '14/03/2026;-38,2;;Fernhill Gym;',
    '16/03/2026;1250;;Larch Works;',
    '31/03/2026;1311,8;;00421',
  ],
  'an unknown language': ['Dyddiad,Manylion,Swm', '14/03/2026,Fernhill Gym,-38.20', '16/03/2026,Larch Works,1250.00'],
  'the foreign amount first': [
    'Date,Payee,Original amount,Rate,Amount',
    '2026-03-14,Fernhill Gym,-30.00,1.2733,-38.20',
    '2026-03-16,Larch Works,1250.00,1,1250.00',
  ],
  "a firm's card, with a supplier beside its merchant group": [
    'Transaction Date,Supplier,Supplier City,Merchant Group,Source Currency,Source Amount,Billing Currency,Amount',
    '2026-03-14,Fernhill Gym,Alder,Recreation,EUR,-30.00,USD,-38.20',
    '2026-03-16,Larch Works,Birch,Services,USD,1250.00,USD,1250.00',
  ],
  'column names that have lost their accents': [
    'Buchung;Auftraggeber/Empf\uFFFDnger;Notiz;Betrag',
    '14.03.2026;Fernhill Gym;Mai;-38,20',
    '16.03.2026;Larch Works;Juni;1250,00',
  ],
  'a fee on top': [
    'Date,Payee,Amount,Fee,Balance',
    '2026-03-14,Fernhill Gym,-38.00,0.20,61.80',
    '2026-03-16,Larch Works,1251.00,1.00,1311.80',
  ],
  'a fee already counted': [
    'Date,Payee,Amount,Fee,Balance',
    '2026-03-14,Fernhill Gym,-38.20,0.20,61.80',
    '2026-03-16,Larch Works,1250.00,1.00,1311.80',
  ],
  'rows that are not booked': [
    'Date,Payee,Amount,Status',
    '2026-03-14,Fernhill Gym,-38.20,Posted',
    '2026-03-15,Kiosk,-2.00,Declined',
    '2026-03-16,Larch Works,1250.00,Posted',
    '2026-03-17,Kiosk,-2.00,Pending',
  ],
  'a heading over pending rows': [
    'Date,Payee,Amount',
    'Pending transactions',
    '2026-03-17,Kiosk,-2.00',
    'Posted transactions',
    '2026-03-14,Fernhill Gym,-38.20',
    '2026-03-16,Larch Works,1250.00',
  ],
  'a sentence over pending rows': [
    'Date,Payee,Amount',
    'Pending rows are not part of the balance below.',
    '2026-03-17,Kiosk,-2.00',
    'Posted transactions',
    '2026-03-14,Fernhill Gym,-38.20',
    '2026-03-16,Larch Works,1250.00',
  ],
  'titles and totals': [
    'Your statement',
    'Closing balance,,1311.80',
    '',
    'Date,Payee,Amount',
    '2026-03-14,Fernhill Gym,-38.20',
    '2026-03-16,Larch Works,1250.00',
    'Total,,1211.80',
  ],
  'a dated total': [
    'Date,Payee,Amount',
    '2026-03-14,Fernhill Gym,-38.20',
    '2026-03-16,Larch Works,1250.00',
    '2026-03-31,Total,1211.80',
  ],
  'a header on each page': [
    'Date,Payee,Amount',
    '2026-03-14,Fernhill Gym,-38.20',
    'Page 2',
    'Date,Payee,Amount',
    '2026-03-16,Larch Works,1250.00',
  ],
  'two tables': [
    'Date,Payee,Amount',
    '2026-03-14,Fernhill Gym,-38.20',
    '',
    'Credit,Debit,Payee,Posted',
    '1250.00,,Larch Works,2026-03-16',
  ],
  'a wrapped description': [
    'Date,Details,Debit,Credit',
    '2026-03-14,Fernhill,38.20,',
    ',Gym,,',
    '2026-03-16,Larch Works,,1250.00',
  ],
  'payer and payee columns': [
    'Date,Payer,Payee,Amount',
    '2026-03-14,Ida Moss,Fernhill Gym,-38.20',
    '2026-03-16,Larch Works,Ida Moss,1250.00',
  ],
  'a column of own remarks': [
    'Date,Payee,Amount,Remarks',
    '2026-03-14,Fernhill Gym,-38.20,ask Ida',
    '2026-03-16,Larch Works,1250.00,',
  ],
  'padding around quotes': [
    'Date , Payee , Amount',
    '2026-03-14 , "Fernhill Gym" , -38.20',
    '2026-03-16 , Larch Works , "1,250.00"',
  ],
  'whole rows in quotes': [
    '"Date,Payee,Amount"',
    '"2026-03-14,Fernhill Gym,-38.20"',
    '"2026-03-16,Larch Works,""1,250.00"""',
  ],
  'a declared separator': [
    'sep=;',
    'Date;Payee;Amount',
    '="2026-03-14";Fernhill Gym;(38.20)',
    "2026-03-16;Larch Works;1'250.00",
  ],
};

describe('layouts', () => {
  it.each(Object.entries(LAYOUTS))('reads %s', async (_, lines) => {
    expect((await statement(lines)).rows).toMatchObject([GYM, PAY]);
  });

  it('keeps two identical rows, and shops named like summaries', async () => {
    const rows = ['Gym,-9.00', 'Gym,-9.00', 'NEW BALANCE,-80.00', 'TOTAL,-50.00'].map((row) => `2026-03-14,${row}`);
    expect(await amounts(['Date,Payee,Amount', ...rows])).toEqual([-900, -900, -8000, -5000]);
  });

  it('puts the payee before the memo and masks long numbers', async () => {
    const { rows } = await statement([
      'Date,Memo,Payee,Amount',
      '2026-03-14,card 4111 1111 1111 1234 to DE00 1234 5678 9012 3456 78 ref 987654321,Fernhill Gym,-1.00',
    ]);
    expect(rows[0]?.description).toBe('Fernhill Gym card ****1234 to ****5678 ref ****4321');
  });

  it.each(['Message for payee', 'Mitteilung an Empfänger', 'Zpráva pro příjemce'])(
    'takes %s for a memo, and not for a second payee',
    async (title) => {
      const { rows } = await statement([`Date,Payee,${title},Amount`, '2026-03-14,Fern Card,Nordlicht Gym,-1.00']);
      expect(rows[0]?.description).toBe('Fern Card Nordlicht Gym');
    },
  );

  it("takes the institution's name for no payee", async () => {
    const { rows } = await statement(['Date,Institution Name,Name,Amount', '2026-03-14,Fern Bank,Nordlicht,-1.00']);
    const alone = await statement(['Date,Institution,Amount', '2026-03-14,Nordlicht,-1.00']);
    expect([rows[0]?.description, alone.rows[0]?.description]).toEqual(['Nordlicht', 'Nordlicht']);
  });

  it('tells accounts apart, and covers the period that a title states', async () => {
    const titled = await statement([
      'Account:,555-000123',
      'Period:,2026-03-01 to 2026-03-20',
      ...(LAYOUTS['a signed amount'] ?? []),
    ]);
    expect(titled.accounts).toMatchObject([
      { accountId: '555-000123', covers: { from: '2026-03-01', to: '2026-03-20' } },
    ]);
    const two = await statement([
      'Account number,Date,Payee,Amount',
      '111222,2026-03-14,Gym,-1.00',
      '333444,2026-03-15,Gym,-2.00',
    ]);
    expect(two.accounts.map(({ accountId }) => accountId)).toEqual(['111222', '333444']);
  });

  it('gives one key to every export of a layout, and another to the next', async () => {
    const keyOf = async (header: string, row: string) => (await statement([header, row])).layoutKey;
    const key = await keyOf('Date,Payee,Amount', '2026-03-14,Gym,-1.00');
    expect(await keyOf('Date,Payee,Amount', '2027-01-01,Kiosk,-2.00')).toBe(key);
    expect(await keyOf('Date,Merchant,Amount', '2026-03-14,Gym,-1.00')).not.toBe(key);
  });
});

describe('encodings', () => {
  it.each([
    ['windows-1250', 'Datum;Popis;Částka', 'Řeznictví Šťastný'],
    ['windows-1251', 'Дата;Описание;Сумма', 'Спортзал'],
    ['gb18030', '交易日期;摘要;金额', '健身房'],
    ['utf-16be', 'Date;Payee;Amount', 'Zoë'],
  ])('reads %s without a mark', async (encoding, header, payee) => {
    const { rows } = await statement(iconv.encode(`${header}\r\n2026-03-14;${payee};-38,20\r\n`, encoding));
    expect(rows).toMatchObject([{ description: payee, amountMinor: -3820 }]);
  });

  it('takes the encoding that is named, and names --encoding where it guessed or cannot decode', async () => {
    const file = (amount: string) => iconv.encode(`Date;Payee;Amount\n2026-03-14;Café Müller;${amount}\n`, 'macintosh');
    expect(await statement(file('-3,20'), { encoding: 'macintosh' })).toMatchObject({
      rows: [{ description: 'Café Müller' }],
      assumptions: [],
    });
    expect((await statement(file('-3,20'))).assumptions.join()).toContain('--encoding');
    expect(await refusal(file('-£3.20x'))).toContain('--encoding');
    expect(await refusal(file('-3,20'), { encoding: 'utf-8' })).toMatch(/not in the encoding "utf-8".*--encoding/);
    expect(await refusal(file('-3,20'), { encoding: 'klingon' })).toMatch(/"klingon" is not known.*--encoding/);
    expect(await refusal(new Uint8Array(500))).toContain('--encoding');
  });

  it('reads UTF-8 whose first accent comes late', async () => {
    const { rows } = await statement(
      `Date,Payee,Amount\n${'2026-03-14,Fernhill Gym,-38.20\n'.repeat(10_000)}2026-03-15,Zoë,-1.00`,
    );
    expect(rows.at(-1)?.description).toBe('Zoë');
  });

  it('reads UTF-16 with account details above the header', async () => {
    const text = 'Holder;Ida Moss\nAccount;5550001234\nCurrency;EUR\nDate;Text;Amount\n2026.05.02;GYM;-38,00\n';
    const { rows } = await statement(iconv.encode(text, 'utf-16le', { addBOM: true }));
    expect(rows).toEqual([{ date: '2026-05-02', description: 'GYM', amountMinor: -3800, currency: 'EUR' }]);
  });

  it('reads whole yen from one column named for both directions', async () => {
    const { rows } = await statement(
      iconv.encode('日付,入出金額,内容\n20260314,-3800,ジム\n20260316,90000,振込\n', 'shift_jis'),
    );
    expect(rows).toMatchObject([{ amountMinor: -3800, currency: 'JPY', description: 'ジム' }, { amountMinor: 90000 }]);
  });
});
