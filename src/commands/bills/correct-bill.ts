import { overruleCancellation } from '../../actions/cancel.js';
import { factsOf } from '../../ledger/history/findings.js';
import type { Writing } from '../../ledger/ledger.js';
import type { Member } from '../../ledger/members/members.js';
import { recordInstruction, instructionOf } from '../../ledger/evidence/instructions.js';
import { labelOfPrice } from '../../ledger/evidence/price-label.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import { saidFields, type BillFields, type Instruction } from '../../bills/instructions.js';
import { formatDate, type CalendarDate } from '../../values/dates.js';
import { formatMoney, moneyOf } from '../../values/money.js';
import { Refusal } from '../../values/refusal.js';

async function instructionsAbout({ db }: Writing, id: string): Promise<Instruction[]> {
  const where = { undoneAt: null, bill: { OR: [{ id }, { mergedIntoId: id }] } };
  return (await db.instruction.findMany({ where, orderBy: { position: 'asc' } })).map(instructionOf);
}

/** The next date that an edit means although it names none. */
function impliedDate(
  bill: BillSummary,
  instructions: readonly Instruction[],
  { status, interval }: BillFields,
): CalendarDate | null {
  // Done ended a deadline, so reopening it makes that date due again.
  if (status === 'active' && bill.status === 'ended' && !bill.interval)
    return (
      instructions.flatMap((instruction) => (instruction.kind === 'settled' ? instruction.dueOn : [])).at(-1) ?? null
    );
  // The date on show was counted on from a typed one by the old cadence, and must not jump with the new.
  return interval !== undefined && interval !== bill.interval && saidFields(instructions).nextDate
    ? bill.nextDate
    : null;
}

/** An answered finding is never raised again, but these were answered with a Done that no longer stands. */
async function reopenDueDates({ db }: Writing, billId: string, from: CalendarDate): Promise<void> {
  const where = { billId, state: 'answered', kind: { in: ['deadline', 'payment_due'] } };
  for (const finding of await db.finding.findMany({ where })) {
    const facts = factsOf(finding);
    if ('dueOn' in facts && facts.dueOn >= from)
      await db.finding.update({ where: { id: finding.id }, data: { state: 'withdrawn' } });
  }
}

export async function correctBill(writing: Writing, bill: BillSummary, typed: BillFields, by: Member): Promise<void> {
  if (Object.keys(typed).length === 0) return;
  const instructions = await instructionsAbout(writing, bill.id);
  if ((typed.contactAddress !== undefined || typed.noticeTo !== undefined) && bill.ownerId !== by.id)
    throw new Refusal("Only the bill's owner can say where its mail goes.");
  if (typed.price === null && bill.amountMinor !== null && !saidFields(instructions).price)
    throw new Refusal('--amount was read from mail or a statement, so it cannot be emptied. Type the right price.');
  const implied = typed.nextDate === undefined && impliedDate(bill, instructions, typed);
  const fields = implied ? { ...typed, nextDate: implied } : typed;
  if (fields.status === 'active' || fields.status === 'trial') await overruleCancellation(writing, bill.id, by.id);
  if (fields.nextDate) await reopenDueDates(writing, bill.id, fields.nextDate);
  const priceLabel = fields.price ? await labelOfPrice(writing, bill.id, fields.price) : undefined;
  await recordInstruction(
    writing,
    bill.id,
    { kind: 'edit', fields, ...(priceLabel && { priceLabel }) },
    { memberId: by.id },
  );
}

/** Where the bill, as it stands after an edit, is not what was typed. */
export function whatDidNotTake(typed: BillFields, bill: BillSummary): string[] {
  const { status, nextDate, termEnd, lead, price } = typed;
  const read = moneyOf(bill);
  const isOver = bill.status === 'cancelled' || bill.status === 'ended';
  return [
    status === 'trial' && bill.status !== status && 'A trial ends on its next date, so give one that is yet to come.',
    status === 'active' && bill.status !== status && `It still counts as ${bill.status}. Give it a next date.`,
    nextDate && isOver && `It is ${bill.status}, so the next date counts only once its status is active again.`,
    nextDate &&
      bill.nextDate &&
      bill.nextDate !== nextDate &&
      `That date is past or paid, so the next is ${formatDate(bill.nextDate)}.`,
    termEnd && bill.termEnd === null && 'That term is over, so the bill shows none.',
    lead && !isOver && bill.nextDate === null && 'It has no next date, so the lead time raises nothing yet.',
    price === null && read && `Its price is now the one that was read, ${formatMoney(read)}.`,
  ].filter((sentence) => typeof sentence === 'string');
}
