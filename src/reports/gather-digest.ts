import type { Digest } from '../cards/digest-card.js';
import { overrunText } from '../cards/budget-text.js';
import { budgetStandings } from '../ledger/budgets.js';
import { findingText } from '../cards/decisions/finding-text.js';
import { billFinder } from '../ledger/bills/bill-finder.js';
import { billName, listBills, possibleBills } from '../ledger/bills/bills.js';
import type { EventType } from '../ledger/history/events.js';
import type { Ledger } from '../ledger/ledger.js';
import type { Member } from '../ledger/members/members.js';
import { lacksNoticePeriod } from '../policy/findings/term.js';
import { mondayOf } from './quietness.js';
import { ruleOf } from '../ledger/history/rules.js';
import { parseStored } from '../ledger/stored.js';
import { notPrivateToOthers } from '../ledger/history/visible-events.js';
import type { Prisma, Rows } from '../platform/database/database.js';
import type { BillSummary } from '../policy/bill-summary.js';
import type { FindingFacts } from '../policy/finding.js';
import { ruleSentence } from '../policy/rules.js';
import { groupBy } from '../bills/lists.js';
import { formatDate, addDays, type CalendarDate } from '../values/dates.js';
import type { UntoldRenewal } from './trusted-renewals.js';

/** The rest wait for the next digest, or go by themselves when their day nears. */
const MOST_TRUSTED = 10;

const NOTIFYING: EventType[] = ['calendar.reminder', 'action.drafted'];
const SAVING: EventType[] = ['saving.expected', 'saving.verified', 'saving.withdrawn'];
const BY_RULE: EventType[] = ['finding.silent', 'action.sent'];
const NOTICE_UNKNOWN = 'Renewing with no known notice period';
const DAYS_AHEAD = 100;
const TITLES = ['What your rules did', 'Reminders and drafts', 'Savings', NOTICE_UNKNOWN] as const;

function titleOf({ type }: Rows.Event): (typeof TITLES)[number] {
  if (SAVING.some((each) => each === type)) return 'Savings';
  return NOTIFYING.some((each) => each === type) ? 'Reminders and drafts' : 'What your rules did';
}

async function lineOf({ db }: Ledger, event: Rows.Event, bill: BillSummary): Promise<string> {
  const { finding, tier } = parseStored<{ finding?: FindingFacts; tier?: string }>(event.facts);
  if (!finding || !event.ruleId) return `${billName(bill)}: ${event.summary}`;
  const rule = ruleOf(await db.rule.findUniqueOrThrow({ where: { id: event.ruleId } }));
  const outcome = `${tier === 'cancel' ? 'Set to be cancelled' : 'Kept'} under the rule "${ruleSentence(rule)}".`;
  if (finding.kind === 'trial_converting') {
    const ends = finding.convertsOn ? `, free until ${formatDate(finding.convertsOn)}` : '';
    return `A trial of ${billName(bill)}${ends}. ${outcome}`;
  }
  const { headline, detail } = findingText(finding, bill);
  return `${headline}. ${detail} ${outcome}`;
}

/** What happened to a member's own bills from `since` until this week began. Null where there is nothing to say. */
export async function gatherDigest(
  ledger: Ledger,
  member: Member,
  since: CalendarDate,
  untold: readonly UntoldRenewal[],
): Promise<Digest | null> {
  const { db, today } = ledger;
  const monday = mondayOf(today);
  const inWindow = (where: Prisma.EventWhereInput): Prisma.EventWhereInput => ({
    AND: [where, notPrivateToOthers(member), { date: { gte: since, lt: monday } }],
  });
  const events = await db.event.findMany({
    where: inWindow({
      OR: [{ type: { in: [...NOTIFYING, ...SAVING] } }, { type: { in: BY_RULE }, ruleId: { not: null } }],
    }),
    orderBy: { id: 'asc' },
  });
  const entries: { title: string; billId: string; words: string }[] = [];
  const billOf = await billFinder(
    ledger,
    member,
    events.flatMap(({ billId }) => billId ?? []),
  );
  for (const event of events) {
    const bill = billOf(event.billId);
    if (!bill) continue;
    // A stand-in's Later sets a reminder in their own calendar.
    const readerId = event.type === 'calendar.reminder' ? event.memberId : bill.ownerId;
    if (readerId === member.id)
      entries.push({ title: titleOf(event), billId: bill.id, words: await lineOf(ledger, event, bill) });
  }
  const trusted = untold
    .filter(({ bill, raisedOn }) => bill.ownerId === member.id && raisedOn < monday)
    .slice(0, MOST_TRUSTED);
  const found = await db.event.findMany({ where: inWindow({ type: 'bill.found' }), select: { billId: true } });
  const possible = (await possibleBills(ledger, member.id)).filter(
    ({ id, origin }) => origin === 'new' && found.some(({ billId }) => billId === id),
  );
  if (entries.length === 0 && trusted.length === 0 && possible.length === 0) return null;
  for (const bill of await listBills(ledger, member, { where: { ownerId: member.id } })) {
    const endsOn = bill.termEnd ?? bill.renewsOn;
    if (endsOn && endsOn <= addDays(today, DAYS_AHEAD) && lacksNoticePeriod(bill))
      entries.push({
        title: NOTICE_UNKNOWN,
        billId: bill.id,
        words: `${billName(bill)} renews on ${formatDate(endsOn)}.`,
      });
  }

  const byTitle = groupBy(entries, ({ title }) => title);
  const sections = TITLES.map((title) => ({ title, lines: byTitle.get(title) ?? [] }));
  const overruns = (await budgetStandings(ledger)).filter(({ isOver }) => isOver);
  const overBudget = { title: 'Over budget', lines: overruns.map((standing) => ({ words: overrunText(standing) })) };
  const routine = await db.event.findMany({
    where: inWindow({ type: 'finding.silent', facts: { contains: '"kind":"renewal"' } }),
    select: { billId: true },
  });
  const owned = new Set(
    (await db.bill.findMany({ where: { ownerId: member.id }, select: { id: true } })).map(({ id }) => id),
  );
  return {
    date: today,
    trusted,
    possible,
    sections: [...sections, overBudget].filter(({ lines }) => lines.length > 0),
    routineRenewals: routine.filter(({ billId }) => billId !== null && owned.has(billId)).length,
  };
}
