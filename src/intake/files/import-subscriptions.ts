import { basename } from 'node:path';
import { countOf } from '../../cards/blocks.js';
import { writeLedger, type LedgerStore } from '../../ledger/ledger.js';
import { listMembers, nameKeyOf } from '../../ledger/members/members.js';
import { parseStored } from '../../ledger/stored.js';
import { visibleTo } from '../../ledger/members/viewer.js';
import { addBillByHand } from '../../ledger/evidence/instructions.js';
import { listBills } from '../../ledger/bills/bills.js';
import { newId } from '../../platform/ids.js';
import type { ListedSubscription } from '../../readers/statements/statement-file.js';
import type { BillFields } from '../../bills/instructions.js';
import { moneyOf } from '../../values/money.js';
import { Refusal } from '../../values/refusal.js';
import { vendorKey } from '../../values/vendor-names.js';
import { listCurrencyRemarks } from './currency/currency-remark.js';
import { beginImport, completeImport, filesSourceOf } from './import-record.js';
import type { ImportOptions, ImportResult } from './import-result.js';
import { settleListedCurrencies } from './currency/list-currency.js';
import { ownFields, restoreSplit, sayComingPrices } from './own-facts.js';

const MOST_SUBSCRIPTIONS = 5000;

type Added = BillFields & { vendor: string };

function fieldsOf({
  owner: _owner,
  isPrivate: _isPrivate,
  currencyFrom: _from,
  own: _own,
  vendor,
  ...listed
}: ListedSubscription): Added {
  const stated = Object.entries(listed).filter(
    ([field, value]) => value !== null && !(field === 'status' && value === 'active'),
  );
  return { ...Object.fromEntries(stated), vendor };
}

function identityOf({ vendor, price, interval }: Added): string {
  return [vendorKey(vendor), price?.amountMinor, price?.currency, interval ?? ''].join(' ');
}

/** A list from another tracker. A bill that the ledger already has, at that price, is not added again. */
export function importSubscriptions(
  store: LedgerStore,
  file: string,
  listed: readonly ListedSubscription[],
  options: ImportOptions,
): Promise<ImportResult> {
  const { member } = options;
  if (listed.length > MOST_SUBSCRIPTIONS)
    throw new Refusal(
      `The list has ${listed.length} subscriptions, and at most ${MOST_SUBSCRIPTIONS} can be imported at once.`,
    );
  return writeLedger(store, async (writing) => {
    const { subscriptions, corrected } = await settleListedCurrencies(writing, member, listed);
    const instructions = await writing.db.instruction.findMany({
      where: { kind: 'add', undoneAt: null, bill: visibleTo(member) },
    });
    const asAdded = new Map(
      instructions.map(({ billId, body }) => [billId, identityOf(parseStored<{ fields: Added }>(body).fields)]),
    );
    const asNow = new Map(
      (await listBills(writing, member, { all: true })).map((bill) => [
        bill.id,
        identityOf({ ...bill, monthsOff: undefined, price: moneyOf(bill) ?? undefined }),
      ]),
    );
    const unmatched = new Set([...asAdded.keys(), ...asNow.keys()]);
    const fresh = subscriptions.filter((subscription) => {
      const identity = identityOf(fieldsOf(subscription));
      const twin = [...unmatched].find((id) => asAdded.get(id) === identity || asNow.get(id) === identity);
      return !(twin && unmatched.delete(twin));
    });
    const currencies = [...new Set(subscriptions.flatMap(({ price }) => price?.currency ?? []))].toSorted();
    const remarks = listCurrencyRemarks(subscriptions);
    if (corrected > 0) remarks.push(`Corrected the currency of ${countOf(corrected, 'bill')} from an earlier import.`);
    const result = {
      file,
      kind: 'subscriptions' as const,
      read: listed.length,
      added: fresh.length,
      currencies,
      remarks,
    };
    if (fresh.length === 0) return { ...result, importId: null };

    const batchId = newId();
    const source = await filesSourceOf(writing, options);
    const importId = await beginImport(writing, {
      sourceId: source.id,
      memberId: member.id,
      fileName: basename(file),
      batchId,
    });
    const members = await listMembers(writing);
    const strangers = new Set<string>();
    for (const subscription of fresh) {
      const { currencyFrom = 'file', own, vendor } = subscription;
      const isPrivate = options.isPrivate === true || subscription.isPrivate;
      const ownerName = options.isPrivate ? null : subscription.owner;
      const owner = members.find(({ nameKey }) => ownerName !== null && nameKey === nameKeyOf(ownerName));
      if (ownerName && !owner) strangers.add(ownerName);
      const ownerId = (owner ?? member).id;
      const author = { memberId: member.id, importId };
      const fields = { ...(own && ownFields(own, ownerId === member.id)), ...fieldsOf(subscription) };
      const billId = await addBillByHand(writing, { ownerId, isPrivate, fields }, { ...author, currencyFrom });
      if (!own) continue;
      await sayComingPrices(writing, billId, own, author);
      if (own.contact && !fields.contactAddress)
        remarks.push(`Only ${ownerName} can say where mail to ${vendor} goes. The file has ${own.contact}.`);
      if (!(await restoreSplit(writing, billId, own, members, author)))
        remarks.push(`${vendor} is not split here, since not all who shared it are members.`);
    }
    await completeImport(writing, importId, { itemCount: fresh.length });
    return {
      ...result,
      importId: batchId,
      remarks: [
        ...remarks,
        ...[...strangers].map((name) => `${name} is not a member, so their bills are ${member.name}'s for now.`),
      ],
    };
  });
}
