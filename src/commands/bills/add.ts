import { priceText } from '../../cards/bills/bill-text.js';
import { note, plainCard, text } from '../../cards/blocks.js';
import { HOW_TO_SHARE } from '../../cards/bills/starts-private-card.js';
import { writeAndReview } from '../../review/review.js';
import { billName, findBill, listBills } from '../../ledger/bills/bills.js';
import { homeCurrency } from '../../ledger/household.js';
import { readLedger, type Ledger } from '../../ledger/ledger.js';
import { findMember } from '../../ledger/members/members.js';
import { addBillByHand } from '../../ledger/evidence/instructions.js';
import { reasonToStartPrivate } from '../../bills/discretion/starts-private.js';
import type { BillFields } from '../../bills/instructions.js';
import { Refusal } from '../../values/refusal.js';
import { defineCommand, WrongUsage, type Call } from '../command.js';
import { flag, line } from '../fields.js';
import { billFlags, typedFields } from './bill-flags.js';
import { addForm } from './bill-form.js';
import { billReply } from './show.js';

const EXAMPLE = 'add VENDOR --amount 12.99 --every P1M --next 2027-03-01';

const ALREADY_THERE =
  'This very bill was added before, so nothing was added. To have a second, give it a plan of its own.';

/** The id of a running bill that was added in the very same words, and has not been corrected since. */
async function addedAlike(
  { db }: Ledger,
  { fields, ...whose }: { ownerId: string; isPrivate: boolean; fields: BillFields },
): Promise<string | null> {
  const instructions = {
    some: { body: JSON.stringify({ kind: 'add', fields }), undoneAt: null },
    none: { kind: 'edit', undoneAt: null },
  };
  const where = { ...whose, state: 'live', status: 'active', instructions };
  return (await db.bill.findFirst({ where, select: { id: true } }))?.id ?? null;
}

async function warnOfOthers({ services, member, surface }: Call, id: string): Promise<string | null> {
  const ledger = await readLedger(services);
  const bill = await findBill(ledger, member, id);
  const alike = await listBills(ledger, member, { where: { keys: { some: { key: bill.vendorKey } } } });
  const other = alike.find((each) => each.id !== bill.id && each.vendorKey === bill.vendorKey);
  if (!other) return null;
  const how = surface === 'web' ? 'merge them.' : `type: merge ${other.id} ${bill.id}`;
  return `Added, beside ${billName(other)} (${priceText(other)}). If they are one bill, ${how}`;
}

export const add = defineCommand({
  name: 'add',
  summary: 'Add a bill or a deadline by hand',
  arguments: ['vendor...'],
  input: billFlags.extend({
    vendor: line('who is paid, or what falls due').optional(),
    shared: flag('others see it, even if it is of a kind that starts private'),
  }),
  who: 'member',
  async run(call, { vendor, ...flags }) {
    const { member, surface } = call;
    if (surface !== 'terminal' && Object.keys(flags).length === 0)
      return { card: plainCard('Add a bill', `Type: ${EXAMPLE}`), data: null, form: addForm(vendor) };
    if (flags.private && flags.shared) throw new WrongUsage('A bill is either --private or --shared.');
    if (!vendor) throw new WrongUsage(`VENDOR is missing. Type: ${EXAMPLE}`);
    const { id, isRepeat, startsPrivate } = await writeAndReview(call.services, async (writing) => {
      const fields = typedFields(flags, homeCurrency(writing.household), writing.today);
      if (!fields.price && !fields.nextDate)
        throw new WrongUsage(`A bill needs a price or a next date. Type: ${EXAMPLE}`);
      if (fields.lead && !fields.nextDate) throw new WrongUsage('A deadline needs its date. Add --next DATE.');
      const owner = flags.owner ? await findMember(writing, flags.owner) : member;
      if ((fields.contactAddress || fields.noticeTo) && owner.id !== member.id)
        throw new Refusal("Only the bill's owner can say where its mail goes.");
      if (flags.private && owner.id !== member.id) throw new Refusal('Only its owner can make a bill private.');
      const isSensitive =
        !flags.shared && owner.id === member.id && reasonToStartPrivate({ ...fields, vendor }) !== null;
      const bill = { ownerId: owner.id, isPrivate: flags.private || isSensitive, fields: { ...fields, vendor } };
      const twin = await addedAlike(writing, bill);
      const isBare = flags.amount !== undefined && !flags.currency && !/[\p{L}\p{Sc}]/u.test(flags.amount);
      const currencyFrom = isBare && writing.household.currencyFrom === 'machine' ? 'machine' : undefined;
      return {
        id: twin ?? (await addBillByHand(writing, bill, { memberId: member.id, currencyFrom })),
        isRepeat: twin !== null,
        startsPrivate: isSensitive && !flags.private,
      };
    });
    const { card, data } = await billReply(call, id);
    if (startsPrivate) card.blocks.push(note(`It looks personal, so it starts private. ${HOW_TO_SHARE}`));
    const warning = isRepeat ? ALREADY_THERE : await warnOfOthers(call, id);
    if (!warning) return { card, data, summary: 'Added' };
    return {
      card: { ...card, blocks: [text({ strong: warning }), ...card.blocks] },
      data: { ...data, warning },
      summary: warning,
    };
  },
});
