import { vendorByKey } from '../../values/catalogue/catalogue.js';
import { foldText, wordsOf } from '../../values/catalogue/spelling.js';
import type { Category } from '../../values/categories.js';
import { intermediaryByKey } from '../../values/intermediaries.js';
import { paysWages } from '../discretion/wages.js';
import { payeeKey, payeeName } from '../payee.js';
import { readOnce } from './read-once.js';
import {
  BANKS,
  BILLING_TRADES,
  CARD_ISSUING_STORES,
  COMPANIES,
  FEE_WORDS,
  HABITS,
  MANDATES,
  NOT_SPENDING,
  OWN_MONEY,
  PERSONAL,
  PLAINLY_INVOICED,
  RECURRENCE,
  TRANSFERS,
} from './trade-words.js';

/** What a line's text says before its dates and amounts are looked at. It sets how much proof a series needs. */
export type PayeeKind =
  /** Sells nothing but a running contract, so any payment to it is for a bill. */
  | 'contract'
  /** Bills, and may sell other things too. */
  | 'biller'
  /** Of no known trade, but takes its money by itself. */
  | 'mandate'
  | 'unknown'
  /** A person, or a way to pay one that names nobody. */
  | 'personal'
  | 'habit'
  | 'not_spending';

const CONTRACTS: ReadonlySet<Category> = new Set(['utility', 'phone', 'internet', 'insurance', 'housing', 'licence']);

// How a line was paid says nothing of the trade: "mobile banking" is no phone bill.
const CHANNELS =
  / (?:(?:mobile|internet)(?= transfer| xfer)|(?:mobile|internet) (?:banking|purchase|payment|py?mt|pay|app)|(?:compra|achat|paiement) (?:en |par )?internet|pago movil|electronic funds transfer|credit card purchase|(?:atm )?(?:check card|check crd)|atm debit card|atm pos|kortkop uttag|(?:phone|telephone|mobile) (?=py?mt|payment)\w+|payid phone)(?= )/g;

// A card network that is paid, rather than paid with.
const CARD_BILL =
  / bill pay (?:\w+ ){0,2}(?:visa|mastercard) | (?:visa|mastercard) (?:preauth|autopay|auto pay|online) (?:py?mt|payment) /;

function patternOf(list: string): RegExp {
  const terms = list
    .trim()
    .split(/\s+/)
    .map((term) => ` ${term.replaceAll('_', ' ')} `.replace(' *', '').replace('* ', ''));
  return new RegExp(terms.join('|'));
}

const notSpending = patternOf(NOT_SPENDING);
const transfers = patternOf(TRANSFERS);
const ownMoney = patternOf(OWN_MONEY);
const companies = patternOf(COMPANIES);
const recurrence = patternOf(RECURRENCE);
const banks = patternOf(BANKS);
const habits = patternOf(HABITS);
const mandates = patternOf(MANDATES);
const plainlyInvoiced = patternOf(PLAINLY_INVOICED);
const personal = patternOf(PERSONAL);
const storeCardBill = new RegExp(
  `(?:${patternOf(CARD_ISSUING_STORES).source})(?:(?:auto|online|card) )?(?:py?mt|payment) `,
);
const feeWords = new Set(FEE_WORDS.trim().split(/\s+/));
const trades = BILLING_TRADES.map(([category, list]) => ({ category, pattern: patternOf(list) }));

function spaced(text: string): string {
  return ` ${wordsOf(foldText(text)).join(' ')} `.replace(CHANNELS, '');
}

/** A store bills for many vendors under its own name. */
export function isStore(key: string): boolean {
  return key === 'google' || key === 'googleplay' || intermediaryByKey(key) !== null;
}

function tradeIn(text: string): Category | null {
  return trades.find(({ pattern }) => pattern.test(text))?.category ?? null;
}

/** Not a card's yearly fee, which is worth a thought before it renews, nor a service charge that is sent somewhere. */
function isBankFee(name: string, text: string): boolean {
  return wordsOf(name).every((word) => feeWords.has(word)) && !text.includes(' annual ') && !mandates.test(text);
}

function kindOfTrade(trade: Category, text: string): PayeeKind {
  const isInvoiced = mandates.test(text);
  // "Loan" in the memo of a transfer is money lent to a friend.
  if (trade === 'finance' && !isInvoiced && (personal.test(text) || transfers.test(text))) return 'personal';
  // Water Street Cafe is no utility, and Tesco Mobile is no supermarket.
  if (habits.test(text) && !isInvoiced) return 'unknown';
  return CONTRACTS.has(trade) && (isInvoiced || plainlyInvoiced.test(text)) ? 'contract' : 'biller';
}

function readKind(description: string): PayeeKind {
  const key = payeeKey(description);
  const known = vendorByKey(key);
  if (paysWages(description, known !== null)) return 'not_spending';
  if (known) return CONTRACTS.has(known.category) ? 'contract' : 'biller';
  const text = spaced(description);
  const name = spaced(payeeName(description));
  if (notSpending.test(text) || CARD_BILL.test(text) || storeCardBill.test(text)) return 'not_spending';
  const trade = tradeIn(text);
  if (trade) return kindOfTrade(trade, text);
  if (isStore(key)) return key === 'paypal' || key === 'klarna' ? 'personal' : 'biller';
  if (ownMoney.test(text) || isBankFee(name, text)) return 'not_spending';
  if (key === 'check' || personal.test(text)) return 'personal';
  if (transfers.test(text) && !companies.test(text)) return 'not_spending';
  if (banks.test(name)) return 'habit';
  if (recurrence.test(text)) return 'biller';
  if (habits.test(text)) return 'habit';
  return mandates.test(text) ? 'mandate' : 'unknown';
}

export const payeeKind = readOnce(readKind);

/** For a vendor that the catalogue lacks: "Northshire Water" is a utility. */
export function categoryInText(text: string): Category | null {
  return tradeIn(spaced(text));
}
