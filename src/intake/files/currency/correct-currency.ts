import type { Ledger, Writing } from '../../../ledger/ledger.js';
import { restateBill, restateJson } from '../../../ledger/bills/restate-bill.js';
import { markAccountStale, markBillStale } from '../../../ledger/evidence/stale-vendors.js';
import { findInChunks, parseStored } from '../../../ledger/stored.js';
import type { Rows } from '../../../platform/database/database.js';
import { shareASign } from '../../../readers/formats/cells/currency-marks.js';
import type { TakenCurrency } from '../../../readers/statements/statement-file.js';
import type { BillFields } from '../../../bills/instructions.js';
import { decimalsOf, sameFigureIn } from '../../../values/money.js';
import { linesOf, statementImports } from '../accounts/stored-imports.js';
import { billsOn, undoubleAccount, type BillOnLines } from '../accounts/undouble.js';

/** A vendor's own mail outranks whatever a statement or a list was taken for. */
async function isBilledIn(
  { db }: Ledger,
  { evidenceIds }: Pick<BillOnLines, 'evidenceIds'>,
  currency: string,
): Promise<boolean> {
  const notices = await findInChunks(evidenceIds, (ids) =>
    db.notice.findMany({ where: { id: { in: ids }, currency }, select: { id: true } }),
  );
  return notices.length > 0;
}

/**
 * Gives an import's lines in `from` their right currency. They keep their ids, and so do their bills. False where they
 * cannot be in it, as cents cannot be yen. Follow it with `undoubleAccount`.
 */
export async function correctImport(
  writing: Writing,
  { id: importId, sourceId }: Rows.Import,
  from: string,
  { code: to, from: currencyFrom }: TakenCurrency,
): Promise<boolean> {
  const { db } = writing;
  const lines = (await linesOf(writing, importId)).filter(({ currency }) => currency === from);
  if (lines.some((line) => !sameFigureIn(line, to))) return false;
  await db.import.update({ where: { id: importId }, data: { currency: to, currencyFrom } });
  if (from === to) return true;
  const finer = decimalsOf(to) - decimalsOf(from);
  const amountMinor = finer < 0 ? { divide: 10 ** -finer } : { multiply: 10 ** finer };
  await db.statementRow.updateMany({ where: { importId, currency: from }, data: { currency: to, amountMinor } });
  for (const bill of await billsOn(writing, lines)) {
    if (bill.currency !== from || (await isBilledIn(writing, bill, from))) continue;
    await restateBill(writing, bill, { from, to });
    await db.bill.update({ where: { id: bill.id }, data: { currency: to, cacheHash: '' } });
  }
  await markAccountStale(writing, sourceId, new Set(lines.map(({ vendorKey }) => vendorKey)));
  return true;
}

/** The same for the price with which a bill was added, from a list or by hand. */
export async function correctAdded(
  writing: Writing,
  instruction: Rows.Instruction,
  taken: TakenCurrency,
): Promise<boolean> {
  const { db } = writing;
  const { price } = parseStored<{ fields: BillFields }>(instruction.body).fields;
  if (!price || !sameFigureIn(price, taken.code)) return false;
  const change = { from: price.currency, to: taken.code };
  const data = { currencyFrom: taken.from, body: restateJson(instruction.body, change) };
  await db.instruction.update({ where: { id: instruction.id }, data });
  if (change.from === change.to) return true;
  const bill = await db.bill.findUniqueOrThrow({ where: { id: instruction.billId } });
  if (await isBilledIn(writing, { evidenceIds: parseStored<string[]>(bill.evidenceIds) }, change.from))
    await markBillStale(writing, bill.id);
  else await restateBill(writing, bill, change);
  return true;
}

/** Call it as the household chooses its currency. What a file named or a person chose stays as it is. */
export async function correctMachineGuesses(writing: Writing, code: string): Promise<void> {
  const { db, household } = writing;
  // Until now the machine also said which dollar or crown a sign stands for.
  const settlesSigns = household.currencyFrom === 'machine' && shareASign(household.currency, code);
  const signs = { code, from: 'sign' } as const;
  const rightly = (from: string | null, was: string | undefined): TakenCurrency | null =>
    from === 'machine' ? { code, from: 'household' } : settlesSigns && was === household.currency ? signs : null;
  const guessed = { currencyFrom: { in: ['machine', 'sign'] } };

  const accounts = new Set<string>();
  for (const stored of await statementImports(writing, guessed)) {
    const was = stored.currency ?? code;
    const taken = rightly(stored.currencyFrom, was);
    if (taken && (await correctImport(writing, stored, was, taken)) && was !== code) accounts.add(stored.sourceId);
  }
  for (const sourceId of accounts) await undoubleAccount(writing, sourceId);
  for (const instruction of await db.instruction.findMany({ where: { ...guessed, undoneAt: null } })) {
    const taken = rightly(
      instruction.currencyFrom,
      parseStored<{ fields: BillFields }>(instruction.body).fields.price?.currency,
    );
    if (taken) await correctAdded(writing, instruction, taken);
  }
}
