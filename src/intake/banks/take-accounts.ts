import { readLedger, writeLedger } from '../../ledger/ledger.js';
import { memberById } from '../../ledger/members/members.js';
import type { Services } from '../../ledger/services.js';
import type { Rows } from '../../platform/database/database.js';
import type { FeedAccount } from '../../ports/bank-feed.js';
import { addDays, type CalendarDate } from '../../values/dates.js';
import { redrawBaselines } from '../baseline.js';
import { masked } from '../files/accounts/account-identity.js';
import { placeAccount } from '../files/accounts/place-account.js';
import type { Period } from '../files/accounts/same-lines.js';
import { changeFeed, feedOf, type KnownAccount } from './feed-state.js';
import { FEED_LAYOUT, firstDayOf, storeLines } from './store-lines.js';

/** Banks keep at least this much. Further back, days with no line may be days that the feed does not have. */
const SURELY_KEPT_DAYS = 85;

export type PlacedAccount = KnownAccount & { sourceId: string };

/** Those whose import was undone are new again. */
export async function knownAccounts({ database }: Services, row: Rows.Connection): Promise<PlacedAccount[]> {
  const { accounts } = feedOf(row);
  const imports = await database.read.import.findMany({
    where: { id: { in: accounts.map(({ importId }) => importId) } },
  });
  return accounts.flatMap((account) =>
    imports.filter(({ id }) => id === account.importId).map(({ sourceId }) => ({ ...account, sourceId })),
  );
}

/** From its first line, or from where the last pull ended, to the day that the bank has reported and no further. */
function coverageOf(
  { lines, currentTo }: FeedAccount,
  known: KnownAccount | undefined,
  asked: Period,
  today: CalendarDate,
): Period | null {
  if (currentTo === null) return null;
  const [to = currentTo] = [currentTo, asked.to, today].toSorted();
  const last = known?.currentTo;
  const goesOn = last !== undefined && last >= asked.from && last >= addDays(today, -SURELY_KEPT_DAYS);
  const [from = to] = [firstDayOf(lines) ?? to, goesOn ? last : to].toSorted();
  return from <= to && to >= asked.from ? { from, to } : null;
}

/** Files each account's lines under the account that they belong to, which may be one that uploaded files began. */
export async function takeAccounts(
  services: Services,
  row: Rows.Connection,
  accounts: readonly FeedAccount[],
  asked: Period,
): Promise<void> {
  const ledger = await readLedger(services);
  const options = { member: await memberById(ledger, row.ownerId), isPrivate: row.isPrivate, flags: {} };
  const statement = { format: 'feed', layoutKey: FEED_LAYOUT, takenCurrency: null };
  const all = await knownAccounts(services, row);
  const knownAs = ({ id }: FeedAccount): PlacedAccount | undefined => all.find((known) => known.id === id);
  const taken = accounts.flatMap((account) => knownAs(account)?.sourceId ?? []);
  // The known go first, since placing a new one may join two of the ledger's accounts.
  for (const account of accounts.toSorted((a, b) => Number(!knownAs(a)) - Number(!knownAs(b)))) {
    const { id, lines } = account;
    const namesakes = accounts.filter((other) => other.name === account.name).indexOf(account);
    const label = namesakes > 0 ? `${account.name} (${namesakes + 1})` : account.name;
    const name = masked(label);
    const known = knownAs(account);
    const listing = {
      accountId: label,
      transactions: lines,
      covers: { from: firstDayOf(lines) ?? asked.to, to: asked.to },
    };
    const {
      sourceId,
      accountKey = null,
      changedEarlier = false,
    } = known
      ? { sourceId: known.sourceId }
      : await placeAccount(services, { account: listing, statement, fileName: row.name, taken }, options);
    taken.push(sourceId);
    // After its bank was linked again, it is an account that we knew under another id.
    const before = known ?? all.find((other) => other.sourceId === sourceId);
    const covers = coverageOf(account, before, asked, ledger.today);
    await writeLedger(services, async (writing) => {
      // Its owner may have disconnected and forgotten it meanwhile.
      if ((await writing.db.connection.count({ where: { id: row.id } })) === 0) return;
      const importId = await storeLines(writing, row, { sourceId, accountKey, lines, asked, covers });
      const reached = [before?.currentTo ?? [], covers?.to ?? []].flat().toSorted().at(-1);
      const currentTo = reached ?? account.currentTo ?? ledger.today;
      await changeFeed(writing, row.id, (feed) => ({
        accounts: [
          ...feed.accounts.filter((other) => other.id !== id && other.id !== before?.id),
          { id, name, importId, currentTo },
        ],
      }));
      if (changedEarlier) await redrawBaselines(writing);
    });
  }
}
