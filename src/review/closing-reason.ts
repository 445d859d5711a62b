import { priceText } from '../cards/bills/bill-text.js';
import { factsOf } from '../ledger/history/findings.js';
import type { Ledger } from '../ledger/ledger.js';
import type { Rows } from '../platform/database/database.js';
import type { BillSummary } from '../policy/bill-summary.js';
import { comingPrice } from '../policy/coming-price.js';
import { isOwed } from '../policy/owed.js';
import { addDays, formatDate } from '../values/dates.js';

const DAYS_PAID_EARLY = 15;

interface Ending {
  /** It ran out, as opposed to being settled. */
  isUnanswered: boolean;
  why: string;
}

const settled = (why: string): Ending => ({ isUnanswered: false, why });
const unanswered = (why: string): Ending => ({ isUnanswered: true, why });

function endingOf(row: Rows.Finding, bill: BillSummary, charges: readonly Rows.Charge[], today: string): Ending {
  const facts = factsOf(row);
  const passed = row.actBy !== null && row.actBy < today ? `its moment passed on ${formatDate(row.actBy)}` : null;
  const isPaidSince = (day: string): boolean => charges.some(({ date }) => date >= day);
  switch (facts.kind) {
    case 'price_rise': {
      const isPaying = (comingPrice(bill)?.amountMinor ?? 0) >= facts.to.amountMinor;
      const isAccepted = row.state !== 'silent' || row.tier === 'renew';
      return isPaying && !isAccepted
        ? unanswered('nobody answered')
        : settled(`the price is ${priceText(bill)}, which needs no decision`);
    }
    case 'trial_converting':
      if (passed) return unanswered(passed);
      return bill.status === 'trial' ? settled('the trial needs no decision now') : unanswered('the trial is over');
    case 'big_renewal':
    case 'renewal':
    case 'notice_deadline':
      if (passed) return unanswered(passed);
      if (isPaidSince(addDays(facts.renewsOn, -DAYS_PAID_EARLY))) return unanswered('it has renewed');
      return settled('this renewal needs no decision now');
    case 'payment_failed':
    case 'lapsed':
      return isPaidSince(facts.on)
        ? settled('the payment is no longer outstanding')
        : unanswered('no payment has been seen since');
    case 'payment_due':
      return isPaidSince(addDays(facts.dueOn, -DAYS_PAID_EARLY)) || facts.dueOn >= today
        ? settled('the payment is no longer outstanding')
        : unanswered(`it was due on ${formatDate(facts.dueOn)}, and no payment has been seen`);
    case 'deadline':
      return bill.nextDate === facts.dueOn && facts.dueOn < today
        ? unanswered(`its date was ${formatDate(facts.dueOn)}`)
        : settled('its date has changed');
    case 'double_charge':
    case 'charge_after_cancel': {
      const since = facts.kind === 'double_charge' ? (facts.dates[0] ?? '') : facts.on;
      const isRefunded = charges.some(({ date, refundedMinor }) => date >= since && refundedMinor > 0);
      return settled(isRefunded ? 'the money was refunded' : 'the ledger no longer shows a wrong charge');
    }
    case 'duplicate_service':
      return row.state === 'silent' ? unanswered('nobody answered') : settled('the two bills no longer overlap');
    case 'unused':
      return unanswered('nothing recent says that it is unused');
    case 'term_ending':
      return facts.endsOn < today
        ? unanswered(`the term ended on ${formatDate(facts.endsOn)}`)
        : settled('its term has changed');
    case 'expiring':
      return facts.dueOn < today && bill.termEnd === facts.dueOn
        ? unanswered(`it expired on ${formatDate(facts.dueOn)}`)
        : settled('it has been renewed');
    case 'card_expiring':
      return bill.cardExpiresOn ? unanswered('nobody answered') : settled('it has been paid since, or by another card');
    case 'notice_unknown':
      return bill.term.isNoticeKnown
        ? settled('the notice period is known now')
        : unanswered('the notice period is still not known');
    case 'spend_jump':
    case 'new_vendor':
    case 'missed':
      return unanswered('nobody answered');
    case 'over_budget':
      return settled('the budget needs no decision now');
    case 'new_sender':
      return settled('this mail needs no word from you now');
    case 'manual_step':
    case 'counter_offer':
      return settled('the matter with the vendor needs no step from you now');
    case 'proposal':
      return settled('the proposal has lapsed');
  }
}

/** What is true of a card that closes by itself. `bill` is null where it has left the ledger. */
export async function closingWords(
  { db, today }: Ledger,
  bill: BillSummary | null,
  gone: readonly Rows.Finding[],
): Promise<string> {
  if (!bill) return 'Closed: this is no longer a bill in the ledger.';
  if (gone.some(({ state, ruleId }) => state === 'silent' && ruleId)) return 'Closed: a rule now covers this.';
  if (
    bill.status !== 'active' &&
    bill.status !== 'trial' &&
    !gone.some((row) => row.kind === 'lapsed' || row.kind === 'expiring' || isOwed(factsOf(row)))
  ) {
    const state = { cancelled: 'is cancelled', cancelling: 'is being cancelled', ended: 'has ended' }[bill.status];
    return `Closed: the bill ${state}.`;
  }
  const charges = await db.charge.findMany({ where: { billId: bill.id } });
  const endings = gone.map((row) => endingOf(row, bill, charges, today));
  const ending = endings.find(({ isUnanswered }) => isUnanswered) ?? endings[0] ?? settled('nothing is left to decide');
  if (!ending.isUnanswered) return `Closed: ${ending.why}.`;
  const price = bill.status === 'active' && bill.amountMinor !== null ? ` You now pay ${priceText(bill)}.` : '';
  return `Closed unanswered: ${ending.why}. Nothing was cancelled.${price}`;
}
