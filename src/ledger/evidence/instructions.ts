import type { Rows } from '../../platform/database/database.js';
import { newId } from '../../platform/ids.js';
import type { BillFields, InstructionBody, Instruction } from '../../bills/instructions.js';
import { formatDate } from '../../values/dates.js';
import { formatMoney } from '../../values/money.js';
import { vendorKey } from '../../values/vendor-names.js';
import { recordEvent } from '../history/events.js';
import type { Writing } from '../ledger.js';
import { latestArrival } from './provenance.js';
import { markBillStale } from './stale-vendors.js';
import { parseStored } from '../stored.js';
import { linkKey } from './vendor-links.js';

export interface Author {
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
  payDays: 'days of payment',
  monthsOff: 'months off',
  seats: 'seats',
  accountRef: 'account number',
  yearlyMinor: 'price for a year',
  termStart: 'start of term',
  termLength: 'length of term',
  termEnding: 'end that the term brings',
  renewsFor: 'length of a renewal',
  upliftPercent: 'uplift',
  otherNoticePeriod: 'second notice period',
  noticeBy: 'way of giving notice',
  noticeTo: 'address for notice',
  noticePeriod: 'notice period',
  termEnd: 'end of term',
  category: 'category',
  status: 'status',
  lead: 'lead time',
  paidByHand: 'way of paying',
  contactAddress: 'contact address',
};

export function describeInstruction(body: InstructionBody): string {
  switch (body.kind) {
    case 'add':
      return body.isFromContract ? 'Added from a contract.' : 'Added by hand.';
    case 'edit': {
      const changed = Object.entries(FIELD_NAMES).filter(([field]) => field in body.fields);
      const learnt = body.priceLabel?.label
        ? ` In its mail, the price is now read from "${body.priceLabel.label}".`
        : '';
      return `Changed the ${changed.map(([, name]) => name).join(', ')}.${learnt}`;
    }
    case 'merge':
      return 'Merged with another bill.';
    case 'not_a_bill':
      return 'Marked as not a bill.';
    case 'confirm':
      return 'Said that it is a bill.';
    case 'contract':
      return 'Handed over its contract.';
    case 'accept_sender':
      return `Said that ${body.sender} speaks for the vendor.`;
    case 'accept_price':
      return body.price ? `Accepted the price of ${formatMoney(body.price)}.` : 'Accepted the vendor.';
    case 'expect_price':
      return `Noted a price of ${formatMoney(body.price)} from ${formatDate(body.from)}.`;
    case 'agree_price':
      return `Agreed a price of ${formatMoney(body.price)}.`;
    case 'cancel_requested':
      return 'Began to cancel.';
    case 'notice_given':
      return 'Gave notice to the vendor.';
    case 'cancel_confirmed':
      return 'The cancellation is confirmed.';
    case 'cancel_abandoned':
      return 'Called the cancellation off.';
    case 'replaced':
      return 'Replaced by another bill.';
    case 'settled':
      return `Dealt with what was due on ${formatDate(body.dueOn)}.`;
  }
}

export function instructionOf({ id, billId, date, body }: Rows.Instruction): Instruction {
  return { ...parseStored<InstructionBody>(body), id, billId, date };
}

/** Returns the instruction's id. */
export async function recordInstruction(
  writing: Writing,
  billId: string,
  body: InstructionBody,
  { memberId, ruleId, importId, currencyFrom }: Author,
): Promise<string> {
  const id = newId();
  const { db, today } = writing;
  const last = await db.instruction.aggregate({ _max: { position: true } });
  const position = (last._max.position ?? 0) + 1;
  await db.instruction.create({
    data: {
      id,
      position,
      billId,
      memberId,
      importId,
      currencyFrom,
      kind: body.kind,
      body: JSON.stringify(body),
      date: today,
    },
  });
  // A name that a person gives draws that vendor's evidence to the bill.
  if ('fields' in body && body.fields.vendor) await linkKey(writing, billId, vendorKey(body.fields.vendor));
  await recordEvent(writing, {
    type: 'bill.said',
    summary: describeInstruction(body),
    billId,
    memberId,
    ruleId,
    facts: body,
  });
  await markBillStale(writing, billId);
  return id;
}

/** Its values appear with the next review. */
export async function addBillByHand(
  writing: Writing,
  bill: { ownerId: string; isPrivate: boolean; fields: BillFields & { vendor: string }; isFromContract?: boolean },
  author: Author,
): Promise<string> {
  const { ownerId, isPrivate, fields, isFromContract } = bill;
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
  await recordInstruction(writing, id, { kind: 'add', fields, isFromContract }, author);
  return id;
}
