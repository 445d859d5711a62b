import type { Rule } from '../../policy/rule.js';
import { sameFigureIn } from '../../values/money.js';
import { recordEvent } from '../history/events.js';
import type { Writing } from '../ledger.js';
import { markBillStale } from '../evidence/stale-vendors.js';
import { parseStored } from '../stored.js';

/** The figures were right, and the currency that they were taken for was not. */
export interface Restatement {
  from: string;
  to: string;
}

/** Findings and savings are keyed by text such as "1549 USD". */
function restateKey(key: string, { from, to }: Restatement): string {
  return key.replace(new RegExp(`\\b(\\d+) ${from}\\b`), (whole, minor: string) => {
    const money = sameFigureIn({ amountMinor: Number(minor), currency: from }, to);
    return money ? `${money.amountMinor} ${to}` : whole;
  });
}

/** Every sum in a stored value. */
export function restateJson(json: string, change: Restatement): string {
  const { from, to } = change;
  return JSON.stringify(JSON.parse(json), (name, value: unknown) => {
    if (name === 'key' && typeof value === 'string') return restateKey(value, change);
    if (typeof value !== 'object' || value === null || !('amountMinor' in value && 'currency' in value)) return value;
    const { amountMinor, currency } = value;
    if (currency !== from || typeof amountMinor !== 'number') return value;
    return { ...value, ...sameFigureIn({ amountMinor, currency: from }, to) };
  });
}

async function restateFindings({ db }: Writing, billId: string, change: Restatement): Promise<void> {
  const findings = await db.finding.findMany({ where: { billId } });
  for (const { id, kind, subject: old, facts } of findings) {
    const subject = restateKey(old, change);
    const isTaken = findings.some((other) => other.kind === kind && other.subject === subject);
    await db.finding.update({
      where: { id },
      data: { facts: restateJson(facts, change), ...(!isTaken && { subject }) },
    });
  }
}

/** Carries all that was said, asked and saved of a bill over to its right currency, so that nothing is asked again. */
export async function restateBill(
  writing: Writing,
  bill: { id: string; ownerId: string },
  change: Restatement,
): Promise<void> {
  const { db } = writing;
  const where = { billId: bill.id };
  for (const { id, body } of await db.instruction.findMany({ where }))
    await db.instruction.update({ where: { id }, data: { body: restateJson(body, change) } });
  for (const { id, details } of await db.action.findMany({ where }))
    await db.action.update({ where: { id }, data: { details: restateJson(details, change) } });
  for (const { id, facts } of await db.event.findMany({ where: { ...where, type: { startsWith: 'saving.' } } }))
    await db.event.update({ where: { id }, data: { facts: restateJson(facts, change) } });
  await restateFindings(writing, bill.id, change);
  const keys = new Set((await db.billKey.findMany({ where })).map(({ key }) => key));
  for (const { id, terms, makerId } of await db.rule.findMany({ where: { revokedAt: null } })) {
    const { scope, reach } = parseStored<Rule>(terms);
    if (scope.kind !== 'vendor' || !keys.has(scope.vendorKey) || (scope.billId ?? bill.id) !== bill.id) continue;
    if (reach === 'shared' || makerId === bill.ownerId)
      await db.rule.update({ where: { id }, data: { terms: restateJson(terms, change) } });
  }
  const summary = `Corrected its currency from ${change.from} to ${change.to}.`;
  await recordEvent(writing, { type: 'bill.said', billId: bill.id, summary, facts: { kind: 'currency', ...change } });
  await markBillStale(writing, bill.id);
}
