import { deflateRawSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { amounts, dates, refusal, statement } from './read-sample.js';

describe('OFX', () => {
  const row = (type: string, amount: string, rest = '<NAME>Fernhill Gym') =>
    `<STMTTRN><TRNTYPE>${type}<DTPOSTED>20260314230000[-8:PST]<TRNAMT>${amount}${rest}</STMTTRN>`;
  const account = (id: string, ...rows: string[]) =>
    `<STMTRS><CURDEF>CAD<BANKACCTFROM><ACCTID>${id}</BANKACCTFROM><BANKTRANLIST><DTSTART>20260301<DTEND>20260430\n${rows.join('\n')}</BANKTRANLIST></STMTRS>`;
  const ofx = (...accounts: string[]) => `OFXHEADER:100\n<OFX><DTSERVER>20260320${accounts.join('')}</OFX>`;

  it('reads each account, covered up to the day the file was made', async () => {
    const transfer = '<NAME>Moss &amp; Co<BANKACCTTO><ACCTID>999</BANKACCTTO><MEMO><![CDATA[rent <March>]]></MEMO>';
    const { accounts } = await statement(ofx(account('111', row('DEBIT', '-38,20', transfer)), account('222')));
    const covers = { from: '2026-03-01', to: '2026-03-20' };
    expect(accounts).toEqual([
      {
        accountId: '111',
        covers,
        transactions: [
          { date: '2026-03-14', description: 'Moss & Co rent <March>', amountMinor: -3820, currency: 'CAD' },
        ],
      },
      { accountId: '222', covers, transactions: [] },
    ]);
  });

  it('mends missing and inverted signs, and leaves out balances', async () => {
    expect(await amounts(ofx(account('1', row('DEBIT', '5.00'), row('CREDIT', '7.00'))))).toEqual([-500, 700]);
    expect(await amounts(ofx(account('1', row('DEBIT', '5.00'), row('CREDIT', '-7.00'))))).toEqual([-500, 700]);
    expect(
      await amounts(
        ofx(account('1', row('DEBIT', '-5.00'), row('DEBIT', '5.00'), row('CREDIT', '9.00', '<MEMO>Opening balance'))),
      ),
    ).toEqual([-500, 500]);
  });

  it('leaves out holds and empty transactions', async () => {
    expect(
      await amounts(ofx(account('1', '<STMTTRN></STMTTRN>', row('HOLD', '-3.00'), row('DEBIT', '-5.00')))),
    ).toEqual([-500]);
  });

  it("reads dates that are not in the standard's form", async () => {
    const dated = (...days: string[]) =>
      ofx(account('1', ...days.map((day) => row('DEBIT', '-1').replace(/2026.*\]/, day))));
    expect(await dates(dated('05/03/2026', '14/03/2026'))).toEqual(['2026-03-05', '2026-03-14']);
    expect(await dates(dated('260305', '00000000<DTUSER>20260314'))).toEqual(['2026-03-05', '2026-03-14']);
    expect(await refusal(dated('05/03/2026'))).toContain('--date-order');
  });

  it('refuses a broken or unfinished file', async () => {
    expect(await refusal(ofx(account('1', row('DEBIT', '-1.00'), row('DEBIT', 'x'))))).toMatch(
      /^Line 4: "x" is not an amount/,
    );
    expect(await refusal(ofx(account('1', row('DEBIT', '-1.00'))).slice(0, -35))).toMatch(
      /ends among its transactions/,
    );
    expect(await refusal(ofx())).toMatch(/no bank or card statement/);
  });
});

