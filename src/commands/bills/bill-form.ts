import type { Field, Form } from '../../ports/card.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import { BILL_STATUSES } from '../../bills/instructions.js';
import { describeLength } from '../../values/cadence.js';
import { moneyOf, toDecimal } from '../../values/money.js';
import { sendingChangesOnly } from '../changed-fields.js';

function fieldsFor(bill: Partial<BillSummary>): Field[] {
  const price = moneyOf({ amountMinor: bill.amountMinor ?? null, currency: bill.currency ?? null });
  const length = (interval: string | null | undefined): string | undefined =>
    interval ? describeLength(interval) : undefined;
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
