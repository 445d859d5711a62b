import type { TrustedRenewal } from '../cards/digest-card.js';
import { SUMMARY_COLUMNS, summaryOf } from '../ledger/bills/bills.js';
import { recordEvent } from '../ledger/history/events.js';
import { factsOf } from '../ledger/history/findings.js';
import type { Ledger, Writing } from '../ledger/ledger.js';
import type { Member } from '../ledger/members/members.js';
import { parseStored } from '../ledger/stored.js';
import { compareText } from '../bills/lists.js';
import { formatDate, type CalendarDate } from '../values/dates.js';

interface Told {
  findingId?: string;
  toldId?: string;
}

export type UntoldRenewal = TrustedRenewal & { raisedOn: CalendarDate };

/** The coming trusted renewals that their bill's owner has not heard of, soonest first. A new owner hears anew. */
export async function untoldRenewals({ db, today }: Ledger): Promise<UntoldRenewal[]> {
  const findings = await db.finding.findMany({
    where: {
      kind: 'big_renewal',
      state: 'silent',
      ruleId: null,
      OR: [{ actBy: null }, { actBy: { gte: today } }],
      bill: { state: 'live', status: 'active' },
    },
    include: { bill: { select: SUMMARY_COLUMNS } },
  });
  if (findings.length === 0) return [];
  const events = await db.event.findMany({ where: { type: 'bill.trust' }, select: { facts: true } });
  const told = events.map(({ facts }) => parseStored<Told>(facts));
  return findings
    .flatMap((finding): UntoldRenewal[] => {
      const { id, actBy, raisedOn } = finding;
      const facts = factsOf(finding);
      const bill = summaryOf(finding.bill);
      if (facts.kind !== 'big_renewal' || facts.renewsOn < today) return [];
      if (told.some(({ findingId, toldId }) => findingId === id && toldId === bill.ownerId)) return [];
      const { price, renewsOn } = facts;
      return [{ findingId: id, bill, price, renewsOn, lastDay: actBy ?? renewsOn, raisedOn }];
    })
    .toSorted((a, b) => compareText(a.lastDay, b.lastDay));
}

export async function noteTold(writing: Writing, owner: Member, renewal: TrustedRenewal): Promise<void> {
  await recordEvent(writing, {
    type: 'bill.trust',
    billId: renewal.bill.id,
    summary: `Told ${owner.name} that it will renew on ${formatDate(renewal.renewsOn)} without a card.`,
    facts: { findingId: renewal.findingId, toldId: owner.id } satisfies Told,
  });
}
