import { stat, writeFile } from 'node:fs/promises';
import { asCsvFile } from './csv.js';
import { resolve } from 'node:path';
import { countOf, plainCard } from '../../cards/blocks.js';
import type { Ledger } from '../../ledger/ledger.js';
import type { Viewer } from '../../ledger/members/viewer.js';
import { startOfFile, writeWhole, type FileKind } from '../../platform/files/write-whole.js';
import type { Provider } from '../../ports/provider.js';
import { WrongUsage, type Reply } from '../command.js';
import { exportBills } from './export-bills.js';
import { exportCharges } from './export-charges.js';

export interface ExportOptions {
  format?: 'csv' | 'json';
  out?: string;
  charges?: boolean;
  month?: string;
  /** Standard output is kept for one JSON value. */
  json: boolean;
  dataDir: string;
  providers: readonly Provider[];
}

/** Every release's CSV starts with these columns, and its JSON with its format. */
const START_OF_EXPORT =
  /^(vendor,plan,amount,currency,interval,nextDate,noticePeriod,termEnd,|date,vendor,plan,category,amount,currency,tax,refunded,|\{\s*"format": ?"renewals-(export|charges)")/;

const EXPORT: FileKind = {
  name: 'an export',
  recognises: async (file) => START_OF_EXPORT.test(await startOfFile(file)),
};

async function save(dataDir: string, file: string, text: string): Promise<void> {
  const existing = await stat(file).catch(() => null);
  // A pipe or /dev/stdout holds nothing that could be lost.
  if (existing?.isFIFO() || existing?.isCharacterDevice()) return writeFile(file, text);
  await writeWhole({ dataDir, file, kind: EXPORT }, (draft) => writeFile(draft, text, { flush: true }));
}

function formatOf({ format, out, json }: ExportOptions): 'csv' | 'json' {
  if (format === 'csv' && json && !out)
    throw new WrongUsage('--json cannot print CSV. Add --out FILE, or drop one of them.');
  if (format) return format;
  if (out && /\.csv$/i.test(out)) return 'csv';
  return json || (out && /\.json$/i.test(out)) ? 'json' : 'csv';
}

/** Null where the export itself went to `stdout`. */
export async function runExport(
  ledger: Ledger,
  viewer: Viewer,
  options: ExportOptions,
  stdout: { write(text: string): unknown },
): Promise<Reply | null> {
  const { out, charges, month = null } = options;
  if (month && !charges) throw new WrongUsage('--month goes with --charges.');
  if (out && /\.zip$/i.test(out))
    throw new WrongUsage('A zip holds the invoices of a month. Add --charges --month 2027-03 --invoices.');
  const format = formatOf(options);
  const { noun, count, json, csv } = charges
    ? await exportCharges(ledger, viewer, month, options.providers)
    : await exportBills(ledger, viewer);
  const text = format === 'csv' ? csv : `${JSON.stringify(json, null, options.json ? 0 : 2)}\n`;
  if (!out) {
    stdout.write(text);
    return null;
  }
  const file = resolve(out);
  await save(options.dataDir, file, format === 'csv' ? asCsvFile(text) : text);
  return { card: plainCard(`Wrote ${countOf(count, noun)} to ${file}`), data: { file, format, count } };
}