describe('QIF', () => {
  it('reads accounts, padded dates and a split as one row', async () => {
    const { accounts } = await statement(
      "!Type:Cat\nNFood\nDEating\n^\n!Account\nNJoint\nTBank\n^\n!Type:Bank\nD3/ 1' 6\nT50.00\nPOpening Balance\n^\nD3/14' 6\nU-1,038.20\nT-1,038.20\nPFernhill\nMMarch\nSFood\n$-1,000.00\nSGym\n$-38.20\n^",
    );
    expect(accounts).toMatchObject([
      {
        accountId: 'Joint',
        transactions: [{ date: '2006-03-14', description: 'Fernhill March', amountMinor: -103820 }],
      },
    ]);
  });

  it('reads a file without a type, a memo of two lines and records set apart by a gap', async () => {
    expect(await amounts('D2026-03-14\nT-1\nMFor March\nThanks\n\nD2026-03-15\nT-2\n^')).toEqual([-100, -200]);
  });

  it('asks for the date order, and refuses a broken record', async () => {
    const file = '!Type:CCard\nD01/02/2026\nT-1.00\n^';
    expect(await refusal(file)).toMatch(/--date-order/);
    expect(await dates(file, { dateOrder: 'dmy' })).toEqual(['2026-02-01']);
    expect(await refusal('!Type:Bank\nD3/14/26\nPGym\n^')).toMatch(/^Line 2: .*no amount/);
    expect(await refusal('!Type:Bank\nD3/14/26\nT-1\nD3/15/26\nT-2\n^')).toMatch(/^Line 4: /);
  });
});

describe('CAMT', () => {
  const parties =
    '<RltdPties><Dbtr><Nm>Larch Works</Nm></Dbtr><Cdtr><Pty><Nm>Moss &amp; Co</Nm></Pty></Cdtr></RltdPties>';
  const entry = (amount: string, direction: string, status = 'BOOK') =>
    `<Ntry><Amt Ccy="EUR">${amount}</Amt><CdtDbtInd>${direction}</CdtDbtInd><Sts><Cd>${status}</Cd></Sts><BookgDt><DtTm>2026-03-14T23:30:00+01:00</DtTm></BookgDt><NtryDtls><TxDtls><Amt Ccy="SEK">9</Amt>${parties}<RmtInf><Ustrd>March</Ustrd></RmtInf></TxDtls></NtryDtls></Ntry>`;
  const camt = (...entries: string[]) =>
    `<?xml version="1.0"?><Document><BkToCstmrStmt><Stmt><Acct><Id><IBAN>XX00TEST0001</IBAN></Id></Acct>\n${entries.join('\n')}</Stmt></BkToCstmrStmt></Document>`;
  const file = camt(
    entry('38.2', 'DBIT'),
    entry('1.250', 'CRDT'),
    entry('5', 'DBIT', 'PDNG'),
    `<!-- ${entry('7', 'DBIT')} -->`,
  );

  it.each([file, file.replace(/<(\/?)(?=[A-Z])/g, '<$1c:')])(
    'reads booked entries and the other party: %#',
    async (xml) => {
      const transactions = [
        { date: '2026-03-14', description: 'Moss & Co March', amountMinor: -3820, currency: 'EUR' },
        { date: '2026-03-14', description: 'Larch Works March', amountMinor: 125, currency: 'EUR' },
      ];
      expect((await statement(xml)).accounts).toMatchObject([{ accountId: 'XX00TEST0001', transactions }]);
    },
  );

  it("takes a detail's date where the entry has none, and a space in a closing tag", async () => {
    const undated = entry('5', 'DBIT')
      .replace(/<BookgDt>.*<\/BookgDt>/, '')
      .replace('<RmtInf>', '<RltdDts><TxDtTm>2026-03-12T09:00:00</TxDtTm></RltdDts><RmtInf>');
    expect(await dates(camt(undated.replace('</Ntry>', '</Ntry >')))).toEqual(['2026-03-12']);
  });

  it('refuses entities, deep nesting, a broken entry and a cut file', async () => {
    expect(await refusal(file.replace('?>', '?><!DOCTYPE d [<!ENTITY a "b">]>'))).toMatch(/entities/);
    expect(await refusal(camt(`<Ntry>${'<a>'.repeat(500)}${'</a>'.repeat(500)}</Ntry>`))).toMatch(/^Line 2: .*nested/);
    expect(await refusal(camt(entry('1', 'DBIT'), entry('1', '')))).toMatch(/^Line 3: .*neither/);
    expect(await refusal(file.slice(0, 700))).toMatch(/cut short/);
  });
});

