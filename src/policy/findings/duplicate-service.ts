import type { Bill } from '../../bills/bill.js';
import type { BillSummary } from '../bill-summary.js';
import type { JudgeContext } from '../context.js';
import type { Finding, Judgement, LedgerFacts } from '../finding.js';
import { byArrival, doSameJob, edgesOf, groupsOf, isPaidTwice, overlapKeys } from '../overlap.js';
import { escalated, silent } from '../tiers.js';
import { isNew, unlessPassed } from '../timing.js';

const indexes = new WeakMap<readonly BillSummary[], Map<string, BillSummary[]>>();

export function judgeDuplicate(bill: Bill, { today, others }: JudgeContext): Judgement[] {
  const matches = candidatesFor(bill, others).filter(
    (other) =>
      other.id !== bill.id &&
      (isPaidTwice(bill, other) || doSameJob(bill, other)) &&
      // The later bill carries the finding, unless its readers may not see the earlier one.
      (byArrival(other, bill) < 0 || (bill.isPrivate && !other.isPrivate)),
  );
  const isNews = (other: BillSummary): boolean => isNew(bill, today) || isNew(other, today);
  const other = matches.find(isNews) ?? matches[0];
  if (!other) return [];
  const finding: Finding<LedgerFacts> = {
    facts: {
      kind: 'duplicate_service',
      otherBillId: other.id,
      otherVendor: other.vendor,
      otherOwnerId: other.ownerId,
      sameVendor: other.vendorKey === bill.vendorKey,
    },
    subject: other.vendorKey,
    actBy: unlessPassed(bill.cancelBy, today),
  };
  return [isNews(other) ? escalated(finding) : silent(finding, 'baseline')];
}

/** Only bills that every reader of this bill may see. */
function candidatesFor(bill: BillSummary, others: readonly BillSummary[]): BillSummary[] {
  const index =
    indexes.get(others) ?? groupsOf(others, (other) => overlapKeys(other).map((key) => `${audienceOf(other)} ${key}`));
  indexes.set(others, index);
  const audiences = [...new Set(['shared', audienceOf(bill)])];
  return overlapKeys(bill).flatMap((key) =>
    audiences.flatMap((audience) => edgesOf(index.get(`${audience} ${key}`) ?? [])),
  );
}

function audienceOf({ isPrivate, ownerId }: BillSummary): string {
  return isPrivate ? `private ${ownerId}` : 'shared';
}
