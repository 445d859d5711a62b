import type { CalendarDate } from '../values/dates.js';
import type { BillSummary } from './bill-summary.js';
import type { EarlierFinding } from './finding.js';
import type { Rule } from './rule.js';

export interface PolicySettings {
  currency: string;
  tolerancePercent: number;
  autoApproveMinor: number;
}

/** One piece of evidence on whether a service is used. */
export interface UsageEvidence {
  witness: 'member' | 'vendor' | 'calendar';
  kind: 'used' | 'inactive' | 'figure';
  /** For a figure: used over allowed, from 0 to 1. */
  share: number | null;
  quote: string;
  date: CalendarDate;
}

export interface JudgeContext {
  today: CalendarDate;
  settings: PolicySettings;
  rules: readonly Rule[];
  /** Every live bill of the household. It is indexed once, so pass the same array for a whole pass and never change it. */
  others: readonly BillSummary[];
  /** The bills whose card has lately told of a payment card that runs out. */
  warnedCards: readonly { billId: string; card: string | null }[];
  usage: readonly UsageEvidence[];
  /** The owner has undone the trust that this bill earned. */
  distrusted: boolean;
  /** A backfill that feeds this bill still runs. */
  historyPending: boolean;
  earlier: readonly EarlierFinding[];
  /** The first day that has not been judged with all of today's evidence. */
  unjudgedFrom: CalendarDate | null;
  /** A cancellation is planned, and has yet to leave. */
  isCancellationUnsent: boolean;
}