describe('xlsx', () => {
  const inline = (text: string) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;
  const sheet = (serial: number, amount: string) =>
    `<worksheet><sheetData><row r="2"><c/>${['Date', 'Payee', 'Amount'].map(inline).join('')}</row><row r="3"/>` +
    `<row r="7"><c r="B7" s="1"><v>${serial}</v></c><c r="C7" t="s"><v>0</v></c><c r="D7"><f>A1</f><v>${amount}</v></c></row></sheetData></worksheet>`;
  const SCHEMAS = 'http://schemas.openxmlformats.org';
  const part = (name: string, type: string) =>
    `<Override PartName="/xl/${name}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;
  const link = (id: string, target: string) =>
    `<Relationship Id="${id}" Type="${SCHEMAS}/officeDocument/2006/relationships/worksheet" Target="${target}"/>`;
  const workbook = (rows: string, properties = '') =>
    zipSync({
      '[Content_Types].xml': strToU8(
        `<Types xmlns="${SCHEMAS}/package/2006/content-types">${part('workbook', 'sheet.main')}${part('styles', 'styles')}${part('sharedStrings', 'sharedStrings')}</Types>`,
      ),
      'xl/workbook.xml': strToU8(
        `<workbook xmlns="${SCHEMAS}/spreadsheetml/2006/main"><workbookPr ${properties}/><sheets><sheet name="A" r:id="a"/><sheet name="B" r:id="b"/><sheet name="C" r:id="c" state="hidden"/></sheets></workbook>`,
      ),
      'xl/_rels/workbook.xml.rels': strToU8(
        `<Relationships>${link('a', 'worksheets/a.xml')}${link('b', '/xl/worksheets/b.xml')}${link('c', 'worksheets/c.xml')}</Relationships>`,
      ),
      'xl/styles.xml': strToU8(
        '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="dd\\.mm\\.yy"/><numFmt numFmtId="165" formatCode="#,##0.00 &quot;DKK&quot;;[Red]-#,##0.00 DKK"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>',
      ),
      'xl/sharedStrings.xml': strToU8(
        '<sst><si><r><t xml:space="preserve">Moss &amp; </t></r><r><t>Co</t></r><rPh><t>x</t></rPh></si></sst>',
      ),
      'xl/worksheets/a.xml': strToU8(`<worksheet><sheetData><row>${inline('Read me')}</row></sheetData></worksheet>`),
      'xl/worksheets/b.xml': strToU8(rows),
      'xl/worksheets/c.xml': strToU8(sheet(40000, '-1')),
    });
  const wanted = [{ date: '2026-03-14', description: 'Moss & Co', amountMinor: -3820, currency: 'USD' }];

  it('finds the table on a later sheet, in either date system', async () => {
    expect((await statement(workbook(sheet(46095.9, '-38.200000000000003')))).rows).toEqual(wanted);
    expect((await statement(workbook(sheet(44633, '-38.2'), 'date1904="1"'))).rows).toEqual(wanted);
  });

  it("spreads a date that is merged down, and takes the currency from an amount's format", async () => {
    const more = `<row r="8"><c r="B8" s="1"/>${inline('Fern')}<c r="D8" s="2"><v>12</v></c></row></sheetData>`;
    const merged = sheet(46095, '-38.2').replace(
      '</sheetData>',
      `${more}<mergeCells><mergeCell ref="B7:B8"/></mergeCells>`,
    );
    expect((await statement(workbook(merged), { charges: 'negative' })).rows[1]).toEqual({
      date: '2026-03-14',
      description: 'Fern',
      amountMinor: 1200,
      currency: 'DKK',
    });
  });

  it('refuses a broken cell by its row, a damaged zip and one that is no workbook', async () => {
    expect(await refusal(workbook(sheet(46095, '#REF!')))).toMatch(/^Line 7: /);
    expect(await refusal(workbook(sheet(46095, '-1')).slice(0, 120))).toMatch(/damaged/);
    expect(await refusal(zipSync({ 'a.csv': strToU8('a') }))).toMatch(/not an xlsx/);
  });

  it('stops unpacking at the limit, whatever size the zip declares', async () => {
    const [name, deflated] = [
      Buffer.from('xl/worksheets/a.xml'),
      deflateRawSync(Buffer.alloc(101 * 1024 * 1024), { level: 1 }),
    ];
    const header = Buffer.alloc(30);
    header.write('PK\x03\x04');
    header.writeUInt16LE(8, 8);
    header.writeUInt32LE(deflated.length, 18);
    header.writeUInt32LE(10, 22);
    header.writeUInt16LE(name.length, 26);
    expect(await refusal(Buffer.concat([header, name, deflated]))).toMatch(/100 MB once unpacked/);
  });
});
