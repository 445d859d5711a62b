import { basename } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { readLedger, writeLedger, type Ledger, type Writing } from '../../ledger/ledger.js';
import { markAccountStale } from '../../ledger/stale-vendors.js';
import { chunksOf, parseStored } from '../../ledger/stored.js';
import { insertMany } from '../../platform/database.js';
import { hashOf, newId } from '../../platform/ids.js';
import type { Statement, StatementAccount, StatementFlags } from '../../readers/statements/statement-file.js';
import { aligner, knownAmong } from './align-lines.js';
import { beginImport, completeImport } from './import-record.js';
import type { ImportOptions, ImportResult } from './import-result.js';
import { lineIdMaker } from './line-ids.js';
import { placeAccount, type Placed } from './place-account.js';
import { rewordedLines } from './stored-imports.js';

const ROWS_A_TRANSACTION = 500;
const BREATHER_MS = 3;

interface Written extends Placed {
  importId: string;
  contentHash: string;
  added: number;
  keys: Set<string>;
}

/** Hashes the lines as they were read, so that the same file under other flags is another import. */
function contentHashOf({ transactions, covers }: StatementAccount): string {
  return hashOf(JSON.stringify(covers), ...chunksOf(transactions, 1000).map((chunk) => hashOf(JSON.stringify(chunk))));
}

async function writeRows(ledger: Ledger, written: Written, onShare: (share: number) => void): Promise<void> {
  const { importId, sourceId, file, overlaps } = written;
  const reading = await readLedger(ledger);
  const known = knownAmong(overlaps);
  const align = aligner(known, await rewordedLines(reading, sourceId));
  const newLineId = await lineIdMaker(
    reading,
    sourceId,
    overlaps.flatMap(({ ids }) => ids),
  );
  written.added = file.lines.length - known.size;
  const chunks = chunksOf(file.lines, ROWS_A_TRANSACTION);
  for (const [index, chunk] of chunks.entries()) {
    const rows = chunk.map((line) => ({
      ...align(line),
      importId,
      fingerprint: known.get(line)?.fingerprint ?? newLineId(line),
    }));
    for (const { vendorKey } of rows) written.keys.add(vendorKey);
    await ledger.database.write((transaction) => insertMany(transaction, 'StatementRow', rows));
    onShare((index + 1) / chunks.length);
    await pause(BREATHER_MS);
  }
}

async function rememberLayout({ db }: Writing, { layoutKey: key, settled }: Statement): Promise<void> {
  const earlier = await db.statementLayout.findUnique({ where: { key } });
  const options = JSON.stringify({ ...parseStored<StatementFlags>(earlier?.options ?? '{}'), ...settled });
  await db.statementLayout.upsert({ where: { key }, create: { key, options }, update: { options } });
}

/** Rows are written in batches, and all the accounts of the file begin to count in one last transaction. */
export async function importStatement(
  ledger: Ledger,
  path: string,
  statement: Statement,
  options: ImportOptions,
): Promise<ImportResult> {
  const batchId = newId();
  const fileName = basename(path).replace(/\d(?=\d{8})/g, '•');
  const placed: Placed[] = [];
  const imports: Written[] = [];
  for (const account of statement.accounts) {
    const taken = placed.map(({ sourceId }) => sourceId);
    const one = await placeAccount(ledger, { account, statement, fileName, taken }, options);
    placed.push(one);
    const { sourceId } = one;
    const contentHash = contentHashOf(account);
    const importId = await writeLedger(ledger, async (writing) => {
      if (await writing.db.import.count({ where: { sourceId, contentHash, completedAt: { not: null } } })) return null;
      return beginImport(writing, { sourceId, batchId, memberId: options.member.id, fileName });
    });
    if (!importId) continue;
    const written = { ...one, importId, contentHash, added: 0, keys: new Set<string>() };
    await writeRows(ledger, written, (share) => options.onProgress?.(path, share));
    imports.push(written);
  }
  await writeLedger(ledger, async (writing) => {
    await rememberLayout(writing, statement);
    for (const { importId, sourceId, contentHash, file, keys, accountKey, currency } of imports) {
      await completeImport(writing, importId, {
        contentHash,
        accountKey,
        layoutKey: file.layoutKey,
        currency: currency && !currency.code.includes(',') ? currency.code : null,
        currencyFrom: currency?.from ?? 'file',
        itemCount: file.lines.length,
        coversFrom: file.covers?.from ?? null,
        coversTo: file.covers?.to ?? null,
      });
      await markAccountStale(writing, sourceId, keys);
    }
  });
  return {
    file: path,
    kind: 'statement',
    importId: imports.length > 0 ? batchId : null,
    read: placed.reduce((sum, { file }) => sum + file.lines.length, 0),
    added: imports.reduce((sum, { added }) => sum + added, 0),
    currencies: [...new Set(placed.flatMap(({ file }) => file.lines.map(({ currency }) => currency)))].toSorted(),
    sourceIds: placed.map(({ sourceId }) => sourceId),
    changedEarlier: placed.some(({ changedEarlier }) => changedEarlier),
    remarks: [...new Set([...statement.assumptions, ...placed.flatMap(({ remarks }) => remarks)])],
  };
}
