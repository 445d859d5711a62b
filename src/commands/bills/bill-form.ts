import type { Field, Form } from '../../ports/card.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import { BILL_STATUSES } from '../../bills/instructions.js';
import { describeLength } from '../../values/cadence.js';
import { MONTH_NAMES } from '../../values/dates.js';
import { moneyOf, toDecimal } from '../../values/money.js';
import { sendingChangesOnly } from '../changed-fields.js';

function length(interval: string | null | undefined): string | undefined {
  return interval ? describeLength(interval) : undefined;
}

function fieldsFor(bill: Partial<BillSummary>): Field[] {
  const price = moneyOf({ amountMinor: bill.amountMinor ?? null, currency: bill.currency ?? null });
  return [
    { name: 'vendor', label: 'Vendor', type: 'text', required: true, value: bill.vendor },
    {
      name: 'plan',
      label: 'Plan',
      type: 'text',
      hint: 'Tells two bills of one vendor apart',
      value: bill.plan ?? undefined,
    },
    {
      name: 'amount',
      label: 'Price',
      type: 'text',
      hint: 'Such as 12.99 or 12,99 EUR',
      value: price ? `${toDecimal(price)} ${price.currency}` : undefined,
    },
    {
      name: 'every',
      label: 'Every',
      type: 'text',
      hint: 'Such as monthly, yearly or 3 months',
      value: length(bill.interval),
    },
    { name: 'seats', label: 'Seats', type: 'text', hint: 'How many the price is for', value: bill.seats?.toString() },
    { name: 'yearly', label: 'Price for a year', type: 'text', hint: 'Only where that is paid in parts' },
    {
      name: 'days',
      label: 'Days of payment',
      type: 'text',
      hint: 'Such as 5, 20, where it is paid twice a month',
      value: bill.secondDay ? [bill.anchorDay ?? 0, bill.secondDay].toSorted((a, b) => a - b).join(', ') : undefined,
    },
    {
      name: 'monthsOff',
      label: 'Months with no payment',
      type: 'text',
      hint: 'Such as Feb, Mar',
      value: bill.monthsOff?.map((month) => MONTH_NAMES[month - 1]).join(', ') || undefined,
    },
    { name: 'next', label: 'Next date', type: 'date', value: bill.nextDate ?? undefined },
    {
      name: 'notice',
      label: 'Notice period',
      type: 'text',
      hint: 'Such as 3 months, or none',
      value: length(bill.noticePeriod),
    },
    { name: 'termEnd', label: 'Term ends', type: 'date', value: bill.termEnd ?? undefined },
    {
      name: 'category',
      label: 'Category',
      type: 'text',
      hint: 'Such as video or insurance',
      value: bill.category ?? undefined,
    },
    {
      name: 'lead',
      label: 'Lead time',
      type: 'text',
      hint: 'How long ahead a plain deadline, such as a passport, is raised',
      value: length(bill.lead),
    },
    { name: 'byHand', label: 'Paid by hand', type: 'checkbox', value: String(bill.paidByHand ?? false) },
    {
      name: 'private',
      label: 'Private: only the owner sees it',
      type: 'checkbox',
      value: String(bill.isPrivate ?? false),
    },
  ];
}

export function termForm({ id, term, termEnd, noticePeriod }: BillSummary): Form {
  const options = (labels: Record<string, string>): Field['options'] =>
    Object.entries(labels).map(([value, label]) => ({ value, label }));
  const fields: Field[] = [
    {
      name: 'notice',
      label: 'Notice period',
      type: 'text',
      hint: 'Such as 3 months, or none',
      value: length(noticePeriod),
    },
    {
      name: 'noticeBy',
      label: 'Notice goes',
      type: 'select',
      value: term.noticeBy ?? undefined,
      options: options({ mail: 'By mail', post: 'By post', website: 'On the website' }),
    },
    { name: 'noticeTo', label: 'To the address', type: 'text', value: term.noticeTo ?? undefined },
    { name: 'termStart', label: 'Term starts', type: 'date', value: term.termStart ?? undefined },
    { name: 'termEnd', label: 'Term ends', type: 'date', value: termEnd ?? undefined },
    {
      name: 'atEnd',
      label: 'Then it',
      type: 'select',
      value: term.termEnding ?? undefined,
      options: options({
        renews: 'Renews',
        rolls_on: 'Runs on',
        new_price: 'Moves to another price',
        expires: 'Expires',
      }),
    },
    { name: 'renewsFor', label: 'Renews for', type: 'text', hint: 'Such as 1 year', value: length(term.renewsFor) },
    {
      name: 'uplift',
      label: 'Each renewal adds',
      type: 'text',
      hint: 'Such as 7%',
      value: term.upliftPercent ? `${term.upliftPercent}%` : undefined,
    },
  ];
  return sendingChangesOnly({
    title: 'Edit the term',
    fields,
    submitLabel: 'Save',
    press: { command: 'edit', input: { bill: id, fromForm: true } },
  });
}

export function addForm(vendor: string | undefined): Form {
  return {
    title: 'Add a bill',
    fields: fieldsFor({ vendor }),
    submitLabel: 'Add',
    press: { command: 'add', input: {} },
  };
}

/** `splitWarning` stands beside the box that makes it private. */
export function editForm(bill: BillSummary, splitWarning: string | null): Form {
  const status: Field = {
    name: 'status',
    label: 'Status',
    type: 'select',
    required: true,
    value: bill.status,
    options: BILL_STATUSES.map((value) => ({ value, label: value })),
  };
  const fields = fieldsFor(bill).map((field) =>
    field.name === 'private' && splitWarning ? { ...field, hint: splitWarning } : field,
  );
  return sendingChangesOnly({
    title: 'Edit a bill',
    fields: [...fields, status],
    submitLabel: 'Save',
    press: { command: 'edit', input: { bill: bill.id, fromForm: true, warned: splitWarning !== null } },
  });
}
