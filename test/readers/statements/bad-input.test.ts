import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MAX_STATEMENT_BYTES } from '../../../src/readers/statements/read-statement.js';
import { Refusal } from '../../../src/values/refusal.js';
import { read, refusal, statement } from './read-sample.js';

const around = (row: string) => [
  'Date,Payee,Amount',
  '2026-03-14,"Fernhill',
  'Gym",-38.20',
  row,
  '2026-03-16,"Kiosk",-2.00',
];

describe('a broken row', () => {
  it.each([
    ['2026-02-30,Gym,-1.00', 'is not a date'],
    ['soon,TOTAL FUEL STOP,-1.00', 'is not a date'],
    [',Gym,-1.00', 'no date'],
    ['2026-03-15,Gym,lots', 'is not an amount'],
    ['2026-03-15,Gym,-1.2.3', 'is not an amount'],
    ['2026-03-15,Gym,-1.005', 'more decimals'],
    ['2026-03-15,Gym,-99999999999999999.00', 'too large'],
    ['2026-03-15,TOTAL FITNESS,', 'no amount'],
    ['2026-03-15,Gy', 'no amount'],
    ['2026-03-15,Gym,-1,234.00', 'more cells than the header'],
    ['2026-03-15;Gym;-1.00', 'another separator'],
    ['2026-03-15,"Gym,-1.00', 'a quote opens here'],
  ])('%s is refused with its line', async (row, cause) => {
    expect(await refusal(around(row))).toMatch(new RegExp(`^Line 4: .*${cause}`));
  });

  it('is not taken for a title or a footer', async () => {
    expect(await refusal(['2026-13-45,Gym,-1.00', '2026-03-15,Gym,-1.00', '2026-03-16,Gym,-1.00'])).toMatch(
      /^Line 1: /,
    );
    expect(await refusal(['2026-03-15,Kiosk,-1.00', 'Date,Payee,Amount', '2026-03-16,Gym,-1.00'])).toMatch(
      /^Line 1: .*above/,
    );
    expect(await refusal(['Date,Payee,Amount', '2026-03-16,Gym,-1.00', 'later,Gym,-1.00'])).toMatch(/^Line 3: /);
  });
});

describe('a file that is no statement', () => {
  it.each([
    ['', /empty/],
    ['Date,Payee,Amount', /no transactions/],
    ['Dear Ida,\nsee you on 2026-03-14.', /not a statement/],
    ['date,city,temperature\n2026-03-14,Oslo,-5.2', /Is the file a statement/],
    ['date,value\n2026-03-14,-5.2', /Is the file a statement/],
    ['Date,Payee,Amount,Amount\n2026-03-14,Gym,-5.20,-7.10', /could be the amount/],
    ['%PDF-1.7', /PDF/],
    ['<html><body>Please log in</body></html>', /web page/],
    ['[{"Name": "a,]",\n"URL": "https://a.example"},\n]', /^Line 2: JSON does not allow ", ]"/],
    ['// mine\n[{"Name": "Fern"}]', /^Line 1: JSON does not allow "\/\/"/],
    ['{"hello": 1}', /neither a Wallos export/],
    [Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0), /not a statement/],
    [new Uint8Array(500), /not text/],
  ])('is refused: %#', async (sample, message) => {
    expect(await refusal(sample)).toMatch(message);
  });
});

describe('limits', () => {
  it('refuses past each of them', async () => {
    expect(await refusal(new Uint8Array(MAX_STATEMENT_BYTES + 1))).toMatch(/more than 50 MB/);
    expect(await refusal('a,b\n'.repeat(250_001))).toMatch(/more than 250,000 rows/);
    expect(await refusal(`a${','.repeat(5000)}`)).toMatch(/more than 200 columns/);
    expect(await refusal(`a,${'b'.repeat(1_100_000)}`)).toMatch(/^Line 1: .*1 MB/);
    expect(await refusal('['.repeat(100_000))).toMatch(/nesting/);
  });

  it('lets other work run while it reads a long file', async () => {
    let turns = 0;
    const count = () => {
      turns += 1;
      pending = setImmediate(count);
    };
    await statement(around('2026-03-15,Gym,-1.00'));
    let pending = setImmediate(count);
    const { rows } = await statement(`Date,Payee,Amount\n${'2026-03-14,Fernhill Gym,-38.20\n'.repeat(10_000)}`);
    clearImmediate(pending);
    expect(rows).toHaveLength(10_000);
    expect(turns).toBeGreaterThan(20);
  });
});

it('reads or refuses any damaged file, and never fails in another way', async () => {
  const originals = [
    'Date;Payee;Debit;Credit;Balance\n14.03.2026;"Gym";38,20;;61,80\n16.03.2026;Larch;;1.250,00;1.311,80',
    '<OFX><STMTRS><CURDEF>EUR<STMTTRN><DTPOSTED>20260314<TRNAMT>-1.00<NAME>Gym</STMTTRN></STMTRS></OFX>',
    '!Type:Bank\nD3/14/26\nT-1.00\nPGym\n^',
    '<BkToCstmrStmt><Stmt><Ntry><Amt Ccy="EUR">1</Amt><CdtDbtInd>DBIT</CdtDbtInd><BookgDt><Dt>2026-03-14</Dt></BookgDt></Ntry></Stmt></BkToCstmrStmt>',
    '[{"Name":"Gym","Payment Cycle":"Every 3 Months","Price":"$4.5","Next Payment":"2026-03-14"}]',
  ];
  const damage = fc.tuple(fc.constantFrom(...originals), fc.nat(150), fc.nat(12), fc.string({ maxLength: 4 }));
  const property = fc.asyncProperty(damage, async ([text, at, length, patch]) => {
    const outcome = await read(text.slice(0, at) + patch + text.slice(at + length)).catch((error: unknown) => error);
    expect(outcome instanceof Error && !(outcome instanceof Refusal) ? outcome : null).toBeNull();
  });
  await fc.assert(property, { seed: 4, numRuns: 400 });
});
