import type { Rows } from '../platform/database.js';
import { newId } from '../platform/ids.js';
import type { BillFields, Saying, Word } from '../series/evidence.js';
import { formatDate } from '../values/dates.js';
import { formatMoney } from '../values/money.js';
import { vendorKey } from '../values/vendor-names.js';
import { recordEvent } from './events.js';
import type { Writing } from './ledger.js';
import { latestArrival } from './provenance.js';
import { markBillStale } from './stale-vendors.js';
import { parseStored } from './stored.js';
import { linkKey } from './vendor-links.js';

export interface Speaker {
  memberId: string | null;
  ruleId?: string | null;
  importId?: string;
  /** Where the currency of an added price came from, so that a guess can be corrected. */
  currencyFrom?: string;
}

const FIELD_NAMES: Record<keyof BillFields, string> = {
  vendor: 'name',
  plan: 'plan',
  price: 'price',
  interval: 'cadence',
  nextDate: 'next date',
  anchorDay: 'day of the month',
  noticePeriod: 'notice period',
  termEnd: 'end of term',
  category: 'category',
  status: 'status',
  lead: 'lead time',
  paidByHand: 'way of paying',
  contactAddress: 'contact address',
};

export function describeSaying(saying: Saying): string {
  switch (saying.kind) {
    case 'add':
      return 'Added by hand.';
    case 'edit': {
      const changed = Object.entries(FIELD_NAMES).filter(([field]) => field in saying.fields);
      return `Changed the ${changed.map(([, name]) => name).join(', ')}.`;
    }
    case 'merge':
      return 'Merged with another bill.';
    case 'not_a_bill':
      return 'Marked as not a bill.';
    case 'accept_sender':
      return `Said that ${saying.sender} speaks for the vendor.`;
    case 'accept_price':
      return saying.price ? `Accepted the price of ${formatMoney(saying.price)}.` : 'Accepted the vendor.';
    case 'expect_price':
      return `Noted a price of ${formatMoney(saying.price)} from ${formatDate(saying.from)}.`;
    case 'agree_price':
      return `Agreed a price of ${formatMoney(saying.price)}.`;
    case 'cancel_requested':
      return 'Began to cancel.';
    case 'notice_given':
      return 'Gave notice to the vendor.';
    case 'cancel_confirmed':
      return 'The cancellation is confirmed.';
    case 'cancel_abandoned':
      return 'Called the cancellation off.';
    case 'settled':
      return `Dealt with what was due on ${formatDate(saying.dueOn)}.`;
  }
}

export function wordOf({ id, billId, date, saying }: Rows.Word): Word {
  return { ...parseStored<Saying>(saying), id, billId, date };
}

/** Returns the word's id. */
export async function say(
  writing: Writing,
  billId: string,
  saying: Saying,
  { memberId, ruleId, importId, currencyFrom }: Speaker,
): Promise<string> {
  const id = newId();
  const { db, today } = writing;
  const last = await db.word.aggregate({ _max: { position: true } });
  const position = (last._max.position ?? 0) + 1;
  await db.word.create({
    data: {
      id,
      position,
      billId,
      memberId,
      importId,
      currencyFrom,
      kind: saying.kind,
      saying: JSON.stringify(saying),
      date: today,
    },
  });
  // A name that a person gives draws that vendor's evidence to the bill.
  if ('fields' in saying && saying.fields.vendor) await linkKey(writing, billId, vendorKey(saying.fields.vendor));
  await recordEvent(writing, {
    type: 'bill.said',
    summary: describeSaying(saying),
    billId,
    memberId,
    ruleId,
    facts: saying,
  });
  await markBillStale(writing, billId);
  return id;
}

/** Its values appear with the next review. */
export async function addBillByHand(
  writing: Writing,
  bill: { ownerId: string; isPrivate: boolean; fields: BillFields & { vendor: string } },
  speaker: Speaker,
): Promise<string> {
  const { ownerId, isPrivate, fields } = bill;
  const last = await writing.db.bill.aggregate({ _max: { position: true } });
  const id = newId();
  await writing.db.bill.create({
    data: {
      id,
      position: (last._max.position ?? 0) + 1,
      lastArrival: await latestArrival(writing),
      ownerId,
      isPrivate,
      state: 'dormant',
      vendor: fields.vendor,
      searchText: '',
      status: 'active',
      facts: '{}',
      evidenceIds: '[]',
      cacheHash: '',
    },
  });
  await say(writing, id, { kind: 'add', fields }, speaker);
  return id;
}
