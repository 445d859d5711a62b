import type { Transaction } from '../../../values/transaction.js';
import type { FileContext } from '../file-context.js';
import { sampleOf } from '../columns/columns.js';
import { cueOf, suggestedDirection } from '../words/direction-words.js';
import { fold } from '../../language/plain-words.js';
import type { OfxBlock } from './ofx-blocks.js';

const MONEY_OUT = /^(?:DEBIT|CHECK|FEE|SRVCHG|POS|DIRECTDEBIT|CASH|REPEATPMT)$/i;
const MONEY_IN = /^(?:CREDIT|DEP|DIRECTDEP|DIV)$/i;

/** The standard signs amounts from the customer's side. Some banks leave the sign off, and some card issuers invert it. */
export function mendSigns(blocks: OfxBlock[], transactions: Transaction[], context: FileContext): void {
  const typeAt = (index: number): string => blocks[index]?.fields.TRNTYPE ?? '';
  const typed = (types: RegExp): Transaction[] =>
    transactions.filter(({ amountMinor }, index) => amountMinor !== 0 && types.test(typeAt(index)));
  const [debits, credits] = [typed(MONEY_OUT), typed(MONEY_IN)];
  if (debits.some(({ amountMinor }) => amountMinor < 0)) return;
  // A refund keeps the type of its purchase, and a cheque may be one that was paid in.
  const charges = typed(/^(?:DEBIT|FEE|SRVCHG|POS|DIRECTDEBIT)$/i).filter(
    ({ description }) => cueOf(fold(description))?.kind !== 'refund',
  );
  if (charges.length === 0) return;
  // A card's repayment may be typed PAYMENT or OTHER, so charges that outnumber all negative rows give it away too.
  const negatives = transactions.filter(({ amountMinor }) => amountMinor < 0).length;
  const isOpposed = credits.length > 0 || (negatives > 0 && charges.length > negatives);
  const inverted = isOpposed && credits.every(({ amountMinor }) => amountMinor < 0);
  if (negatives > 0 && !inverted) return;
  // Other banks type rows as their own books do, and sign them rightly.
  const agreement = sampleOf(transactions).reduce(
    (sum, { amountMinor, description }) => sum + Math.sign(amountMinor) * suggestedDirection(fold(description)),
    0,
  );
  if (inverted && (agreement > 0 || (agreement === 0 && negatives > 2 * debits.length))) return;
  transactions.forEach((transaction, index) => {
    if (inverted || MONEY_OUT.test(typeAt(index)) || /^(?:ATM|PAYMENT)$/i.test(typeAt(index))) {
      transaction.amountMinor = 0 - transaction.amountMinor;
    }
  });
  context.assumptions.add('The file writes debits as positive amounts, so the direction was taken from their type.');
}
