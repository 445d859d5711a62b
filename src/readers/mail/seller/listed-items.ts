import { contains, type Span } from '../../language/span.js';
import type { Amount } from '../roles/amount-roles.js';
import type { Dated } from '../roles/date-roles.js';
import type { Values } from '../roles/values.js';
import { readStoreItems, titleOf, type StoreItem } from './store-items.js';

const MAX_ITEMS = 20;

function isRenewal({ role }: Dated): boolean {
  return role === 'renewsOn' || role === 'endsOn';
}

function isPrice({ role, incidental, amountMinor }: Amount): boolean {
  return !incidental && amountMinor > 0 && (role === null || role === 'price' || role === 'amountComing');
}

/** A line each: a name, the day it renews, and a price. */
function rows(values: Values): StoreItem[] {
  const { mail, amounts, dates } = values;
  return dates
    .filter(isRenewal)
    .slice(0, MAX_ITEMS)
    .flatMap((date) => {
      const span = mail.line(date);
      const price = amounts.findLast((amount) => contains(span, amount) && isPrice(amount));
      const plan = titleOf(values, span);
      return price && plan && mail.words(span).includes('\t') ? [{ span, price, plan, app: null, recurs: true }] : [];
    });
}

/**
 * Several subscriptions in one mail from any seller, such as a registrar's list of domains. Each has its own name, price
 * and day of renewal. Lines that renew together are one bill, so they give no items.
 */
export function readListedItems(values: Values): StoreItem[] {
  const renewal = (span: Span): string | undefined =>
    values.dates.find((date) => contains(span, date) && isRenewal(date))?.date;
  const inRows = rows(values);
  const items = inRows.length > 1 ? inRows : readStoreItems(values).filter(({ span }) => renewal(span));
  const differ = (of: (item: StoreItem) => string | undefined): number => new Set(items.map(of)).size;
  const areSeparate = differ(({ span }) => renewal(span)) > 1 && differ(({ plan }) => plan.value) === items.length;
  return areSeparate ? items : [];
}
