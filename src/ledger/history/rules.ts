import type { Rows } from '../../platform/database/database.js';
import type { Rule, RuleDraft } from '../../policy/rule.js';
import { groupBy } from '../../bills/lists.js';
import type { Ledger } from '../ledger.js';
import { listBills } from '../bills/bills.js';
import { parseStored } from '../stored.js';

export function ruleOf({ id, terms }: Rows.Rule): Rule {
  return { ...parseStored<RuleDraft>(terms), id };
}

export async function standingRules({ db }: Ledger): Promise<Rule[]> {
  return (await db.rule.findMany({ where: { revokedAt: null }, orderBy: [{ madeAt: 'asc' }, { id: 'asc' }] })).map(
    ruleOf,
  );
}

/** Another member's rule for a vendor or category shows only beside a shared bill that it covers, or it could betray a private one. */
export async function rulesVisibleTo(ledger: Ledger, viewer: { id: string }): Promise<(Rule & { uses: number })[]> {
  const rules = await standingRules(ledger);
  if (rules.length === 0) return [];
  const bills = await listBills(ledger, viewer, { all: true });
  const visible = ({ makerId, reach, scope }: Rule): boolean =>
    makerId === viewer.id ||
    (reach === 'shared' && scope.kind === 'category') ||
    scope.kind === 'trials' ||
    scope.kind === 'any' ||
    bills.some(
      ({ id, ownerId, isPrivate, vendorKey, category }) =>
        (ownerId === makerId || (reach === 'shared' && !isPrivate)) &&
        (scope.kind === 'vendor'
          ? vendorKey === scope.vendorKey && (scope.billId ?? id) === id
          : category?.toLowerCase() === scope.category.toLowerCase()),
    );
  const billIds = new Set(bills.map(({ id }) => id));
  const events = await ledger.db.event.findMany({
    where: { type: 'finding.silent', ruleId: { not: null } },
    select: { ruleId: true, billId: true },
  });
  const uses = groupBy(
    events.filter(({ billId }) => billId !== null && billIds.has(billId)),
    ({ ruleId }) => ruleId,
  );
  return rules.filter(visible).map((rule) => ({ ...rule, uses: uses.get(rule.id)?.length ?? 0 }));
}
