import { vendorByKey } from '../../values/catalogue/catalogue.js';
import { bestOf, groupBy, neighbours } from '../lists.js';
import { nameBeforeMemo } from '../payee.js';
import type { Payment } from './lines.js';

// Several contracts at one payee, told apart by a mark that each puts on its lines.

const FEWEST_MONTHS = 3;
const LEAST_SHARE_MARKED = 0.6;
// A number that is no part of a date or a sum, the end of a masked one, or a code of letters and digits.
const REFERENCE = /(?<![\d.,/-])\d{4,}(?![\d.,/-])|(?<=\*)\d{4}|\b(?=[A-Z]+\d)[A-Z\d]{6,}\b/g;
const YEAR_OR_PADDING = /^(?:20[0-4]\d|0+)$/;

function monthsOf(payments: readonly Payment[]): number {
  return new Set(payments.map(({ month }) => month)).size;
}

function referencesIn({ row }: Payment): string[] {
  return [...new Set(row.description.match(REFERENCE))].filter((reference) => !YEAR_OR_PADDING.test(reference));
}

function runsBesideOthers(own: readonly Payment[], all: readonly Payment[]): boolean {
  const [first = 0, last = 0] = [own[0]?.day, own.at(-1)?.day];
  return all.filter(({ day }) => day >= first && day <= last).length > own.length;
}

/** A batch's number does not last, and the payee's own stands beside rarer ones. What is left is a contract's. */
function byReference(payments: readonly Payment[]): Payment[][] {
  const uses = payments.flatMap((payment) => referencesIn(payment).map((reference) => ({ payment, reference })));
  const lasting = new Map<string, number>();
  for (const [reference, own] of groupBy(uses, (use) => use.reference))
    if (own.length >= FEWEST_MONTHS && monthsOf(own.map(({ payment }) => payment)) >= FEWEST_MONTHS)
      lasting.set(reference, own.length);
  if (lasting.size === 0) return [];
  const referenced = groupBy(uses, ({ payment }) => payment);
  const rarest = [...referenced.values()].flatMap(
    (own) => bestOf(own, ({ reference }) => (lasting.has(reference) ? -(lasting.get(reference) ?? 0) : null)) ?? [],
  );
  const contracts = [...groupBy(rarest, ({ reference }) => reference)]
    .filter(([reference, own]) => own.length * 2 > (lasting.get(reference) ?? 0))
    .map(([, own]) => own.map(({ payment }) => payment));
  const all = [...referenced.keys()];
  const tellsApart =
    contracts.flat().length >= all.length * LEAST_SHARE_MARKED && contracts.some((own) => runsBesideOthers(own, all));
  return tellsApart ? contracts : [];
}

/** A known vendor may bill each of its products under a name of its own. */
function byName(payments: readonly Payment[]): Payment[][] {
  const named = groupBy(payments, ({ row }) => nameBeforeMemo(row.description));
  const contracts = [...named.values()].filter((own) => monthsOf(own) >= FEWEST_MONTHS);
  const all = contracts.flat();
  const monthsShared = contracts.reduce((sum, own) => sum + monthsOf(own), 0) - monthsOf(all);
  return all.length >= payments.length * 0.8 && monthsShared >= FEWEST_MONTHS ? contracts : [];
}

/** One payee's payments by contract, each of which is told its own. Empty unless they run side by side. */
export function markContracts(payments: readonly Payment[]): Payment[][] {
  // One sum at a time, or one payment a month, is one contract, whichever numbers its lines bear.
  const apart = neighbours(payments).filter(([a, b]) => b.day - a.day > 20);
  const inTurn = apart.filter(([a, b]) => a.amount === b.amount || b.month === a.month + 1);
  if (inTurn.length >= (payments.length - 1) * 0.7) return [];
  const referenced = byReference(payments);
  const contracts = referenced.length > 0 || !vendorByKey(payments[0]?.key ?? '') ? referenced : byName(payments);
  for (const own of contracts) {
    const contract = new Set(own.map(({ month }) => month));
    for (const payment of own) payment.contract = contract;
  }
  return contracts;
}

/** Whether two runs of payments are of contracts that share months. One that follows another may be it, renumbered. */
export function areTwoContracts(mine: readonly Payment[], theirs: readonly Payment[]): boolean {
  const [a, b] = [mine.findLast((one) => one.contract)?.contract, theirs.find((one) => one.contract)?.contract];
  return a !== undefined && b !== undefined && a !== b && [...a].filter((month) => b.has(month)).length > 1;
}
