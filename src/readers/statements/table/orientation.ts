import { refusalAt } from '../line-refusal.js';
import type { FileContext } from '../reading.js';
import type { StatementFlags } from '../statement-file.js';
import type { AccountKind } from './account-kind.js';
import { wouldTurnBillsToIncome } from './bills-as-income.js';
import { cueOf, isSpending, type Direction } from './direction-words.js';
import type { BalanceFit } from './running-balance.js';
import { weightOfBalance, weightOfCounts, weightOfSizes, weightOfWords, type SignedRow } from './sign-weights.js';

type Charges = NonNullable<StatementFlags['charges']>;

export interface SignEvidence {
  /** A sample of the rows: the amount as written, the row's words, folded, and any mark of debit or credit. */
  rows: { value: number; words: string; marked?: Direction }[];
  positives: number;
  negatives: number;
  kind: AccountKind;
  /** The file is from where many card issuers write charges positive. */
  isOftenInverted?: boolean;
  balance?: BalanceFit | null;
  hasNegativeBalance?: boolean;
  /** Every amount has a plus, so a charge would have had a minus. */
  hasPlusSigns?: boolean;
  /** The signs come only from the order of two columns whose names are not known. */
  isGuessed?: boolean;
  /** The column is named for money out, though it holds both signs. */
  isNamedDebit?: boolean;
  line: number;
}

interface Weights {
  rows: SignedRow[];
  words: number;
  balance: number;
}

const ENOUGH = 1.4;
const PROOF = 3;

function weightOfHabit(evidence: SignEvidence): number {
  const { kind, isOftenInverted, hasPlusSigns, isGuessed, isNamedDebit, positives, negatives } = evidence;
  if (isNamedDebit && positives >= negatives) return positives > negatives ? -3 : 0;
  if (isGuessed) return 0;
  if (kind === 'bank' || hasPlusSigns) return 4.3;
  if (kind === 'card') return isOftenInverted ? 0 : 1.5;
  return isOftenInverted ? 2.4 : 3.1;
}

/** Where nothing is negative the signs may have been left off, and then the rows go both ways. */
function goOneWay(charges: Charges, { rows, balance }: Weights, { kind, hasPlusSigns }: SignEvidence): boolean {
  const spending = rows.filter(({ cue }) => isSpending(cue));
  const income = rows.filter(({ cue }) => cue && !isSpending(cue));
  const isFollowed = Math.abs(balance) >= PROOF;
  if (charges === 'negative') {
    const wouldBeSigned = hasPlusSigns || (kind === 'bank' && rows.length <= 3);
    const isSaid = income.length > (isFollowed ? 0 : rows.length / 2);
    return spending.length === 0 && (wouldBeSigned || isSaid);
  }
  if (income.length > 0) return false;
  // A card would sign its repayments. Elsewhere a large row of no known kind may be wages.
  if (kind === 'card' || isFollowed) return true;
  const largest = Math.max(...spending.map(({ value }) => value));
  return spending.length >= rows.length / 2 && rows.every(({ value }) => value <= 3 * largest);
}

/** Whether more speaks for it than habit and the number and size of the rows, where that is too little. */
function isSupported(charges: Charges, { rows, words, balance }: Weights, evidence: SignEvidence): boolean {
  const { positives, negatives, kind, isOftenInverted, isGuessed } = evidence;
  if (charges === 'positive') {
    const isRepaid = rows.some(({ value, cue }) => value < 0 && (cue?.kind === 'repayment' || cue?.kind === 'payment'));
    if (isRepaid || balance <= -PROOF) return true;
    // Rents and takings name goods too, and a firm's wages are money out. Prices are seldom round.
    const isShopped = rows.some(({ value, cue }) => value > 0 && isSpending(cue) && value % 1000 !== 0);
    const isSaid = isShopped && words <= -(negatives > 0 ? PROOF : ENOUGH);
    return positives > negatives && (isSaid || evidence.isNamedDebit === true || (kind === 'card' && !isGuessed));
  }
  // A shop's name stands on its refunds too, and a card's quiet month may hold nothing else.
  if (kind === 'card' && isOftenInverted && positives === 0 && negatives <= 2)
    return rows.some(({ cue, marked }) => cue?.kind === 'purchase' || marked === -1) || balance >= PROOF;
  const isUnusual = isGuessed || (kind !== 'bank' && negatives > 0 && positives > 2 * negatives);
  return !isUnusual || words + balance > 0;
}

function weigh(evidence: SignEvidence): { charges: Charges; isProven: boolean } | null {
  const { positives, negatives, kind } = evidence;
  const rows = evidence.rows
    .filter(({ value }) => value !== 0)
    .map(({ value, words, marked = 0 }): SignedRow => ({ value, marked, cue: cueOf(words) }));
  const words = weightOfWords(rows);
  const balance = weightOfBalance(evidence.balance ?? null, evidence.hasNegativeBalance ?? false, kind);
  const shape = weightOfCounts(positives, negatives, kind) + weightOfSizes(rows, kind);
  const total = weightOfHabit(evidence) + words + balance + shape;
  const charges = total > 0 ? 'negative' : 'positive';
  const weights = { rows, words, balance };
  if (Math.abs(total) < ENOUGH || !isSupported(charges, weights, evidence)) return null;
  const isProvenByBalance = kind === 'bank' || balance >= PROOF;
  if (charges === 'negative' && negatives > 0 && !isProvenByBalance && wouldTurnBillsToIncome(evidence.rows, kind))
    return null;
  if (negatives === 0 && !goOneWay(charges, weights, evidence)) return null;
  return { charges, isProven: Math.sign(total) * words > PROOF };
}

/** Whether a table with one signed amount writes its charges positive, as many card issuers do, or negative. */
export function settleCharges(evidence: SignEvidence, reading: FileContext): Charges {
  if (evidence.positives + evidence.negatives === 0) return 'negative';
  const weighed = weigh(evidence);
  const proven = reading.flags.charges ?? (weighed?.isProven ? weighed.charges : null);
  if (proven) {
    reading.settled.charges = proven;
    return proven;
  }
  const charges = reading.remembered.charges ?? weighed?.charges;
  if (charges === 'positive' || (charges && evidence.positives > evidence.negatives)) {
    reading.assumptions.add(`The ${charges} amounts were read as charges. --charges says otherwise.`);
  }
  if (charges) return charges;
  throw refusalAt(
    evidence.line,
    'nothing in the file says whether a positive amount is money out or money in. ' +
      'Pass --charges positive if charges are written as positive amounts, or else --charges negative.',
  );
}
