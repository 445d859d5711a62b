import type { Writing } from '../../../ledger/ledger.js';
import type { Member } from '../../../ledger/members/members.js';
import { parseStored } from '../../../ledger/stored.js';
import { visibleTo } from '../../../ledger/members/viewer.js';
import type { ListedSubscription } from '../../../readers/statements/statement-file.js';
import type { BillFields } from '../../../bills/instructions.js';
import { groupBy } from '../../../bills/lists.js';
import { sameFigureIn } from '../../../values/money.js';
import { vendorKey } from '../../../values/vendor-names.js';
import { weightOf } from './account-currency.js';
import { correctAdded } from './correct-currency.js';
import { figureOf } from '../accounts/same-lines.js';

function entryKey({
  vendor = '',
  price,
  interval,
}: Pick<BillFields, 'vendor' | 'interval'> & { price?: BillFields['price'] | null }): string {
  return [vendorKey(vendor), price && figureOf(price), interval ?? ''].join(' ');
}

/** An entry that an earlier list brought in another currency is the same bill. The surer of the two currencies holds. */
export async function settleListedCurrencies(
  writing: Writing,
  member: Member,
  listed: readonly ListedSubscription[],
): Promise<{ subscriptions: ListedSubscription[]; corrected: number }> {
  const where = { kind: 'add', undoneAt: null, importId: { not: null }, bill: visibleTo(member) };
  const earlier = groupBy(
    (await writing.db.instruction.findMany({ where })).map((instruction) => ({
      instruction,
      ...parseStored<{ fields: BillFields }>(instruction.body),
    })),
    ({ fields }) => entryKey(fields),
  );
  const subscriptions: ListedSubscription[] = [];
  let corrected = 0;
  for (const entry of listed) {
    const { price, currencyFrom: from = 'file' } = entry;
    const twins = earlier.get(entryKey(entry)) ?? [];
    const [twin] = twins.splice(
      Math.max(
        0,
        twins.findIndex(({ fields }) => fields.price?.currency === price?.currency),
      ),
      1,
    );
    const was = twin?.fields.price?.currency;
    const held = { from: twin?.instruction.currencyFrom ?? (was === 'USD' ? 'unrecorded' : 'account') };
    if (twin && price && was && weightOf(held) > weightOf({ from }) && from !== 'flag' && was !== price.currency) {
      subscriptions.push({ ...entry, price: sameFigureIn(price, was) ?? price, currencyFrom: 'account' });
      continue;
    }
    subscriptions.push(entry);
    if (!twin || !price || held.from === 'file' || weightOf(held) > weightOf({ from })) continue;
    if ((await correctAdded(writing, twin.instruction, { code: price.currency, from })) && was !== price.currency)
      corrected += 1;
  }
  return { subscriptions, corrected };
}
