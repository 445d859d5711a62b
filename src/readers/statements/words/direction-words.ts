import { terms } from './terms.js';

const CARD_REPAYMENT = terms('directions', 'cardRepayment');
const REPAYING = terms('directions', 'repaying');
const INCOME = terms('directions', 'income');
const REFUND = terms('directions', 'refund');
const PAYING = terms('directions', 'paying');
const GOODS = terms('directions', 'goods');
const SHOPS = terms('directions', 'shops');

/** With no payee, "direct debit payment" is as likely to be a card's repayment as money out. */
const BARE_PAYMENT = /^(?:(?:online|mobile|automatic|auto|autopay|direct debit|dd|payments?|pymt) ?)+$/;

export interface Cue {
  kind: 'repayment' | 'income' | 'refund' | 'purchase' | 'shop' | 'payment';
  /** The words that gave the cue. */
  term: string;
}

const CUES: [Cue['kind'], RegExp][] = [
  ['payment', BARE_PAYMENT],
  ['repayment', CARD_REPAYMENT],
  ['payment', REPAYING],
  ['refund', REFUND],
  ['income', INCOME],
  ['purchase', PAYING],
  ['shop', SHOPS],
  ['shop', GOODS],
];

export function cueOf(folded: string): Cue | null {
  for (const [kind, words] of CUES) {
    const term = words.exec(folded)?.[0].trim();
    if (term) return { kind, term };
  }
  return null;
}

export function isSpending(cue: Cue | null): boolean {
  return cue?.kind === 'purchase' || cue?.kind === 'shop';
}

/** -1 for money out, 1 for money in, 0 for not known. */
export type Direction = -1 | 0 | 1;

export function suggestedDirection(folded: string): Direction {
  const cue = cueOf(folded);
  if (cue?.kind === 'payment') return PAYING.test(folded) ? -1 : 0;
  if (!cue) return 0;
  return isSpending(cue) ? -1 : 1;
}
