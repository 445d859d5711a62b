/** Is it about the reader's own account, and does that recur? A bill needs a yes to both. */
export type Question = 'own' | 'recurs';

type Entry = readonly [weight: number, words: string];

/** Two points make an answer sure. The heaviest signs leave room for nothing else. */
const OWN = {
  markedUp: [20, 'It is marked up as an invoice on an account'],
  contract: [7, 'It holds a contract with a term'],
  yoursEnds: [2, 'It names a day on which something of yours ends'],
  headline: [2, 'Its subject says what is billed'],
  accountFact: [2, 'It says what you paid or owe, or when'],
  modelFinds: [2, 'The model read it as a bill of yours'],
  fromCompany: [1, 'A company sent it'],
  fromKnownVendor: [1, 'It comes from a known vendor'],
  yours: [1, 'It speaks of your plan or bill'],
  yoursInSubject: [1, 'Its subject calls the plan or bill yours'],
  laidOut: [1, 'Its sums are laid out like a bill'],
  ownPrice: [1, 'It gives a price for a period'],
  reference: [1, 'It has an invoice or account number'],
  inPassing: [-1, 'It mentions billing only in passing'],
  noFigure: [-1, 'It names no price'],
  pitch: [-3, 'It presses you to buy'],
  reply: [-1, 'It is a reply'],
  firstPerson: [-2, 'Somebody speaks of themselves in it'],
  long: [-2, 'It is as long as a newsletter'],
  fromPerson: [-2, 'A person wrote it'],
  toMany: [-2, 'It went to several people'],
  unaddressed: [-2, 'Nothing in it speaks to you'],
  fromOwnDomain: [-4, 'It comes from your own domain'],
  impersonal: [-5, 'It tells a list of a price that is not called yours'],
  article: [-6, 'It reads like an article'],
  advert: [-8, 'It is an offer'],
  offerUnderPurchase: [-8, 'What renews is an offer under a purchase'],
  newsOfAnother: [-8, 'It is news of another company'],
  quotation: [-12, 'It quotes for something that you have not taken up'],
  forNewCustomers: [-12, 'The new price is for new customers only'],
  unaskedTrial: [-12, 'Nobody asked for the trial, and it costs nothing'],
  thread: [-12, 'It passes on what somebody wrote in a thread'],
  mailingList: [-12, 'It is about a mailing list'],
  incoming: [-12, 'It is about money that comes in'],
} as const satisfies Record<string, Entry>;

const RECURS = {
  markedUpAccount: [20, 'Its markup names an account or a billing period'],
  ending: [2, 'A term, a card or a licence runs out'],
  bindsForATerm: [1, 'It binds for a term'],
  signedPrice: [1, 'It is agreed at a price for a period'],
  deliveryPlan: [2, 'The goods come on a plan'],
  saysItRecurs: [2, 'It says that it recurs'],
  pricedByPeriod: [2, 'Its price is for a period'],
  servicePeriod: [2, 'It pays for a month or a year'],
  subscriptionVendor: [2, 'Its vendor sells little but subscriptions'],
  failedPayment: [2, 'A failed purchase is told at the till, and not by mail'],
  modelQuotesCadence: [1, 'The model found its cadence'],
  modelFindsItRecurs: [1, 'The model read it as recurring'],
  moreWordings: [1, 'It says in several ways that it recurs'],
  recursInSubject: [1, 'Its subject says that it recurs'],
  recursInSmallPrint: [1, 'Its small print speaks of renewing'],
  namesSubscription: [1, 'It names a subscription'],
  cadenceInLabel: [1, 'A line of it names a cadence'],
  dayAhead: [1, 'It names a day of renewal or change'],
  standingEvent: [1, 'Trials, cancellations and new prices are mostly those of a plan'],
  invoice: [1, 'It is an invoice'],
  planOrSeats: [1, 'It names a plan or seats'],
  standingAccount: [1, 'It speaks of a standing account'],
  namesPeriod: [1, 'It names a period'],
  looksAhead: [1, 'It looks ahead'],
  purchase: [-1, 'It has the words of a single purchase'],
  once: [-1, 'It says that it is paid once'],
  noMoney: [-3, 'What it renews has no price, and is no plan'],
  paysForPurchase: [-4, 'Its sum is for an order or a booking'],
  storePurchase: [-4, 'Nothing on the store’s receipt renews'],
  markedUpTrip: [-20, 'It is marked up as a parcel or a booking'],
} as const satisfies Record<string, Entry>;

export interface Sign {
  name: string;
  question: Question;
  weight: number;
  words: string;
}

/** Whether each sign is there, or how many times over. */
type Seen<Table> = Partial<Record<keyof Table, boolean | number>>;

export type OwnSigns = Seen<typeof OWN>;
export type RecurringSigns = Seen<typeof RECURS>;

function signsIn<Table extends Record<string, Entry>>(question: Question, table: Table, seen: Seen<Table>): Sign[] {
  return Object.entries(table).flatMap(([name, [weight, words]]) =>
    seen[name] ? [{ name, question, weight: weight * Number(seen[name]), words }] : [],
  );
}

export function signsOf(own: OwnSigns, recurring: RecurringSigns): Sign[] {
  return [...signsIn('own', OWN, own), ...signsIn('recurs', RECURS, recurring)];
}
