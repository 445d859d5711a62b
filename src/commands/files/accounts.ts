import { z } from 'zod';
import { button, buttons, note, plainCard } from '../../cards/blocks.js';
import type { Block } from '../../ports/card.js';
import { pagedTable } from '../../cards/paging.js';
import { reviewStale } from '../../review/review.js';
import { redrawBaselines } from '../../intake/baseline.js';
import { confirmCurrency, currenciesOf } from '../../intake/files/currency/account-currency.js';
import { listAccounts, type Account } from '../../ledger/evidence/accounts.js';
import { homeCurrency } from '../../ledger/household.js';
import { readLedger, writeLedger, type Ledger } from '../../ledger/ledger.js';
import { memberNames, type Member } from '../../ledger/members/members.js';
import { describeDistance, formatDate } from '../../values/dates.js';
import { Refusal } from '../../values/refusal.js';
import { checkedCurrency } from '../bills/bill-flags.js';
import { defineCommand } from '../command.js';
import { line, pageField, pageFor } from '../fields.js';

const MOST_QUESTIONS = 5;

/** 0.1.0 did not record whether it had assumed dollars, so in a household of another currency their owner is asked. */
export async function dollarQuestions(ledger: Ledger, member: Member): Promise<Block[]> {
  const code = homeCurrency(ledger.household);
  if (code === null || code === 'USD') return [];
  const doubted: Account[] = [];
  for (const account of await listAccounts(ledger, member)) {
    const held = account.ownerId === member.id ? await currenciesOf(ledger, account.id) : [];
    if (held.some(({ from }) => from === 'unrecorded')) doubted.push(account);
  }
  return doubted
    .slice(0, MOST_QUESTIONS)
    .flatMap(({ id, name }) => [
      note(`"${name}" was read in USD, which may have been assumed. Which is right?`),
      ...buttons(
        ...[code, 'USD'].map((currency) =>
          button(`It is in ${currency}`, 'accounts currency', { account: id, currency }),
        ),
      ),
    ]);
}

export const accounts = defineCommand({
  name: 'accounts',
  summary: 'The bank accounts, and how fresh their statements are',
  input: z.object({ page: pageField }),
  who: 'member',
  async run(call, { page }) {
    const ledger = await readLedger(call.services);
    const nameOf = await memberNames(ledger);
    const data = (await listAccounts(ledger, call.member)).map(
      ({ id, name, ownerId, isPrivate, coveredFrom, coveredTo, closedOn }) => ({
        id,
        name,
        owner: nameOf(ownerId),
        private: isPrivate,
        coveredFrom,
        coveredTo,
        closedOn,
      }),
    );
    const rows = data.map(({ name, owner, coveredFrom, coveredTo, closedOn, private: isPrivate }) => ({
      cells: [
        isPrivate ? `${name} (private)` : name,
        owner,
        `${formatDate(coveredFrom)} to ${formatDate(coveredTo)}`,
        closedOn ? 'closed' : describeDistance(ledger.today, coveredTo),
      ],
    }));
    const blocks = pagedTable(
      { columns: ['Account', 'Owner', 'Covered', 'Last day'], rows, none: 'No statement has been imported.' },
      pageFor(call, page),
      'accounts',
    );
    return { card: { title: 'Accounts', blocks: [...blocks, ...(await dollarQuestions(ledger, call.member))] }, data };
  },
});

export const accountCurrency = defineCommand({
  name: 'accounts currency',
  summary: 'Say which currency an account of yours is in, where its statements name none',
  arguments: ['account', 'currency'],
  input: z.object({ account: line("the account's name or id"), currency: line('a code such as GBP') }),
  who: 'member',
  async run({ services, member }, { account: typed, currency: typedCode }) {
    const currency = checkedCurrency(typedCode);
    const { id, name } = await writeLedger(services, async (writing) => {
      const own = (await listAccounts(writing, member)).filter(({ ownerId }) => ownerId === member.id);
      const [account, second] = own.filter((one) => one.id === typed || one.name.toLowerCase() === typed.toLowerCase());
      if (!account) throw new Refusal(`You have no account "${typed}". The command "accounts" lists them.`);
      if (second)
        throw new Refusal(`You have several accounts of that name. Give an id: ${account.id} or ${second.id}.`);
      await confirmCurrency(writing, account.id, currency);
      return account;
    });
    await reviewStale(services);
    await writeLedger(services, redrawBaselines);
    return {
      card: plainCard('Saved', `"${name}" is in ${currency}, and so are its bills.`),
      data: { id, name, currency },
    };
  },
});
