import { readLedger, type LedgerStore } from '../../ledger/ledger.js';
import { parseStored } from '../../ledger/stored.js';
import type { FindingKind } from '../../policy/finding.js';
import { addInterval, nextOnOrAfter } from '../../values/cadence.js';
import { addDays, daysBetween, type CalendarDate } from '../../values/dates.js';
import type { Script } from './script.js';

/** How long a wrong charge is taken to be open to dispute. */
const DISPUTE_DAYS = 60;
/** No card about a renewal may come earlier than this before its deadline. */
const RENEWAL_SEASON_DAYS = 60;
const DAYS_A_QUARTER = 91;

/** Its deadline is worked out from the script alone, and never taken from the product. */
interface Planted {
  vendor: string;
  finding: FindingKind;
  from: CalendarDate;
  deadline: CalendarDate;
}

interface Seen {
  vendor: string;
  type: string;
  date: CalendarDate;
  kind?: FindingKind;
  kinds?: FindingKind[];
  ground?: string;
  toldId?: string;
}

export interface Audit {
  planted: (Planted & { handled: 'card' | 'rule' | 'digest' | null; on: CalendarDate | null })[];
  /** Findings that were raised and match nothing planted. A step or an offer that follows from one is not counted. */
  unplanted: { vendor: string; finding: string; date: CalendarDate }[];
  /** For each quarter, its cards by their first finding. */
  cards: Record<string, number>[];
}

function plantedBy(event: Script['events'][number], { bills }: Script): Planted[] {
  const { vendor } = event;
  const bill = bills.find((each) => each.vendor === vendor);
  if (!bill || event.kind === 'small_rise') return [];
  if (event.kind === 'double_charge')
    return [{ vendor, finding: 'double_charge', from: event.on, deadline: addDays(event.on, DISPUTE_DAYS) }];
  if (event.kind !== 'rise') {
    const deadline = addDays(event.on, -1 - (bill.noticeDays ?? 0));
    const finding = bill.noticeDays ? 'notice_deadline' : 'big_renewal';
    return [{ vendor, finding, from: addDays(deadline, -RENEWAL_SEASON_DAYS), deadline }];
  }
  const { announced, starts } = event;
  // A rise that nobody announced shows with its first charge, so the second is the one to get ahead of.
  const deadline = addDays(announced ? starts : addInterval(starts, bill.every), -1);
  const rise: Planted = { vendor, finding: 'price_rise', from: announced ?? starts, deadline };
  if (event.answer !== 'cancel' || bill.desk !== 'ignores') return [rise];
  const charged = nextOnOrAfter(bill.first, bill.every, starts);
  return [rise, { vendor, finding: 'charge_after_cancel', from: charged, deadline: addDays(charged, DISPUTE_DAYS) }];
}

function plantedIn(script: Script): Planted[] {
  const trials = script.trials.map(({ vendor, starts, days }): Planted => ({
    vendor,
    finding: 'trial_converting',
    from: starts,
    deadline: addDays(starts, days - 1),
  }));
  return [...script.events.flatMap((event) => plantedBy(event, script)), ...trials];
}

function handlingOf({ type, ground, toldId }: Seen): Audit['planted'][number]['handled'] {
  if (type === 'finding.raised') return 'card';
  if (type === 'finding.silent' && ground === 'rule') return 'rule';
  return toldId ? 'digest' : null;
}

/** Holds the ledger's events against what the script planted up to today. */
export async function auditYear(store: LedgerStore, script: Script): Promise<Audit> {
  const { db, today } = await readLedger(store);
  const vendors = new Map((await db.bill.findMany()).map(({ id, vendor }) => [id, vendor]));
  const events = await db.event.findMany({
    where: { type: { in: ['finding.raised', 'finding.silent', 'bill.trust', 'decision.opened'] } },
    orderBy: { id: 'asc' },
  });
  const seen = events.map(({ type, date, billId, facts }): Seen => {
    const vendor = vendors.get(billId ?? '') ?? '';
    const kind = type === 'bill.trust' ? 'big_renewal' : undefined;
    return { kind, ...parseStored<Partial<Seen>>(facts), type, date, vendor };
  });

  const unmatched = new Set(seen.filter((each) => handlingOf(each) !== null));
  const planted = plantedIn(script).flatMap((one) => {
    const match = [...unmatched].find(
      ({ vendor, kind, date }) =>
        vendor === one.vendor && kind === one.finding && date >= one.from && date <= one.deadline,
    );
    if (match) unmatched.delete(match);
    return match || one.deadline < today
      ? [{ ...one, handled: match ? handlingOf(match) : null, on: match?.date ?? null }]
      : [];
  });
  const unplanted = [...unmatched]
    .filter(({ type, kind }) => type === 'finding.raised' && kind !== 'manual_step' && kind !== 'counter_offer')
    .map(({ vendor, kind = '', date }) => ({ vendor, finding: kind, date }));

  const quarterOf = (date: CalendarDate): number => Math.floor(daysBetween(script.begins, date) / DAYS_A_QUARTER);
  const cards = Array.from({ length: quarterOf(today) + 1 }, (): Record<string, number> => ({}));
  for (const { date, kinds: [kind] = [] } of seen) {
    const quarter = cards[quarterOf(date)];
    if (quarter && kind) quarter[kind] = (quarter[kind] ?? 0) + 1;
  }
  return { planted, unplanted, cards };
}
