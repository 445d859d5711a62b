import { noticePeriodsCard, statementWantedCard } from '../cards/bills/missing-facts-cards.js';
import { listAccounts } from '../ledger/evidence/accounts.js';
import { listBills } from '../ledger/bills/bills.js';
import { policySettings } from '../ledger/household.js';
import type { Writing } from '../ledger/ledger.js';
import { backfillingSourceIds } from '../ledger/evidence/mailboxes.js';
import { tell } from '../outbox/messages.js';
import { comingPrice } from '../policy/coming-price.js';
import { isAboveAutoApprove } from '../policy/findings/renewal.js';
import { groupBy } from '../bills/lists.js';
import { approximateDays } from '../values/cadence.js';
import { daysBetween } from '../values/dates.js';

const MOST_UNCOVERED_DAYS = 35;
/** Lets a new household finish connecting first, so that the one list is whole. */
const SETTLING_DAYS = 7;
const YEARLY_DAYS = 360;

/** Once for each gap, however long it grows. */
export async function askForStatements(writing: Writing): Promise<void> {
  for (const account of await listAccounts(writing, 'system')) {
    if (daysBetween(account.coveredTo, writing.today) <= MOST_UNCOVERED_DAYS) continue;
    await tell(writing, {
      key: `statement-wanted:${account.id}:${account.coveredTo}`,
      to: account.ownerId,
      card: statementWantedCard(account),
    });
  }
}

/** A notice period that nobody knows of makes the card for a renewal come too late. Each owner gets one list, once. */
export async function askForNoticePeriods(writing: Writing): Promise<void> {
  const { household, today } = writing;
  if (daysBetween(household.setUpOn, today) < SETTLING_DAYS || (await backfillingSourceIds(writing)).size > 0) return;
  const unknown = (await listBills(writing, 'system')).filter(
    (bill) =>
      bill.status === 'active' &&
      !bill.noticePeriod &&
      !bill.lead &&
      !bill.intermediary &&
      approximateDays(bill.interval ?? 'P1D') >= YEARLY_DAYS &&
      isAboveAutoApprove(comingPrice(bill), { charges: [] }, policySettings(household)),
  );
  const live = await writing.db.decision.findMany({ where: { liveBillId: { not: null } }, select: { billId: true } });
  for (const [ownerId, bills] of groupBy(unknown, (bill) => bill.ownerId)) {
    // A bill whose card is open is no cause for a second message, but it joins a list that goes anyway.
    if (bills.every(({ id }) => live.some(({ billId }) => billId === id))) continue;
    await tell(writing, { key: `notice-periods:${ownerId}`, to: ownerId, card: noticePeriodsCard(bills) });
  }
}
