import type { BillSummary } from '../../policy/bill-summary.js';
import { coveredStretches } from '../../bills/derive/stopped.js';
import type { Coverage } from '../../bills/evidence.js';
import { groupBy } from '../../bills/lists.js';
import { billFinder } from '../../ledger/bills/bill-finder.js';
import { factsOf } from '../../ledger/history/findings.js';
import type { Ledger } from '../../ledger/ledger.js';
import { loadCoverage } from '../../ledger/evidence/row-evidence.js';
import type { Payment, SavingCase } from './saving-proof.js';
import type { RecordedSaving, Saving } from './savings.js';
import { findInChunks } from '../../ledger/stored.js';
import { instructionOf } from '../../ledger/evidence/instructions.js';

interface Account {
  id: string;
  ownerId: string;
  isPrivate: boolean;
  closedOn: string | null;
  stretches: Coverage[];
}

async function loadAccounts(ledger: Ledger): Promise<Account[]> {
  const coverage = await loadCoverage(ledger);
  const sources = await ledger.db.source.findMany({ where: { kind: 'account' } });
  return sources
    .map((source) => ({ ...source, stretches: coveredStretches(coverage, source.id) }))
    .filter(({ stretches }) => stretches.length > 0);
}

/**
 * A bill that no statement has shown could be paid from any of its owner's accounts, so all that the ledger then had
 * must cover a day. One that is added later takes nothing back by the days that it lacks.
 */
function coverageOf(bill: BillSummary, charges: Payment[], all: Account[], earlier: Saving[]): SavingCase['isCovered'] {
  const covers = ({ stretches }: Account, from: string, to: string): boolean =>
    stretches.some((one) => one.from <= from && one.to >= to);
  // A closed account pays nothing after its last statement, and its bills may have moved to any other.
  const accountsUntil = (to: string): Account[] => {
    const open = all.filter(({ closedOn, stretches }) => !closedOn || stretches.some((one) => one.to >= to));
    const hasMoved = all.some((account) => account.id === bill.accountId && !open.includes(account));
    return open.filter(({ id, ownerId, isPrivate }) =>
      bill.accountId && !hasMoved ? id === bill.accountId : ownerId === bill.ownerId && (bill.isPrivate || !isPrivate),
    );
  };
  const covering = (from: string, to: string): number =>
    accountsUntil(to).filter((one) => covers(one, from, to)).length;
  const allCover = (from: string, to: string): boolean =>
    covering(from, to) > 0 && covering(from, to) === accountsUntil(to).length;
  if (!bill.accountId && charges.some(({ date }) => allCover(date, date))) return () => false;
  return (from, to) => allCover(from, to) || (earlier.some(({ dueOn }) => dueOn === from) && covering(from, to) > 0);
}

/** By bill id, for each bill that somebody began to cancel or agreed a price for. */
export async function loadSavingCases(
  ledger: Ledger,
  recorded: readonly RecordedSaving[],
): Promise<Map<string, SavingCase>> {
  const { db, today } = ledger;
  const instructions = await db.instruction.findMany({
    where: { kind: { in: ['cancel_requested', 'cancel_abandoned', 'agree_price', 'replaced'] }, undoneAt: null },
    orderBy: { position: 'asc' },
  });
  const cases = new Map<string, SavingCase>();
  if (instructions.length === 0) return cases;
  const spokenOf = [...instructions, ...recorded].map(({ billId }) => billId);
  const billOf = await billFinder(ledger, 'system', spokenOf);
  const ids = [...new Set([...spokenOf, ...spokenOf.flatMap((id) => billOf(id)?.id ?? [])])];
  const byBill = <Row extends { billId: string }>(rows: readonly Row[]): Map<BillSummary | null, Row[]> =>
    groupBy(rows, ({ billId }) => billOf(billId));
  const load = async <Row extends { billId: string }>(
    find: (billId: { in: string[] }) => Promise<Row[]>,
  ): Promise<Map<BillSummary | null, Row[]>> => byBill(await findInChunks(ids, (chunk) => find({ in: chunk })));

  const prices = await load((billId) => db.price.findMany({ where: { billId }, orderBy: { position: 'asc' } }));
  const charges = await load((billId) => db.charge.findMany({ where: { billId }, orderBy: { date: 'asc' } }));
  const rises = await load((billId) =>
    db.finding.findMany({ where: { billId, kind: 'price_rise' }, orderBy: { raisedOn: 'asc' } }),
  );
  const earlier = byBill(recorded);
  const accounts = await loadAccounts(ledger);

  for (const [bill, said] of byBill(instructions)) {
    if (!bill) continue;
    const payments = (charges.get(bill) ?? []).map(({ date, amountMinor, currency, refundedMinor, rowId }) => ({
      date,
      amountMinor: Number(amountMinor),
      currency,
      refundedMinor: Number(refundedMinor),
      seenAtBank: rowId !== null,
    }));
    cases.set(bill.id, {
      bill,
      instructions: said.map(instructionOf),
      prices: (prices.get(bill) ?? []).map(({ fromDate, amountMinor, currency }) => ({
        from: fromDate,
        amountMinor: Number(amountMinor),
        currency,
      })),
      charges: payments,
      rises: (rises.get(bill) ?? []).flatMap((finding) => {
        const facts = factsOf(finding);
        return facts.kind === 'price_rise' ? [{ ...facts, raisedOn: finding.raisedOn }] : [];
      }),
      earlier: earlier.get(bill) ?? [],
      isCovered: coverageOf(
        bill,
        payments,
        accounts,
        (earlier.get(bill) ?? []).filter(({ stands }) => stands),
      ),
      today,
    });
  }
  return cases;
}
