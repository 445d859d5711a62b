import { z } from 'zod';
import { billTable } from '../../cards/bills/bill-list-cards.js';
import { button, buttons, plainCard, text } from '../../cards/blocks.js';
import { pageOf } from '../../cards/paging.js';
import { statementWantedKey } from '../../household/missing-facts.js';
import { listBills } from '../../ledger/bills/bills.js';
import { listAccounts, type Account } from '../../ledger/evidence/accounts.js';
import { recordEvent } from '../../ledger/history/events.js';
import { writeLedger, type Ledger } from '../../ledger/ledger.js';
import { memberNames, type Member } from '../../ledger/members/members.js';
import { conclude } from '../../outbox/messages.js';
import { findByName } from '../../values/name-search.js';
import { Refusal } from '../../values/refusal.js';
import { announcedPrices } from '../bills/announced-prices.js';
import { billJson } from '../bills/bill-json.js';
import { defineCommand } from '../command.js';
import { flag, line, pageField, pageFor } from '../fields.js';

async function accountToClose(ledger: Ledger, member: Member, typed: string): Promise<Account> {
  const all = await listAccounts(ledger, member);
  const exact = all.filter(({ id, name }) => id === typed || name.toLowerCase() === typed.toLowerCase());
  const fitting = exact.length > 0 ? exact : findByName(typed, all, ({ name }) => name).matches;
  const own = fitting.filter(({ ownerId }) => ownerId === member.id);
  const candidates = own.length > 0 ? own : fitting;
  const [account, second] = candidates;
  if (!account) throw new Refusal(`There is no account "${typed}". The command "accounts" lists them.`);
  if (second)
    throw new Refusal(`"${typed}" could be ${candidates.map(({ id, name }) => `${name} (${id})`).join(' or ')}.`);
  if (account.ownerId !== member.id && !member.isAdmin)
    throw new Refusal(`Only its owner or an admin can close ${account.name}.`);
  return account;
}

export const closeAccount = defineCommand({
  name: 'accounts close',
  summary: 'Say that a bank account is closed, so that no statement is asked for',
  arguments: ['account...'],
  input: z.object({ account: line("the account's name or id"), reopen: flag('it is open after all'), page: pageField }),
  who: 'member',
  run: (call, { account: typed, reopen, page }) =>
    writeLedger(call.services, async (writing) => {
      const { member, surface } = call;
      const { db, today } = writing;
      const account = await accountToClose(writing, member, typed);
      const { id, name } = account;
      const closedOn = reopen ? null : (account.closedOn ?? today);
      const title = `${name} is ${reopen ? 'open' : 'closed'}`;
      if (closedOn !== account.closedOn) {
        await db.source.update({ where: { id }, data: { closedOn } });
        const privateTo = account.isPrivate ? account.ownerId : null;
        await recordEvent(writing, { type: 'account.changed', memberId: member.id, privateTo, summary: `${title}.` });
      }
      if (reopen)
        return {
          card: plainCard(title, 'I will ask for a statement when one is overdue.'),
          data: { id, name, closedOn, bills: [] },
        };

      const said = 'Its history stays, and I will ask for no more statements.';
      await conclude(writing, statementWantedKey(account), plainCard(title, said));
      const paid = (await listBills(writing, member)).filter(({ accountId }) => accountId === id);
      const nameOf = await memberNames(writing);
      const { items, footer } = pageOf(paid, pageFor(call, page), {
        command: 'accounts close',
        input: { account: id },
      });
      const table = billTable(items, nameOf, await announcedPrices(writing, member), surface === 'terminal', today);
      const blocks = [
        text(said),
        ...(paid.length > 0
          ? [text('These were last paid from it, so check that each has another way to pay:'), table, ...footer]
          : []),
        ...buttons(button('It is still open', 'accounts close', { account: id, reopen: true })),
      ];
      return {
        card: { title, blocks },
        data: { id, name, closedOn, bills: paid.map((bill) => billJson(bill, nameOf)) },
      };
    }),
});
