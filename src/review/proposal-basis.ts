import { unfinishedActions } from '../actions/action.js';
import { factsOf, withdrawFinding } from '../ledger/history/findings.js';
import type { Ledger, Writing } from '../ledger/ledger.js';
import type { Rows } from '../platform/database/database.js';
import type { BillSummary } from '../policy/bill-summary.js';
import { choicesFor } from '../policy/choices.js';
import type { Choice, FindingFacts } from '../policy/finding.js';

export const PROPOSABLE = ['keep', 'cancel', 'negotiate', 'downgrade', 'dispute'] as const satisfies Choice[];

export function openFindingsOf({ db }: Ledger, billId: string): Promise<Rows.Finding[]> {
  return db.finding.findMany({ where: { billId, state: 'open' } });
}

/** Those that make sense for the bill as it stands. `questions` is what its card asks besides. */
export async function proposableChoices(
  ledger: Ledger,
  bill: BillSummary,
  questions: readonly FindingFacts[],
): Promise<Choice[]> {
  const onCard = choicesFor(bill, questions);
  const running = bill.status === 'active' || bill.status === 'trial';
  const underWay = new Set<Choice>((await unfinishedActions(ledger, bill.id)).map(({ request }) => request));
  return PROPOSABLE.filter(
    (choice) => !underWay.has(choice) && (onCard.includes(choice) || (running && choice !== 'dispute')),
  );
}

/** Takes off the card what events have overtaken, such as a proposal to cancel a bill that is now cancelled. */
export async function withdrawMootProposals(writing: Writing, bill: BillSummary): Promise<void> {
  const open = await openFindingsOf(writing, bill.id);
  const sensible = await proposableChoices(writing, bill, questionsAmong(open));
  for (const finding of open) {
    const facts = factsOf(finding);
    if (facts.kind === 'proposal' && !sensible.includes(facts.choice)) await withdrawFinding(writing, finding);
  }
}

/** What a card asks apart from its proposals, in a fixed order. */
export function questionsAmong(open: readonly Rows.Finding[]): FindingFacts[] {
  return open
    .filter(({ kind }) => kind !== 'proposal')
    .toSorted((a, b) => (`${a.kind} ${a.subject}` < `${b.kind} ${b.subject}` ? -1 : 1))
    .map(factsOf);
}

/** The facts that a proposal rests on, as text that is equal while they are. It holds where the mail would go, too. */
export function basisOf(bill: BillSummary, findings: readonly FindingFacts[]): string {
  const { vendor, plan, status, amountMinor, nextAmountMinor, currency, interval, nextDate, cancelBy } = bill;
  const contact = bill.contact?.address ?? null;
  return JSON.stringify({
    vendor,
    plan,
    status,
    amountMinor,
    nextAmountMinor,
    currency,
    interval,
    nextDate,
    cancelBy,
    contact,
    findings,
  });
}
