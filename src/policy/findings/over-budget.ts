import type { Bill } from '../../bills/bill.js';
import type { JudgeContext } from '../context.js';
import type { Judgement } from '../finding.js';
import { escalated } from '../tiers.js';

/** A budget is about all bills, so the review of budgets raises this and takes it back. Here it only stands. */
export function judgeOverBudget(_bill: Bill, { earlier }: JudgeContext): Judgement[] {
  return earlier.flatMap(({ facts, subject, actBy, state }) =>
    facts.kind === 'over_budget' && state === 'open' ? escalated({ facts, subject, actBy }) : [],
  );
}
