import { foldName } from '../../language/plain-words.js';
import { exactly, terms } from './terms.js';

export const DATE = terms('headers', 'date');
export const ENGLISH_DATE = terms('headers', 'englishDate');
export const VALUE_DATE = terms('headers', 'valueDate');
export const OTHER_DATE = terms('headers', 'otherDate');
export const POSTING_DATE = terms('headers', 'postingDate');
export const AMOUNT = terms('headers', 'amount');
export const DEBIT = terms('headers', 'debit');
export const CREDIT = terms('headers', 'credit');
export const PAYMENT = exactly('headers', 'payment');
export const CHARGE = exactly('headers', 'charge');
export const BALANCE = terms('headers', 'balance');
export const FEE = terms('headers', 'fee');
export const FOREIGN = terms('headers', 'foreign');
export const SETTLED = terms('headers', 'settled');
export const NOT_MONEY = terms('headers', 'notMoney');
export const QUANTITY = terms('headers', 'quantity');
export const IDENTIFIER = terms('headers', 'identifier');
export const CURRENCY = terms('headers', 'currency');
export const STATUS = terms('headers', 'status');
export const PENDING_FLAG = exactly('headers', 'pendingFlag');
export const POSTED_FLAG = exactly('headers', 'postedFlag');
export const DECLINE_REASON = terms('headers', 'declineReason');
export const TYPE = terms('headers', 'type');
export const DIRECTION = terms('headers', 'direction');
export const PAYEE = terms('headers', 'payee');
export const COUNTERPARTY = terms('headers', 'counterparty');
export const PAYER = terms('headers', 'payer');
export const DESCRIPTION = terms('headers', 'description');
export const MEMO = terms('headers', 'memo');
export const NOTE = terms('headers', 'note');
export const NOT_DESCRIPTION = terms('headers', 'notDescription');
export const OWN_ACCOUNT = exactly('headers', 'ownAccount');
export const PAYPAL_COLUMN = exactly('headers', 'payPalColumn');
export const MINOR_UNITS = terms('headers', 'minorUnits');

export function isMoneyName(name: string): boolean {
  return [AMOUNT, DEBIT, CREDIT, PAYMENT, CHARGE].some((words) => words.test(name));
}

export function isKnownName(name: string): boolean {
  return (
    isMoneyName(name) || [DATE, BALANCE, CURRENCY, PAYEE, DESCRIPTION, MEMO, TYPE].some((words) => words.test(name))
  );
}

const SPOILT_WORD = /\p{L}*(?:\uFFFD|(?<=\p{L})\?(?=\p{L}))[\p{L}\uFFFD?]*/gu;
const LONGEST_TITLE = 200;
const ACCENTED = ['a', 'e', 'o', 'u', 'i', 'c', 'n'];

/** Folded. An editor that took the file for another encoding has left a mark for each accented letter. */
export function columnName(title: string): string {
  const mended = title.slice(0, LONGEST_TITLE).replace(SPOILT_WORD, (word) => {
    const readings = ACCENTED.map((letter) => word.replace(/[\uFFFD?]/g, letter));
    return readings.find((reading) => isKnownName(foldName(reading))) ?? word;
  });
  return foldName(mended);
}
