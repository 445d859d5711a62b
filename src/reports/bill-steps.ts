import type { BillSummary } from '../policy/bill-summary.js';
import { ruleSentence } from '../policy/rules.js';
import type { NoticeEvidence, RowEvidence } from '../bills/evidence.js';
import { compareText } from '../bills/lists.js';
import { formatDate, type CalendarDate } from '../values/dates.js';
import { formatMoney, formatPrice, moneyOf } from '../values/money.js';
import type { NoticeKind } from '../values/notice.js';
import type { Ledger } from '../ledger/ledger.js';
import { memberNames } from '../ledger/members/members.js';
import { loadNotices } from '../ledger/evidence/notice-evidence.js';
import { loadRows } from '../ledger/evidence/row-evidence.js';
import { ruleOf } from '../ledger/history/rules.js';
import { parseStored } from '../ledger/stored.js';
import { hiddenBillIds, idsMergedInto, notPrivateToOthers } from '../ledger/history/visible-events.js';

/** One thing that happened to a bill: an event, or a piece of evidence (`evidence.mail`, `evidence.statement`). */
export interface Step {
  date: CalendarDate;
  type: string;
  summary: string;
  /** A member's name. Null where the product acted, or nobody did. */
  by: string | null;
  /** The rule's sentence. */
  rule: string | null;
  facts: Record<string, unknown>;
  /** The vendor's or the bank's own words. */
  quotes: string[];
}

const MAILS: Record<NoticeKind, string> = {
  receipt: 'A receipt',
  bill: 'A bill',
  renewal_notice: 'A renewal notice',
  price_change: 'A notice of a new price',
  trial_ending: 'A mail about a trial',
  cancellation: 'A notice of cancellation',
  payment_failed: 'A notice of a failed payment',
  refund: 'A notice of a refund',
};

function noticeStep(notice: NoticeEvidence): Step {
  const { date, kind, sender, authentication, amountMinor, currency, interval, nextDate, weighed = [] } = notice;
  const price = moneyOf(notice);
  const read = [price && formatPrice(price, interval), nextDate && `next date ${formatDate(nextDate)}`].filter(Boolean);
  const from = `${sender ?? 'an unknown sender'}${authentication === 'pass' ? '' : ' (not verified)'}`;
  const quotes = [...new Set(Object.values(notice.quotes).filter((quote) => quote !== undefined))];
  return {
    date,
    type: 'evidence.mail',
    summary: `${MAILS[kind]} came from ${from}${read.length > 0 ? `: ${read.join(', ')}` : ''}.${weighed.length > 0 ? ` What weighed most: ${weighed.join('; ')}.` : ''}`,
    by: null,
    rule: null,
    facts: { kind, sender, authentication, amountMinor, currency, interval, nextDate },
    quotes: quotes.filter((quote) => !quotes.some((longer) => longer !== quote && longer.includes(quote))),
  };
}

function rowStep({ date, description, amountMinor, currency }: RowEvidence): Step {
  const amount = formatMoney({ amountMinor: Math.abs(amountMinor), currency });
  return {
    date,
    type: 'evidence.statement',
    summary: `A statement shows ${amount} ${amountMinor < 0 ? 'taken' : 'paid back'}.`,
    by: null,
    rule: null,
    facts: { amountMinor, currency },
    quotes: [description],
  };
}

async function evidenceSteps(ledger: Ledger, billId: string): Promise<Step[]> {
  const stored = await ledger.db.bill.findUniqueOrThrow({
    where: { id: billId },
    select: { evidenceIds: true, keys: true },
  });
  const ids = new Set(parseStored<string[]>(stored.evidenceIds));
  const keys = stored.keys.map(({ key }) => key);
  return [
    ...(await loadNotices(ledger, keys)).filter(({ id }) => ids.has(id)).map(noticeStep),
    ...(await loadRows(ledger, keys)).filter(({ id }) => ids.has(id)).map(rowStep),
  ];
}

async function eventSteps(ledger: Ledger, viewer: { id: string }, billId: string): Promise<Step[]> {
  const { db } = ledger;
  const hidden = await hiddenBillIds(ledger, viewer);
  const ids = (await idsMergedInto(ledger, billId)).filter((id) => !hidden.has(id));
  const events = await db.event.findMany({
    where: { billId: { in: ids }, ...notPrivateToOthers(viewer) },
    orderBy: { id: 'asc' },
  });
  const ruleIds = [...new Set(events.flatMap(({ ruleId }) => ruleId ?? []))];
  const rules = (await db.rule.findMany({ where: { id: { in: ruleIds } } })).map(ruleOf);
  const sentences = new Map(rules.map((rule) => [rule.id, ruleSentence(rule)]));
  const nameOf = await memberNames(ledger);
  return events.map(({ date, type, summary, memberId, ruleId, facts }) => ({
    date,
    type,
    summary,
    by: memberId && nameOf(memberId),
    rule: (ruleId && sentences.get(ruleId)) ?? null,
    facts: parseStored<Step['facts']>(facts),
    quotes: [],
  }));
}

/** Oldest first, and on one day the evidence before what came of it. The viewer must be one who may see the bill. */
export async function stepsOf(ledger: Ledger, viewer: { id: string }, { id }: BillSummary): Promise<Step[]> {
  const steps = [...(await evidenceSteps(ledger, id)), ...(await eventSteps(ledger, viewer, id))];
  return steps.toSorted((a, b) => compareText(a.date, b.date));
}
