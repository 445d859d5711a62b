import { allIntermediaries } from '../values/intermediaries.js';
import { vendorKey } from '../values/vendor-names.js';
import type { Bill } from './bill.js';
import { isDismissed, type Instruction } from './instructions.js';
import { cadenceOfDates } from './notice-facts.js';

type Evidence = Pick<Bill, 'notices' | 'rows'>;

function isSure({ notices, rows }: Evidence): boolean {
  // A row that is in no series was only taken in by other evidence, which it bears out.
  const isBorneOut = notices.length > 0 && rows.some(({ amountMinor }) => amountMinor < 0);
  return (
    isBorneOut || notices.some(({ doubt }) => !doubt) || (!rows.some(({ doubt }) => doubt) && notices.length === 0)
  );
}

/** Why it is only a possible bill, or null. A charge, a second mail on a rhythm or anybody's word settles it. */
export function doubtAbout(bill: Evidence & Pick<Bill, 'instructions'>): string | null {
  const { notices, rows, instructions } = bill;
  if (isSure(bill) || instructions.some(({ kind }) => kind !== 'not_a_bill')) return null;
  if (cadenceOfDates(notices.map(({ date }) => date))) return null;
  return [...notices, ...rows].findLast(({ doubt }) => doubt)?.doubt ?? null;
}

function rulingIn(instructions: readonly Instruction[]): Instruction | undefined {
  const last = isDismissed(instructions) ? instructions.findLast(({ kind }) => kind === 'not_a_bill') : undefined;
  return last?.kind === 'not_a_bill' && last.wasPossible ? last : undefined;
}

/** A store or a processor stands for many vendors, so nothing is remembered against its name. */
function isIntermediaryName(key: string): boolean {
  return allIntermediaries().some((one) => one.key === key || vendorKey(one.name) === key);
}

/** Whether "not a bill", said of a possible one, has been overtaken by evidence that came after it. */
export function isOvertaken(bill: Bill): boolean {
  const ruling = rulingIn(bill.instructions);
  if (!ruling) return false;
  const amounts = (isLater: boolean): (number | null)[] =>
    [...bill.notices, ...bill.rows].filter(({ date }) => date > ruling.date === isLater).map((one) => one.amountMinor);
  return (
    isSure(bill) || (isIntermediaryName(bill.vendorKey) && amounts(true).some((one) => !amounts(false).includes(one)))
  );
}

/** Whether its owner has said of another possible bill of this vendor's that it is none. */
export function isRuledOut(bill: Bill, dismissed: readonly Bill[]): boolean {
  if (bill.doubt === null || isIntermediaryName(bill.vendorKey)) return false;
  return dismissed.some(
    (other) => other.vendorKey === bill.vendorKey && other.ownerId === bill.ownerId && rulingIn(other.instructions),
  );
}

/** Nobody but its owner hears of a private bill, or of a possible one. */
export function isOwnersAlone({ isPrivate, doubt }: { isPrivate: boolean; doubt?: string | null }): boolean {
  return isPrivate || Boolean(doubt);
}
