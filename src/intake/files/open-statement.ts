import { homeCurrency } from '../../ledger/household.js';
import type { Ledger } from '../../ledger/ledger.js';
import { parseStored } from '../../ledger/stored.js';
import { readStatementFile, type StatementFile, type StatementFlags } from '../../readers/statements/read-statement.js';
import type { StatementOptions } from '../../readers/statements/statement-file.js';

/** Reads a statement with the answers that its bank's layout was given before. */
export async function openStatement(
  ledger: Ledger,
  fileName: string,
  bytes: Uint8Array,
  flags: StatementFlags,
  onTable?: StatementOptions['onTable'],
): Promise<StatementFile> {
  const layouts = new Map(
    (await ledger.db.statementLayout.findMany()).map(({ key, options }) => [key, parseStored<StatementFlags>(options)]),
  );
  return readStatementFile(bytes, {
    fileName,
    homeCurrency: homeCurrency(ledger.household),
    isHomeGuessed: ledger.household.currencyFrom === 'machine',
    flags,
    remembered: (key) => layouts.get(key),
    onTable,
  });
}
