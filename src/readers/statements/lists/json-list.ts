import { z } from 'zod';
import { BILL_STATUSES } from '../../../bills/instructions.js';
import { isInterval } from '../../../values/cadence.js';
import { isCalendarDate } from '../../../values/dates.js';
import { isCurrency, moneyOf } from '../../../values/money.js';
import { Refusal } from '../../../values/refusal.js';
import { storedNumber } from '../../formats/cells/number-format.js';
import { checkLimit, MAX_COLUMNS, MAX_SUBSCRIPTIONS } from '../../limits.js';
import type { StatementOptions, SubscriptionList } from '../statement-file.js';
import { cleanText } from '../../formats/clean-text.js';
import { linesOfEntries, parseJson } from '../../formats/json.js';
import { findListColumns } from './list-columns.js';
import { ownFacts } from './own-columns.js';
import { readList } from './read-list.js';

const MAX_JSON_MB = 10;
const NO_LIST = 'This JSON is neither a Wallos export nor a Renewals export.';

const name = z.string().max(500).transform(cleanText);
const interval = z.string().refine(isInterval, 'not an ISO 8601 duration such as P1M').nullable().default(null);
const date = z.string().refine(isCalendarDate, 'not a date such as 2027-03-31').nullable().default(null);
const exportedBill = z
  .object({
    vendor: name.refine(Boolean, 'empty'),
    plan: name.nullable().default(null),
    amountMinor: z.int().nonnegative().nullable().default(null),
    currency: z.string().refine(isCurrency, 'not a currency code').nullable().default(null),
    interval,
    nextDate: date,
    noticePeriod: interval,
    termEnd: date,
    category: name.nullable().default(null),
    status: z.enum(BILL_STATUSES).nullable().default(null),
    owner: name.nullable().default(null),
    private: z.boolean().nullable().default(false),
  })
  .refine((bill) => bill.amountMinor === null || bill.currency !== null, { path: ['currency'], message: 'missing' });
const ownExtras = z.object({ bills: z.array(ownFacts) });
const ownFormat = z.object({ format: z.literal('renewals-export') });
const ownExport = z.object({ version: z.literal(1), bills: z.array(exportedBill).max(MAX_SUBSCRIPTIONS) });
const records = z.array(z.record(z.string(), z.unknown()));
const anyList = z.union([
  records,
  z.object({ subscriptions: records }).transform(({ subscriptions }) => subscriptions),
]);

function checked<T>(schema: z.ZodType<T>, json: unknown): T {
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new Refusal(`The export cannot be read at ${issue?.path.join('.')}: ${issue?.message}.`);
}

function readOwnExport(json: unknown): SubscriptionList {
  const [{ bills }, extras] = [checked(ownExport, json), checked(ownExtras, json)];
  const subscriptions = bills.map(({ amountMinor, currency, private: isPrivate, ...rest }, index) => ({
    ...rest,
    own: extras.bills[index],
    price: moneyOf({ amountMinor, currency }),
    isPrivate: isPrivate ?? false,
  }));
  return { kind: 'subscriptions', format: 'renewals', subscriptions };
}

function cellOf(value: unknown): string {
  if (typeof value === 'number') return storedNumber(value);
  return typeof value === 'string' || typeof value === 'boolean' ? String(value).trim() : '';
}

export function readJsonList(text: string, options: StatementOptions): SubscriptionList {
  checkLimit(text.length / 1024 ** 2, MAX_JSON_MB, 'MB of JSON');
  const lines = linesOfEntries(text);
  const json = parseJson(text);
  if (ownFormat.safeParse(json).success) return readOwnExport(json);
  const entries = anyList.safeParse(json).data;
  if (!entries) throw new Refusal(NO_LIST);
  if (entries.length === 0) throw new Refusal('The JSON lists no subscriptions.');
  checkLimit(entries.length, MAX_SUBSCRIPTIONS, 'subscriptions');
  const keys = [...new Set(entries.flatMap(Object.keys))];
  checkLimit(keys.length, MAX_COLUMNS, 'fields');
  const rows = entries.map((entry, index) => ({
    line: lines[index] ?? 1,
    cells: keys.map((key) => cellOf(entry[key])),
  }));
  const columns = findListColumns([{ line: 0, cells: keys }, ...rows]);
  if (columns?.header.line !== 0) throw new Refusal(NO_LIST);
  return readList(rows, columns, 'json', options);
}
