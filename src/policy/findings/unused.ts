import type { Bill } from '../../bills/bill.js';
import { daysBetween, formatDate } from '../../values/dates.js';
import type { JudgeContext, UsageEvidence } from '../context.js';
import type { Judgement } from '../finding.js';
import { escalated } from '../tiers.js';
import { isStale, unlessPassed } from '../timing.js';

const LITTLE_USED_SHARE = 0.25;
/** For this long a member's "I use it" outweighs a vendor's "we miss you" and an empty calendar. */
const MEMBER_WORD_DAYS = 90;
const LONGEST_QUOTE = 120;

/** Only ever from evidence: a bill that nobody has said anything about is not unused. */
export function judgeUnused(bill: Bill, { today, usage }: JudgeContext): Judgement[] {
  if (bill.status !== 'active') return [];
  const inOrder = usage.toSorted((a, b) => daysBetween(b.date, a.date));
  const vouchedOn = inOrder.findLast(({ witness, kind }) => witness === 'member' && kind === 'used')?.date;
  const run = inOrder
    .slice(inOrder.findLastIndex(showsUse) + 1)
    .filter(({ kind, share }) => kind === 'inactive' || share !== null)
    .filter(
      ({ witness, date }) => witness === 'member' || !vouchedOn || daysBetween(vouchedOn, date) > MEMBER_WORD_DAYS,
    );
  const fresh = run.filter(({ date }) => !isStale(date, today));
  const sign = fresh.findLast(({ witness }) => witness === 'member') ?? fresh.at(-1);
  if (!sign) return [];

  const advice = sign.kind === 'figure' && sign.share !== 0 ? 'downgrade' : 'cancel';
  // A vendor that says "we miss you" every month is asked about once, until the service is used again.
  const since = run.find(({ witness, kind }) => witness === sign.witness && kind === sign.kind) ?? sign;
  return [
    escalated({
      facts: { kind: 'unused', why: explain(sign, bill.vendor), advice },
      subject: `${sign.witness} ${sign.kind} ${since.date}`,
      actBy: unlessPassed(bill.cancelBy, today),
    }),
  ];
}

export function showsUse({ kind, share }: UsageEvidence): boolean {
  return kind === 'used' || (kind === 'figure' && share !== null && share >= LITTLE_USED_SHARE);
}

function explain({ witness, kind, share, quote, date }: UsageEvidence, vendor: string): string {
  const words = quote.replace(/\s+/g, ' ').trim().slice(0, LONGEST_QUOTE);
  const quoted = words ? ` ("${words}")` : '';
  const on = formatDate(date);
  if (kind === 'figure') return `Only ${Math.round((share ?? 0) * 100)}% of the plan was in use on ${on}${quoted}.`;
  if (witness === 'member') return `A member said on ${on} that it is not used${quoted}.`;
  if (witness === 'vendor') return `${vendor} wrote on ${on} that it has not been used lately${quoted}.`;
  return `The calendar used to show visits and no longer does${quoted}.`;
}
