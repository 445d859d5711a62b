import { addDays, addMonths } from '../../../src/values/dates.js';

export type Row = [date: string, payee: string, amount: string];

export const monthly = (payee: string, first: string, amount: string, times = 6) =>
  Array.from({ length: times }, (_, index): Row => [addMonths(first, index), payee, `-${amount}`]);

export const inOrder = (...rows: Row[][]) => rows.flat().toSorted(([a], [b]) => a.localeCompare(b));

export const between = (rows: Row[], from: string, to = '9') => rows.filter(([date]) => date >= from && date < to);

/** A bank's CSV that names no currency. */
export function csv(rows: Row[], account?: string) {
  const lines = rows.map((row) => [...(account ? [account] : []), ...row].join(','));
  return [`${account ? 'Account,' : ''}Date,Description,Amount`, ...lines].join('\n');
}

export function ofx(rows: Row[], { id = '4000123412345678', currency = 'USD', postedAfter = 0 } = {}) {
  const entries = rows.map(
    ([date, payee, amount], index) =>
      `<STMTTRN><TRNTYPE>DEBIT<DTPOSTED>${addDays(date, postedAfter).replaceAll('-', '')}<TRNAMT>${amount}<FITID>${index}<NAME>${payee}</STMTTRN>`,
  );
  return [
    'OFXHEADER:100\nDATA:OFXSGML\n\n<OFX><CREDITCARDMSGSRSV1><CCSTMTTRNRS><CCSTMTRS>',
    `<CURDEF>${currency}<CCACCTFROM><ACCTID>${id}</CCACCTFROM><BANKTRANLIST>`,
    ...entries,
    '</BANKTRANLIST></CCSTMTRS></CCSTMTTRNRS></CREDITCARDMSGSRSV1></OFX>',
  ].join('\n');
}
