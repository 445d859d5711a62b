import type { Interval } from '../values/cadence.js';
import type { CalendarDate } from '../values/dates.js';
import type { Money } from '../values/money.js';
import type { NoticeKind } from '../values/notice.js';
import type { Offer } from '../values/terms.js';
import type { HomeTotal } from '../bills/home-money.js';
import type { Budget } from '../values/budget.js';

export type Tier = 'track' | 'renew' | 'cancel' | 'escalate';

export const CHOICES = [
  'keep',
  'cancel',
  'negotiate',
  'downgrade',
  'dispute',
  'later',
  'ignore',
  'done',
  'accept',
  'counter',
] as const;

export type Choice = (typeof CHOICES)[number];

/** Why an action needs its owner's hands. */
export type StepReason =
  | 'no_address'
  | 'no_mailbox'
  | 'by_post'
  | 'confirm_address'
  | 'drafted'
  | 'outcome_unknown'
  | 'send_refused'
  | 'bounced'
  | 'use_website'
  | 'no_reply'
  | 'unconfirmed'
  | 'unclear_reply'
  | 'not_refunded';

export type VendorRequest = 'cancel' | 'negotiate' | 'downgrade' | 'dispute';

/** What a bill shows on one day. */
export type DayFacts =
  | {
      kind: 'price_rise';
      from: Money;
      to: Money;
      interval: Interval | null;
      percent: number;
      startsOn: CalendarDate;
      cause: 'announced' | 'charged' | 'promotion_end' | 'above_agreed';
      disputed: boolean;
      /** The last day on which an announced rise could be avoided, once that has passed. */
      avoidableUntil?: CalendarDate;
    }
  /** More seats or more use, at one unit price. `seats` holds their number before and after. */
  | {
      kind: 'spend_jump';
      from: Money;
      to: Money;
      interval: Interval | null;
      percent: number;
      startsOn: CalendarDate;
      seats?: [number, number];
    }
  | { kind: 'term_ending'; endsOn: CalendarDate; isNewPrice: boolean; noticePeriod: Interval | null; offers: Offer[] }
  | { kind: 'expiring'; dueOn: CalendarDate; price: Money | null }
  | { kind: 'card_expiring'; card: string | null; expiresOn: CalendarDate; otherBillIds: string[] }
  /** `periods` are those that its contract states against each other. */
  | { kind: 'notice_unknown'; endsOn: CalendarDate | null; price: Money | null; periods: Interval[] }
  | { kind: 'new_vendor' }
  | { kind: 'trial_converting'; convertsOn: CalendarDate | null }
  | { kind: 'big_renewal' | 'renewal'; renewsOn: CalendarDate; price: Money | null }
  | { kind: 'notice_deadline'; renewsOn: CalendarDate; price: Money | null; noticePeriod: Interval | null }
  | { kind: 'payment_failed' | 'lapsed'; on: CalendarDate; price: Money | null }
  | { kind: 'payment_due' | 'deadline'; dueOn: CalendarDate; price: Money | null; isOverdue?: boolean }
  | { kind: 'double_charge'; dates: CalendarDate[]; price: Money; refundedMinor?: number }
  /** `proof` tells "you were charged" from "the vendor says it renewed". */
  | {
      kind: 'charge_after_cancel';
      on: CalendarDate;
      cancelledOn: CalendarDate;
      price: Money | null;
      proof: 'statement' | 'mail';
      refundedMinor?: number;
    }
  | { kind: 'duplicate_service'; otherBillId: string; otherVendor: string; otherOwnerId: string; sameVendor: boolean }
  | { kind: 'unused'; why: string; advice: 'cancel' | 'downgrade' };

/** What the ledger shows by itself. `judgeBill` finds these anew each time. */
export type LedgerFacts =
  | DayFacts
  | {
      kind: 'new_sender';
      /** As the mail names the vendor. */
      vendorKey: string;
      sender: string;
      address: string | null;
      /** Whoever passed the mail on, where the sender rests on their word. */
      courier: string | null;
      isProven: boolean;
      says: NoticeKind;
      price: Money | null;
      on: CalendarDate;
    }
  /** `total` is what the shared bills under the budget come to with this one. */
  | { kind: 'over_budget'; budget: Budget; total: HomeTotal; cause: 'new' | 'rise' }
  /** `heldOn` is the last day on which `finding` is known to have held. */
  | { kind: 'missed'; finding: DayFacts; lastDay: CalendarDate | null; heldOn: CalendarDate; paid: Money | null };

/** What an action or an assistant asks of the owner. These hold until they are answered. */
export type RequestFacts =
  | {
      kind: 'manual_step';
      actionId: string;
      request: VendorRequest;
      reason: StepReason;
      address: string | null;
      quote: string | null;
    }
  | { kind: 'counter_offer'; actionId: string; offer: Money | null; quote: string; roundsLeft: number }
  | { kind: 'proposal'; proposalId: string; assistant: string; choice: Choice; reason: string };

export type FindingFacts = LedgerFacts | RequestFacts;

export type FindingKind = FindingFacts['kind'];

export interface Finding<Facts extends FindingFacts = FindingFacts> {
  facts: Facts;
  /** With the bill and the kind, the key that makes it raised once: the new price, or a date. */
  subject: string;
  /** The last day to act, if there is one. */
  actBy: CalendarDate | null;
}

/** A finding as the ledger has it from an earlier judgement. */
export interface EarlierFinding extends Finding {
  state: string;
  tier: string;
  raisedOn: CalendarDate;
  /** It was answered, or its card was really delivered. */
  isTold: boolean;
}

export interface Judgement extends Finding<LedgerFacts> {
  tier: Tier;
  /** The rule that spared a card. */
  ruleId: string | null;
  /** Why it has this tier. */
  ground:
    | 'needs_decision'
    | 'rule'
    | 'trusted'
    | 'just_kept'
    | 'within_tolerance'
    | 'under_auto_approve'
    | 'baseline'
    | 'too_old'
    | 'routine';
}
