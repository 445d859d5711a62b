import { writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { zipSync, type Zippable } from 'fflate';
import { countOf, heading, text } from '../../cards/blocks.js';
import { readLedger } from '../../ledger/ledger.js';
import type { Member } from '../../ledger/members/members.js';
import type { Services } from '../../ledger/services.js';
import { startOfFile, writeWhole, type FileKind } from '../../platform/files/write-whole.js';
import type { Block } from '../../ports/card.js';
import { MEGABYTE } from '../../readers/limits.js';
import { formatDate } from '../../values/dates.js';
import { formatMoney } from '../../values/money.js';
import { WrongUsage, type Reply } from '../command.js';
import { asCsvFile, toCsv, type CsvCell } from './csv.js';
import { cellsOf, chargesToExport, COLUMNS, type PaperedCharge } from './export-charges.js';
import { invoiceFetcher, type Invoice } from './fetch-invoices.js';

const MOST_BYTES = 200 * MEGABYTE;
const LONGEST_NAME_PART = 40;
const CHARGE_COLUMNS = [...COLUMNS, 'homeAmount', 'homeCurrency', 'rate', 'file'];
const MISSING_COLUMNS = ['date', 'vendor', 'amount', 'currency', 'invoiceNumber', 'owner', 'why'];
const TOO_LARGE: Invoice = { why: `The zip holds ${MOST_BYTES / MEGABYTE} MB of invoices at most.` };

const MONTH_ZIP: FileKind = {
  name: "a month's zip",
  recognises: async (file) => /^PK.{1,28}charges\.csv/s.test(await startOfFile(file)),
};

type Charge = PaperedCharge['charge'];

export interface MonthZip {
  bytes: Uint8Array;
  count: number;
  missing: { charge: Charge; why: string }[];
  /** A mailbox failed, so another try could bring more. */
  isPartial: boolean;
}

/** Letters and digits alone, so that a vendor's words can name no folder and nothing that a system refuses. */
function namePart(words: string | null): string {
  const joined = (words?.normalize('NFKC').match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join('-');
  return joined.slice(0, LONGEST_NAME_PART).replace(/\p{Cs}$/u, '');
}

/** `taken` is in lower case, as many file systems compare names. */
function freeName({ date, vendor, invoiceNumber }: Charge, extension: string, taken: Set<string>): string {
  const stem = [date, namePart(vendor), namePart(invoiceNumber)].filter(Boolean).join('_');
  for (let copy = 1; ; copy += 1) {
    const name = `invoices/${stem}${copy > 1 ? `_${copy}` : ''}.${extension}`;
    if (taken.has(name.toLowerCase())) continue;
    taken.add(name.toLowerCase());
    return name;
  }
}

/** The charges of a month such as `2027-03`, each one's invoice as its PDF or its mail, and a list of those with none. */
export async function monthZip(services: Services, member: Member, month: string): Promise<MonthZip> {
  const ledger = await readLedger(services);
  const charges = await chargesToExport(ledger, member, month, services.providers);
  const fetchInvoice = await invoiceFetcher(services, ledger, member);
  const invoices: Zippable = {};
  const taken = new Set<string>();
  const rows: Record<string, CsvCell>[] = [];
  const missing: MonthZip['missing'] = [];
  let [size, isPartial] = [0, false];
  for (const { charge, paperIds } of charges) {
    const invoice = size < MOST_BYTES ? await fetchInvoice(paperIds) : TOO_LARGE;
    const names: string[] = [];
    if ('why' in invoice) {
      missing.push({ charge, why: invoice.why });
      isPartial ||= invoice.mayCome ?? false;
    } else {
      for (const { extension, bytes } of invoice.files) {
        const name = freeName(charge, extension, taken);
        // A PDF is compressed already.
        invoices[name] = [bytes, { level: extension === 'pdf' ? 0 : 1 }];
        names.push(name);
        size += bytes.length;
      }
    }
    rows.push({ ...cellsOf(charge), file: names.join(' ') });
  }
  const file = (columns: string[], cells: Record<string, CsvCell>[]): Buffer =>
    Buffer.from(asCsvFile(toCsv(columns, cells)));
  const bytes = zipSync({
    'charges.csv': file(CHARGE_COLUMNS, rows),
    'missing-invoices.csv': file(
      MISSING_COLUMNS,
      missing.map(({ charge, why }) => ({ ...cellsOf(charge), why })),
    ),
    ...invoices,
  });
  return { bytes, count: charges.length, missing, isPartial };
}

export async function exportMonthZip(
  services: Services,
  member: Member,
  { month, out, format }: { month?: string; out?: string; format?: string },
): Promise<Reply> {
  if (!month || !out || format)
    throw new WrongUsage(
      '--invoices makes a zip of one month. Type: export --charges --month 2027-03 --invoices --out FILE.zip',
    );
  const file = resolve(out);
  // The name is judged before any mail is fetched.
  const { count, missing, isPartial } = await writeWhole(
    { dataDir: services.config.dataDir, file, kind: MONTH_ZIP },
    async (draft) => {
      const zip = await monthZip(services, member, month);
      await writeFile(draft, zip.bytes, { flush: true });
      return zip;
    },
  );
  const rows = missing.map(({ charge, why }) => ({
    cells: [charge.vendor, formatDate(charge.date), formatMoney(charge), why],
  }));
  const lacking: Block[] = [
    heading('Without an invoice'),
    { type: 'table', columns: ['Bill', 'Date', 'Amount', 'Why'], rows },
  ];
  const invoices = count - missing.length;
  return {
    card: {
      title: `Wrote ${countOf(count, 'charge')} and ${countOf(invoices, 'invoice')} to ${file}`,
      blocks: missing.length > 0 ? lacking : count > 0 ? [text('Every charge has its invoice.')] : [],
    },
    data: {
      file,
      format: 'zip',
      count,
      invoices,
      missing: missing.map(({ charge: { date, vendor, amountMinor, currency }, why }) => ({
        date,
        vendor,
        amountMinor,
        currency,
        why,
      })),
    },
    failed: isPartial,
  };
}
