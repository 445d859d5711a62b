import { z } from 'zod';
import { text } from '../../cards/blocks.js';
import { reassignBill, setPrivacy } from '../../decisions/owners/ownership.js';
import { writeAndReview } from '../../review/review.js';
import { redrawBaselines } from '../../intake/baseline.js';
import { findBill } from '../../ledger/bills/bills.js';
import { homeCurrency } from '../../ledger/household.js';
import { readLedger, type Ledger } from '../../ledger/ledger.js';
import { findMember } from '../../ledger/members/members.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import { type BillFields, BILL_STATUSES } from '../../bills/instructions.js';
import { moneyOf, toDecimal } from '../../values/money.js';
import { defineCommand, WrongUsage, type Call, type Reply } from '../command.js';
import { billField, flag, line } from '../fields.js';
import { billFlags, typedFields } from './bill-flags.js';
import { editForm, termForm } from './bill-form.js';
import { correctBill, whatDidNotTake } from './correct-bill.js';
import { askBeforeHiding, splitWarning } from './going-private.js';
import { findBillToChange } from './may-change.js';
import { billReply } from './show.js';

const changes = billFlags.extend({
  vendor: line('a new name').optional(),
  status: z.enum(BILL_STATUSES).optional().describe(BILL_STATUSES.join(', ')),
  shared: flag('undoes --private'),
  automatic: flag('undoes --by-hand'),
});

type Changes = z.output<typeof changes>;

function fieldsIn(flags: Changes, bill: BillSummary, { household, today }: Ledger): BillFields {
  const price = moneyOf(bill);
  const amount = flags.amount ?? (flags.currency && price ? toDecimal(price) : undefined);
  const byHand = flags.automatic ? false : flags.byHand;
  return {
    ...typedFields({ ...flags, amount, byHand }, bill.currency ?? homeCurrency(household), today, bill),
    ...(flags.vendor ? { vendor: flags.vendor } : {}),
    ...(flags.status ? { status: flags.status } : {}),
  };
}

function save({ services, member }: Call, id: string, flags: Changes): Promise<BillFields> {
  return writeAndReview(services, async (writing) => {
    const bill = await findBillToChange(writing, member, id);
    const fields = fieldsIn(flags, bill, writing);
    await correctBill(writing, bill, fields, member);
    const isPrivate = flags.shared ? false : (flags.private ?? bill.isPrivate);
    if (isPrivate !== bill.isPrivate) {
      await setPrivacy(writing, bill, member, isPrivate);
      await redrawBaselines(writing);
    }
    if (flags.owner)
      await reassignBill(writing, { ...bill, isPrivate }, await findMember(writing, flags.owner), member);
    return fields;
  });
}

async function savedReply(call: Call, id: string, warnings: string[]): Promise<Reply> {
  const { card, data } = await billReply(call, id);
  if (warnings.length === 0) return { card, data, summary: 'Saved' };
  const warning = warnings.join(' ');
  return {
    card: { ...card, blocks: [text({ strong: warning }), ...card.blocks] },
    data: { ...data, warning },
    summary: `Saved. ${warning}`,
  };
}

export const edit = defineCommand({
  name: 'edit',
  summary: 'Correct a bill; what you set wins over later readings',
  arguments: ['bill...'],
  input: changes.extend({ bill: billField, part: z.literal('term').optional(), fromForm: flag(), warned: flag() }),
  who: 'member',
  async run(call, { bill: typed, part, fromForm, warned, ...flags }) {
    const { services, member } = call;
    const isBare = Object.keys(flags).length === 0;
    if (isBare && call.surface === 'terminal')
      throw new WrongUsage('Say what to change, such as --amount 12.99. "help edit" lists the flags.');
    if (flags.private && flags.shared) throw new WrongUsage('A bill is either --private or --shared.');
    if (flags.byHand && flags.automatic) throw new WrongUsage('A bill is either --by-hand or --automatic.');
    const ledger = await readLedger(services);
    const bill = await findBillToChange(ledger, member, typed);
    const ofSplit = bill.ownerId === member.id ? await splitWarning(ledger, bill) : null;
    if (isBare) {
      const reply = await billReply(call, bill.id);
      return fromForm
        ? { ...reply, summary: 'Nothing was changed' }
        : { ...reply, form: part ? termForm(bill) : editForm(bill, ofSplit) };
    }
    const hidesSplit = flags.private && ofSplit ? [ofSplit] : [];
    const question = hidesSplit[0] && !warned && (await askBeforeHiding(call, bill, hidesSplit[0], flags));
    if (question) return question;

    const fields = await save(call, bill.id, flags);
    const saved = await findBill(await readLedger(services), member, bill.id);
    return savedReply(call, saved.id, [...hidesSplit, ...whatDidNotTake(fields, saved)]);
  },
});
