import { bestOf, groupBy } from '../../../bills/lists.js';
import { decimalsOf, formatMoney } from '../../../values/money.js';
import { Refusal } from '../../../values/refusal.js';
import { currencyIn, isSharedSign } from '../../formats/cells/currency-marks.js';
import { decimalMarkOf, roughValue } from '../../formats/cells/number-format.js';
import { mapInChunks } from '../../formats/chunks.js';
import { describe } from '../../formats/clean-text.js';
import { quoted } from '../../formats/line-refusal.js';
import { pdfLines, type PdfLine } from '../../formats/pdf/pdf-text.js';
import { fold } from '../../language/plain-words.js';
import { MAX_PDF_PAGES, MAX_STATEMENT_PDF_SECONDS } from '../../limits.js';
import { newFileContext, periodOf, statementOf, type AccountPart, type FileContext } from '../file-context.js';
import { settleCurrency } from '../money/currency.js';
import { settleCharges } from '../money/orientation.js';
import { dateUnder, settleDateOrder, type DateCell } from '../rows/date-order.js';
import type { Statement, StatementOptions } from '../statement-file.js';
import { BALANCE, CURRENCY, DATE } from '../words/header-words.js';
import { terms } from '../words/terms.js';
import { boundsIn } from './leading-date.js';
import { accountsPrintedIn } from './printed-accounts.js';
import { lineReader, type PrintedLine } from './printed-lines.js';
import { balanceKindOf, rowsOf, type Layout, type PrintedRow } from './printed-rows.js';
import { prove, statedIn, sumOf, type Proof, type ToMinor } from './proof.js';

const STATEMENT = terms('titles', 'statement');
const CARD_STATEMENT = terms('titles', 'cardStatement');
const EXPORT_AGAIN = 'Export CSV, xlsx or OFX from the bank.';
const LAYOUTS = (['named', 'balanced', 'last'] as const).flatMap((figures): Layout[] =>
  [true, false].map((repeatsDates) => ({ figures, repeatsDates })),
);

function textOf({ cells }: PdfLine): string {
  return cells.map(({ text }) => text).join('  ');
}

async function linesOf(bytes: Uint8Array): Promise<PdfLine[]> {
  try {
    return await pdfLines(Buffer.from(bytes), { first: MAX_PDF_PAGES, last: 0 }, MAX_STATEMENT_PDF_SECONDS * 1000);
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`The PDF cannot be read: ${error.message}. ${EXPORT_AGAIN}`) : error;
  }
}

/** Descriptions name the currencies of purchases abroad, so only column names, balances and a line on the matter count. */
function currencyMarkIn(lines: readonly PrintedLine[]): string | null {
  const telling = lines.filter((line) => line.isHeader || (line.figures.length > 0 && balanceKindOf(line)));
  const labelled = lines.filter(
    ({ words, figures }) => figures.length === 0 && words.length < 40 && CURRENCY.test(fold(words)),
  );
  const named = [...telling, ...labelled].flatMap((line) => currencyIn(textOf(line)) ?? []);
  const written = lines.flatMap(({ figures }) => figures.at(-1)?.amount.currency ?? []);
  const usual = (marks: string[]): string | undefined =>
    bestOf(
      groupBy(marks, (mark) => mark),
      ([, all]) => all.length,
    )?.[0];
  return usual(named.filter((mark) => !isSharedSign(mark))) ?? usual([...named, ...written]) ?? null;
}

/** An invoice also has dated rows and a total. */
function speaksOfAnAccount(line: PrintedLine): boolean {
  const words = fold(line.words);
  const namesColumns = line.figures.length === 0 && DATE.test(words) && BALANCE.test(words);
  return namesColumns || STATEMENT.test(words) || balanceKindOf(line) === 'opening';
}

function whyNot(lines: readonly PrintedLine[], rows: PrintedRow[], currency: string, minor: ToMinor): string {
  if (rows.length === 0) return 'This PDF is not a statement: no rows with a date and an amount were found in it.';
  const { openings, closings, balances, totals } = statedIn(lines, rows, minor);
  const found = `${rows.length} ${rows.length === 1 ? 'row' : 'rows'} found in this PDF`;
  if (!rows.some(({ balance }) => balance) && [...openings, ...closings, ...balances, ...totals].length === 0)
    return `There is no balance or total against which to check the ${found}, so nothing was taken.`;
  const [from, to] = [openings[0], closings.at(-1)].map(
    (amountMinor) => amountMinor !== undefined && formatMoney({ amountMinor, currency }),
  );
  const against = from && to ? `its balances, from ${from} to ${to}` : 'its own balances or totals';
  return `The ${found} ${rows.length === 1 ? 'does' : 'do'} not add up to ${against}, so nothing was taken.`;
}

