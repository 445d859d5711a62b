import { z } from 'zod';
import { overruleCancellation } from '../../actions/cancel.js';
import { reassignBill, setPrivacy } from '../../decisions/ownership.js';
import { writeAndReview } from '../../decisions/review.js';
import { redrawBaselines } from '../../intake/baseline.js';
import { homeCurrency } from '../../ledger/household.js';
import { readLedger } from '../../ledger/ledger.js';
import { findMember } from '../../ledger/members.js';
import { say } from '../../ledger/words.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import { BILL_STATUSES } from '../../series/bill.js';
import type { BillFields } from '../../series/evidence.js';
import { moneyOf, toDecimal } from '../../values/money.js';
import { Refusal } from '../../values/refusal.js';
import { defineCommand, WrongUsage } from '../command.js';
import { billField, flag, line } from '../fields.js';
import { billFlags, typedFields } from './bill-flags.js';
import { editForm } from './bill-form.js';
import { findBillToChange } from './may-change.js';
import { billReply } from './show.js';

/** A form sends every value back, and one that was left alone must not start to win over later readings. */
function changesIn(fields: BillFields, bill: BillSummary): BillFields {
  const same = (field: string, value: unknown): boolean =>
    field === 'price'
      ? fields.price?.amountMinor === bill.amountMinor && fields.price.currency === bill.currency
      : Reflect.get(bill, field) === value;
  return Object.fromEntries(Object.entries(fields).filter(([field, value]) => !same(field, value)));
}

export const edit = defineCommand({
  name: 'edit',
  summary: 'Correct a bill; what you set wins over later readings',
  arguments: ['bill...'],
  input: billFlags.extend({
    bill: billField,
    vendor: line('a new name').optional(),
    status: z.enum(BILL_STATUSES).optional().describe(BILL_STATUSES.join(', ')),
    shared: flag('undoes --private'),
    automatic: flag('undoes --by-hand'),
    fromForm: flag(),
  }),
  who: 'member',
  async run(call, { bill: typed, fromForm, ...flags }) {
    const { services, member } = call;
    if (Object.keys(flags).length === 0) {
      if (call.surface === 'terminal')
        throw new WrongUsage('Say what to change, such as --amount 12.99. "help edit" lists the flags.');
      const bill = await findBillToChange(await readLedger(services), member, typed);
      return { ...(await billReply(call, bill.id)), form: editForm(bill) };
    }
    if (flags.private && flags.shared) throw new WrongUsage('A bill is either --private or --shared.');
    const id = await writeAndReview(services, async (writing) => {
      const bill = await findBillToChange(writing, member, typed);
      const price = moneyOf(bill);
      const amount = flags.amount ?? (flags.currency && price ? toDecimal(price) : undefined);
      const typedNow = {
        ...typedFields(
          { ...flags, amount, byHand: flags.automatic ? false : flags.byHand },
          bill.currency ?? homeCurrency(writing.household),
          writing.today,
        ),
        ...(flags.vendor ? { vendor: flags.vendor } : {}),
        ...(flags.status ? { status: flags.status } : {}),
      };
      const fields = fromForm ? changesIn(typedNow, bill) : typedNow;
      if (fields.contactAddress && bill.ownerId !== member.id)
        throw new Refusal("Only the bill's owner can say where its mail goes.");
      if (fields.status === 'active' || fields.status === 'trial')
        await overruleCancellation(writing, bill.id, member.id);
      if (Object.keys(fields).length > 0)
        await say(writing, bill.id, { kind: 'edit', fields }, { memberId: member.id });

      const isPrivate = flags.shared ? false : (flags.private ?? bill.isPrivate);
      if (isPrivate !== bill.isPrivate) {
        await setPrivacy(writing, bill, member, isPrivate);
        await redrawBaselines(writing);
      }
      if (flags.owner)
        await reassignBill(writing, { ...bill, isPrivate }, await findMember(writing, flags.owner), member);
      return bill.id;
    });
    return { ...(await billReply(call, id)), summary: 'Saved' };
  },
});
