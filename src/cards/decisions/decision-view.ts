import type { BillSummary } from '../../policy/bill-summary.js';
import type { Choice, FindingFacts } from '../../policy/finding.js';
import type { CalendarDate } from '../../values/dates.js';
import type { Money } from '../../values/money.js';
import type { Person } from '../../ports/card.js';

/** All that a decision's card is drawn from. */
export interface DecisionView {
  id: string;
  revision: number;
  bill: BillSummary;
  findings: FindingFacts[];
  choices: Choice[];
  actBy: CalendarDate | null;
  /** The other bills that an expiring card pays. */
  alsoOnCard: string[];
  /** The bill that this one repeats, with its price and owner. */
  otherBill: string | null;
  owner: Person;
  /** Stands in while the owner is away. */
  deputy: Person | null;
  suggestion: { by: Person; choice: Choice } | null;
  nudged: boolean;
  adminsMayDecide: boolean;
  /** How a request to the vendor would be carried out. */
  route: 'mail' | 'draft' | 'by_hand';
  /** The price that Keep would accept, and the one that Negotiate would ask for. */
  keptPrice: Money | null;
  target: Money | null;
  returnsOn: CalendarDate;
  isPutOff: boolean;
  /** Set once it is no longer open. */
  outcome: string | null;
  today: CalendarDate;
}
