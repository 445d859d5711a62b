import { terms } from './terms.js';

// What a row's words suggest about its direction. One row proves little: it is the rows together that count.

const CARD_REPAYMENT =
  terms(`(?:payment|pymt|pmt|autopay|received|debit) (?:.+ )?thank ?you, ^thank ?you$, thank(?:s| you) for your payment,
  payment received, payments and credits,
  ach deposit internet transfer, pagamento recebido, inclusao de pagamento, paiement merci, paiement reçu,
  prélèvement automatique enregistré, ihre zahlung, zahlung erhalten, überweisung erhalten, zahlung (?:.+ )?dank, su pago, gracias por,
  pago recibido, betaling ontvangen, uw betaling, geincasseerd vorig saldo, betalning mottagen, grazie per`);

/** These stand on the card that is repaid and on the account that repays it. */
const REPAYING = terms(`autopay payment, internet payment, directpay*, pagamento efetuado, pagamento de fatura,
  pagamento fatura, votre paiement, addebito in c c, spłata karty, 还款, 還款`);

const INCOME =
  terms(`salary, payroll, paycheck*, wages, income(?! tax), direct dep*, deposit, interest earned, interest paid,
  (?:credit|monthly|gross) interest, interest credit, dividend*, transfer from, transfer in, received from, gehalt, lohn, bezüge, habenzins*,
  *gutschrift*, einzahlung, einlage, *eingang, salaire, virement reçu, vir recu, salaris, storting, bijschrijving, nómina,
  salario, proventos, rendimento*, recebid[oa], recibida, stipendio, accredito, ^lön, lønn, insättning, inbetalning,
  innskudd, palkka, palk, wynagrodzenie, mzda, maaş, gaji, зарплата, пополнение, 給与, 利息, 工资, 薪資, 급여, 이자`);

const REFUND =
  terms(`refund*, return, returned, reversal, rebate, cashback, cash back, statement credit, credit voucher,
  *erstattung*, retoure, remboursement, avoir, terugbetaling, reembolso, devolución, estorno, rimborso, återbetalning,
  zwrot, iade, возврат, 退货, 退款, 返金, 返品, 환불`);

const PAYING =
  terms(`purchase*, expense*, sale, pos, atm, withdrawal, direct debit, debit card, card payment, standing order, fee,
  fees, interest charge*, transfer to, transfer out, lastschrift, kartenzahlung, einkauf, prélèvement, prlv, achat, retrait,
  incasso, betaalautomaat, compra*, saque, acquisto, köp, kortköp, køb, kjøp, varekjøp, zakup, nákup, покупка, 消费, 消費`);

const GOODS =
  terms(`subscription*, rent, miete, grocer*, supermar*, supermerc*, restaurant*, ristorante, bistro, coffee,
  cafe, bakery, bäckerei, boulangerie, padaria, pizza*, burger*, sushi, grill, deli, pub, food, foods, dining, pharmacy, farmacia,
  apothe*, gym, fitness, parking, taxi, airline*, airways, hotel*, travel, fuel, gas, gasoline, petrol, merchandise, shopping,
  store, stores, entertainment, streaming, software, utilities`);

const SHOPS = terms(`netflix*, spotify*, hulu, disney*, youtube*, itunes, apple com, google, microsoft, adobe, github,
  amazon*, amzn*, ^uber, uber trip, uber ?eats, uber com, lyft, doordash, deliveroo, ifood, swiggy, zomato, starbucks, mcdonald*, tim hortons, chipotle, subway,
  walmart, wal mart, costco, target, kroger, safeway, trader joe*, wholefds, walgreens, cvs, home depot, best buy, tesco,
  sainsbury*, asda, waitrose, aldi, lidl, rewe, edeka, carrefour, albert heijn, migros, coop, woolworths, coles, ikea, shell,
  chevron, exxon*, esso, 7 eleven`);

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
