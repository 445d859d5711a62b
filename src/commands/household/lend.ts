import { z } from 'zod';
import { consentOutcomeCard } from '../../cards/consent-card.js';
import { consentKey, mailboxOwners, setLending } from '../../decisions/owners/lending.js';
import { writeAndReview } from '../../review/review.js';
import { findBill, listBills } from '../../ledger/bills/bills.js';
import { findMember, memberById } from '../../ledger/members/members.js';
import { rewrite } from '../../outbox/messages.js';
import { Refusal } from '../../values/refusal.js';
import { defineCommand, WrongUsage } from '../command.js';
import { billField, flag, line } from '../fields.js';

export const lend = defineCommand({
  name: 'lend',
  summary: "Let the mail about another member's bill leave your mailbox",
  arguments: ['bill...'],
  input: z.object({
    bill: billField.optional(),
    to: line("the bill's owner; with no BILL, all their bills whose vendors know your address").optional(),
    withdraw: flag('take it back'),
  }),
  who: 'member',

  run: ({ services, member }, { bill: typed, to, withdraw = false }) =>
    writeAndReview(services, async (writing) => {
      const bill = typed ? await findBill(writing, member, typed) : null;
      const owner = to ? await findMember(writing, to) : bill && (await memberById(writing, bill.ownerId));
      if (!owner) throw new WrongUsage('Type "lend BILL" or "lend --to MEMBER".');
      if (bill && bill.ownerId !== owner.id) throw new Refusal(`${bill.vendor} is not ${owner.name}'s bill now.`);
      if (owner.id === member.id) throw new Refusal('Your own bills use your mailbox without that.');
      const lenderOf = await mailboxOwners(writing);
      const theirs = bill ? [bill] : await listBills(writing, 'channel', { all: true, where: { ownerId: owner.id } });
      const bills = theirs.filter((each) => lenderOf(each) === member.id);
      if (bills.length === 0)
        throw new Refusal(`No mailbox of yours is on file for ${bill?.vendor ?? `${owner.name}'s shared bills`}.`);
      await setLending(writing, bills, member, !withdraw);

      const card = consentOutcomeCard(bill, owner, !withdraw);
      const key = { startsWith: consentKey(member.id, owner.id, bill?.id ?? null) };
      for (const asked of await writing.db.message.findMany({ where: { key } }))
        await rewrite(writing, asked, card, true);
      return { card, data: { to: owner.name, billIds: bills.map(({ id }) => id), lent: !withdraw } };
    }),
});
