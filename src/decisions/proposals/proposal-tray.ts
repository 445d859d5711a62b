import { SUMMARY_COLUMNS, summaryOf } from '../../ledger/bills/bills.js';
import { factsOf } from '../../ledger/history/findings.js';
import type { Ledger } from '../../ledger/ledger.js';
import type { Member } from '../../ledger/members/members.js';
import { findInChunks } from '../../ledger/stored.js';
import { visibleTo } from '../../ledger/members/viewer.js';
import type { Rows } from '../../platform/database/database.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import { choicesFor } from '../../policy/choices.js';
import type { Choice, FindingFacts, FindingKind } from '../../policy/finding.js';
import { riskOf } from '../../policy/risk.js';
import { groupBy } from '../../bills/lists.js';
import { mayDecide } from '../../review/card/deciders.js';
import { basisOf, questionsAmong, PROPOSABLE } from '../../review/proposal-basis.js';

export const OBSTACLES = ['not_yours', 'never_auto', 'facts_changed', 'more_on_card'] as const;

/** Why a member cannot approve a proposal away from its card. */
export type Obstacle = (typeof OBSTACLES)[number];

export interface OpenProposal extends Omit<Rows.Proposal, 'choice'> {
  choice: Choice;
  bill: BillSummary;
  finding: Rows.Finding;
  /** What else its card asks. An approval answers these too. */
  questions: FindingFacts[];
  /** The other proposals on its card, which an approval sets aside. */
  rivals: number;
  /** Every one that applies, the gravest first. */
  obstacles: Obstacle[];
}

/** All of these ask whether the bill is worth keeping, which is what a proposal answers. */
const ABOUT_KEEPING: readonly FindingKind[] = [
  'price_rise',
  'new_vendor',
  'trial_converting',
  'big_renewal',
  'renewal',
  'notice_deadline',
  'duplicate_service',
  'over_budget',
  'unused',
];

/** A wrong charge, a failed payment or a waiting step must not be waved away by a yes to something else. */
function answers(choice: Choice, question: FindingFacts, bill: BillSummary): boolean {
  if (choice === 'dispute') return choicesFor(bill, [question]).includes(choice);
  return ABOUT_KEEPING.includes(question.kind);
}

export function isNeverAuto(choice: Choice, bill: BillSummary): boolean {
  const kind = PROPOSABLE.find((each) => each === choice);
  return !kind || riskOf(kind, bill) === 'never_auto';
}

/** The open proposals that a member may see, newest first. */
export async function openProposals(
  ledger: Ledger,
  member: Member,
  { billId }: { billId?: string } = {},
): Promise<OpenProposal[]> {
  const { db } = ledger;
  const filed = await db.finding.findMany({
    where: { billId, state: 'open', kind: 'proposal', bill: { state: 'live', ...visibleTo(member) } },
  });
  const billIds = [...new Set(filed.map((finding) => finding.billId))];
  const rows = await findInChunks(
    filed.map(({ subject }) => subject),
    (ids) => db.proposal.findMany({ where: { id: { in: ids } } }),
  );
  const bills = await findInChunks(billIds, (ids) =>
    db.bill.findMany({
      where: { id: { in: ids } },
      select: {
        ...SUMMARY_COLUMNS,
        findings: { where: { state: 'open', kind: { not: 'proposal' } } },
        decisions: { where: { liveBillId: { not: null } }, select: { adminToldOn: true } },
      },
    }),
  );
  const rowById = new Map(rows.map((row) => [row.id, row]));
  const filedByBill = groupBy(filed, (finding) => finding.billId);

  const proposals: OpenProposal[] = [];
  for (const { findings, decisions, ...stored } of bills) {
    const bill = summaryOf(stored);
    const questions = questionsAmong(findings);
    const adminsTold = decisions.some(({ adminToldOn }) => adminToldOn !== null);
    const decides = await mayDecide(ledger, member, bill, adminsTold);
    const onCard = filedByBill.get(bill.id) ?? [];
    for (const finding of onCard) {
      const row = rowById.get(finding.subject);
      const facts = factsOf(finding);
      if (!row || facts.kind !== 'proposal') continue;
      const { choice } = facts;
      const applies: Record<Obstacle, boolean> = {
        not_yours: !decides,
        never_auto: isNeverAuto(choice, bill),
        facts_changed: row.basis !== basisOf(bill, questions),
        more_on_card: !questions.every((question) => answers(choice, question, bill)),
      };
      const obstacles = OBSTACLES.filter((obstacle) => applies[obstacle]);
      proposals.push({ ...row, choice, bill, finding, questions, rivals: onCard.length - 1, obstacles });
    }
  }
  return proposals.toSorted((a, b) => b.createdAt.getTime() - a.createdAt.getTime());
}
