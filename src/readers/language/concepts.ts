/**
 * A list of phrases, parted by commas. Case and accents do not matter, and a phrase matches whole words in one sentence.
 *
 *     (a|b)   either            x?   optional             *   the rest of a word
 *     _       up to four words  ~    a longer gap         -   a hyphen, a space or neither
 *     $       an amount         @    a date               #   a number
 *     ^       a cell's start    ¶    a cell's end         <concept>   any phrase of that concept, a <number> or a <monthName>
 *
 * `(?=a)` and `(?!a)` look ahead, as in a regular expression.
 * There is no way to write an unbounded repeat, so no phrase can make a pattern run away.
 */
type PhraseList = string;

/** Whether the mail is about something that recurs. */
interface Recurrence {
  /** The nouns alone, which newsletters and footers use too. */
  subscription: PhraseList;
  /** Says that the reader has something that renews. */
  recurring: PhraseList;
  /** The wording of utilities, telecoms, insurers, landlords and hosts, who seldom say "subscription". */
  standingBill: PhraseList;
  /** Words in the names of such companies. */
  provider: PhraseList;
  /** Shows that the reader has an account that is billed again and again, which a passing buyer has not. */
  standingAccount: PhraseList;
  yourAccount: PhraseList;
  /** The names that plans are given. */
  planName: PhraseList;
  oneOff: PhraseList;
  /** Says outright that nothing will recur. */
  once: PhraseList;
  /** Heads a column in an invoice for goods or hours. */
  unitPrice: PhraseList;
  promotion: PhraseList;
  /** Offers something else, in a mail that is otherwise about the reader's own bill. */
  upsell: PhraseList;
  /** Small print that mentions subscriptions whatever the mail is about. */
  boilerplate: PhraseList;
  /** Opens the footer. */
  signOff: PhraseList;
  mailingList: PhraseList;
  /** Money that comes in or is kept at a bank, or somebody else's subscription. */
  incoming: PhraseList;
  /** Marks something as the reader's own. */
  you: PhraseList;
  /** Makes the rest of a sentence a possibility and not a fact. */
  hedge: PhraseList;
}

/** What has happened. */
interface Events {
  /** Stands right before what it denies: "no renewals". */
  denial: PhraseList;
  /** Taking money, as a noun or a verb. Beside a word of `trouble`, it is a failed payment. */
  charging: PhraseList;
  trouble: PhraseList;
  paid: PhraseList;
  billed: PhraseList;
  upcoming: PhraseList;
  started: PhraseList;
  planChanged: PhraseList;
  asRequested: PhraseList;
  priceChange: PhraseList;
  /** Comes to its end, now or later. */
  expiring: PhraseList;
  /** Its name alone, in words that cannot mean a court case or a test. */
  trialWord: PhraseList;
  trial: PhraseList;
  /** Costs nothing. With a last day and a price to follow, it is a trial by another name. */
  free: PhraseList;
  trialStart: PhraseList;
  cancelled: PhraseList;
  /** Will stop unless something is done. */
  ending: PhraseList;
  failed: PhraseList;
  refunded: PhraseList;
}

/** What an amount is. */
interface AmountLabels {
  amountPaid: PhraseList;
  amountDue: PhraseList;
  amountComing: PhraseList;
  amountRefunded: PhraseList;
  total: PhraseList;
  subtotal: PhraseList;
  price: PhraseList;
  newPrice: PhraseList;
  oldPrice: PhraseList;
  /** What follows a trial or a promotion, or the list price beside a discount. */
  laterPrice: PhraseList;
  discount: PhraseList;
  /** Fees, differences, limits and earlier balances: never the answer. */
  aside: PhraseList;
  /** Follows an amount by which a price differs. */
  difference: PhraseList;
  /** The account is in credit, so its balance is not owed. */
  inCredit: PhraseList;
  tax: PhraseList;
  including: PhraseList;
  excluding: PhraseList;
}

/** What a date is. */
interface DateLabels {
  renewsOn: PhraseList;
  dueOn: PhraseList;
  endsOn: PhraseList;
  startsOn: PhraseList;
  paidOn: PhraseList;
  issuedOn: PhraseList;
  cancelBy: PhraseList;
  termEnd: PhraseList;
}

interface Time {
  day: PhraseList;
  week: PhraseList;
  month: PhraseList;
  year: PhraseList;
  /** Comes before a unit: "per month", "every 3 months". */
  per: PhraseList;
  weekly: PhraseList;
  monthly: PhraseList;
  quarterly: PhraseList;
  halfYearly: PhraseList;
  yearly: PhraseList;
  /** Marks the cadence beside it as the one that is charged: "billed yearly". */
  billingCycle: PhraseList;
  /** "In 15 days". */
  daysAhead: PhraseList;
  /** Only as the day on which something ends or renews, since "renew today" names no day. */
  today: PhraseList;
  tomorrow: PhraseList;
  /** "On the 15th", with no month. */
  dayOfMonth: PhraseList;
  /** Stands between the two dates of a period. */
  through: PhraseList;
}

interface Details {
  invoiceNumber: PhraseList;
  accountRef: PhraseList;
  noticePeriod: PhraseList;
  seats: PhraseList;
  instalment: PhraseList;
  /** Says for how long an opening price lasts. */
  openingPeriod: PhraseList;
  /** A trial with its length, for a receipt that charges for one. */
  paidTrial: PhraseList;
  prorated: PhraseList;
  metered: PhraseList;
  renewsItself: PhraseList;
  runsOut: PhraseList;
  cancelLink: PhraseList;
  manageLink: PhraseList;
  contact: PhraseList;
}

interface Names {
  beforeMerchant: PhraseList;
  afterMerchant: PhraseList;
  beforePlan: PhraseList;
  /** Surrounds a plan's name: "your _ plan". Its first and last words are not part of the name. */
  aroundPlan: PhraseList;
  /** The part of a sender's name that is not the vendor's. */
  department: PhraseList;
}

interface Signals {
  inactive: PhraseList;
  usage: PhraseList;
  callUs: PhraseList;
  /** The reason that a scam gives for calling. */
  undoCharge: PhraseList;
}

type Phrases = Recurrence & Events & AmountLabels & DateLabels & Time & Details & Names & Signals;

export type Concept = keyof Phrases;

export interface Vocabulary {
  /** ISO 639-1. */
  language: string;
  /** Matches one of its characters. Only for scripts other than Latin, whose phrases also match inside words. */
  script?: RegExp;
  /** The verb, and so the meaning of an amount or a date, comes after it. */
  verbLast?: boolean;
  /** Frequent words that tell the language from the others, parted by spaces. */
  commonWords: string;
  /** What a bare symbol means in mail of this language. */
  currencies: string[];
  /** January to December, parted by spaces, with the spellings of each parted by `|`. */
  months: string;
  /** One to twelve, in the same form. */
  numbers: string;
  /** The days of a month in words, in the same form. A hyphen also stands for a space. */
  days?: string;
  /** Parts of words, at least one of which stands in any mail about a bill. Parted by commas. */
  stems: string;
  phrases: Partial<Phrases>;
}

export interface FullVocabulary extends Vocabulary {
  phrases: Phrases;
}