/** Money out is negative. A bank's balance falls with each charge, and a card's rises. */
function directedAmounts(
  { rows, amounts, isDirected }: Proof,
  lines: readonly PrintedLine[],
  minor: ToMinor,
  context: FileContext,
): number[] {
  if (isDirected) return amounts;
  const isCard = lines.some(({ page, words }) => page <= 2 && CARD_STATEMENT.test(fold(words)));
  const { openings, closings, balances } = statedIn(lines, rows, minor);
  const [net, ends] = [sumOf(amounts), [...closings, ...balances]];
  const movesBalance =
    rows.some(({ balance }) => balance) || (net !== 0 && openings.some((start) => ends.includes(start + net)));
  const charges = settleCharges(
    {
      rows: rows.slice(0, 600).map(({ words }, at) => ({ value: amounts[at] ?? 0, words: fold(words.join(' ')) })),
      positives: amounts.filter((amount) => amount > 0).length,
      negatives: amounts.filter((amount) => amount < 0).length,
      kind: isCard ? 'card' : movesBalance ? 'bank' : null,
      isOftenInverted: true,
      line: rows[0]?.line.number ?? 1,
    },
    context,
  );
  return charges === 'positive' ? amounts.map((amount) => -amount) : amounts;
}

function proofOf(lines: readonly PrintedLine[], readings: PrintedRow[][], currency: string, minor: ToMinor): Proof {
  for (const rows of readings) {
    const proof = prove(rows, statedIn(lines, rows, minor), minor);
    if (proof) return proof;
  }
  const fullest = readings.find((rows) => rows.some(({ balance }) => balance)) ?? readings[0] ?? [];
  throw new Refusal(`${whyNot(lines, fullest, currency, minor)} ${EXPORT_AGAIN}`);
}

function cellsOf({ rows }: Proof): (DateCell & { words: string[] })[] {
  const cells = rows.map(({ line, date: { text, byOrder }, words }) => ({ line: line.number, text, byOrder, words }));
  const undated = cells.find(({ byOrder }) => !byOrder.dmy && !byOrder.mdy);
  if (undated)
    throw new Refusal(
      `${quoted(undated.text)} has no year, and no date in the PDF's heading gives it one. ${EXPORT_AGAIN}`,
    );
  return cells;
}

/** Nothing on a page says for sure what is a row, so a PDF is taken only where its rows add up to its own figures. */
export async function readPdf(bytes: Uint8Array, options: StatementOptions): Promise<Statement> {
  const page = await linesOf(bytes);
  const bounds = boundsIn(page.slice(0, 120).map(textOf));
  const all = await mapInChunks(page, lineReader(bounds));
  const header = all.find(({ isHeader }) => isHeader);
  const context = newFileContext(`pdf:${fold(header ? textOf(header) : '').slice(0, 80)}`, options);
  if (!all.some(speaksOfAnAccount)) throw new Refusal(`This PDF is not a bank's statement. ${EXPORT_AGAIN}`);

  const printed = accountsPrintedIn(all).map(({ accountId, lines }) => {
    const readings = LAYOUTS.map((layout) => rowsOf(lines, layout)).filter((rows) => rows.length > 0);
    return { accountId, lines, readings };
  });
  // Savings may lie untouched for a month. Where no account has a row, the first is refused for that.
  const withRows = printed.filter(({ readings }) => readings.length > 0);
  const accounts = (withRows.length > 0 ? withRows : printed.slice(0, 1)).map(({ accountId, lines, readings }) => {
    const currency = settleCurrency(currencyMarkIn(lines) ?? currencyMarkIn(all), 1, context);
    const mark = decimalMarkOf(readings[0]?.map(({ amount }) => amount.amount) ?? []);
    const minor: ToMinor = (amount) => Math.round(roughValue(amount, mark) * 10 ** decimalsOf(currency));
    const proof = proofOf(lines, readings, currency, minor);
    return { accountId, lines, currency, minor, proof, cells: cellsOf(proof) };
  });
  const others = [bounds?.from, bounds?.to].flatMap((date) => date ?? []);
  const order = settleDateOrder({ cells: accounts.flatMap(({ cells }) => cells), others }, context);
  const stated = periodOf(bounds?.from?.[order] ?? null, bounds?.to[order] ?? null);
  const parts = accounts.map(({ accountId, lines, currency, minor, proof, cells }): AccountPart => {
    const amounts = directedAmounts(proof, lines, minor, context);
    const transactions = cells.map((cell, at) => ({
      date: dateUnder(order, cell),
      description: describe([cell.words.join(' ')]),
      amountMinor: amounts[at] ?? 0,
      currency,
    }));
    // A period that misses the rows is that of something else on the page.
    const period = stated && transactions.some(({ date }) => date >= stated.from && date <= stated.to) ? stated : null;
    return { accountId, period, transactions };
  });
  return statementOf('pdf', context, parts);
}
