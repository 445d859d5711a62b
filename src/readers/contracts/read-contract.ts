import { intervalOf, timesAYear, type Interval } from '../../values/cadence.js';
import { vendorByName } from '../../values/catalogue/catalogue.js';
import type { Money } from '../../values/money.js';
import type { Span } from '../language/span.js';
import { readTerms, type ReadTerms } from './read-terms.js';
import type { TermText } from './term-text.js';

/** One payment, and what a year of them costs. */
export interface ContractPrice extends Money {
  interval: Interval;
  yearlyMinor: number;
  quote: string;
}

export interface Contract extends ReadTerms {
  /** The firm that it names as the one who is paid, and failing that whoever heads it. */
  party: string | null;
  vendor: string | null;
  price: ContractPrice | null;
  seats: number | null;
  accountRef: string | null;
  /** It calls itself a contract, and states a term. */
  isWhole: boolean;
  /** It is a quote or a draft. */
  isUnsigned: boolean;
}

const OPENING = { start: 0, end: 1500 };
const BILLING: [string, Interval][] = [
  ['billedMonthly', 'P1M'],
  ['billedQuarterly', 'P3M'],
  ['billedYearly', 'P1Y'],
];
const LEGAL_FORM =
  /,? (?:inc|ltd|limited|llc|llp|plc|corp|corporation|gmbh|ag|ug|kg|s\.?a\.?[sr]?\.?l?|s\.?l\.?u?|[bn]\.?v|pty|se|oy|ab)\b.*$/i;
/** A vendor signs through its company for a region. */
const REGIONS =
  'ireland|uk|europe|emea|eu|usa?|americas?|international|germany|deutschland|france|spain|españa|iberia|netherlands|nederland|benelux|canada|australia';
const BRANCH = new RegExp(`(?: (?:${REGIONS}))+$`, 'i');
const NAME = /^[ :\t]*((?:[\p{Lu}\d][\p{L}\d&'’.-]*,? ?(?:& |de |van |of )?){1,6})/u;

function seatsIn(text: TermText): number | null {
  const [span] = text.find('seatCount');
  return Number(span && /\d+/.exec(text.words(span))?.[0]) || null;
}

function priceIn(text: TermText, seats: number | null): ContractPrice | null {
  const stated = (
    [
      ['yearPrice', 1],
      ['quarterPrice', 4],
      ['monthPrice', 12],
    ] as const
  ).flatMap(([list, times]) =>
    text.find(list).flatMap((span) => {
      const amount = text.lastIn(text.amounts, span);
      return amount ? { amount, times, isForASeat: text.says('perSeat', text.sentence(span)) } : [];
    }),
  );
  const ofASeat = text.find('perSeat').flatMap((span) => {
    const amount = text.amounts.find(({ start }) => start === span.start);
    return amount
      ? { amount, times: text.says('anyYear', { start: span.start, end: span.end + 12 }) ? 1 : 12, isForASeat: true }
      : [];
  });
  // A total is more than any of its items.
  const [whole] = stated
    .filter(({ isForASeat }) => !isForASeat)
    .toSorted((a, b) => b.amount.amountMinor * b.times - a.amount.amountMinor * a.times);
  const chosen = whole ?? (seats ? ofASeat[0] : undefined);
  if (!chosen) return null;
  const { amount, times, isForASeat } = chosen;
  const yearlyMinor = amount.amountMinor * times * (isForASeat ? (seats ?? 1) : 1);
  const interval = BILLING.find(([list]) => text.says(list))?.[1] ?? intervalOf(12 / times, 'M');
  const amountMinor = Math.round(yearlyMinor / timesAYear(interval));
  return { amountMinor, currency: amount.currency, interval, yearlyMinor, quote: text.quote(amount) };
}

function nameAt(text: TermText, start: number): string {
  const written = NAME.exec(text.text.slice(start, start + 100))?.[1] ?? '';
  const name = written.replace(LEGAL_FORM, '').replace(/[ ,.]+$/, '');
  const known = vendorByName(name) ?? vendorByName(name.replace(BRANCH, ''));
  return known && BRANCH.test(name) ? known.name : name;
}

/** The party that is paid: under its label, or else the first line that names a firm or a known vendor. */
function vendorIn(text: TermText): Pick<Contract, 'party' | 'vendor'> {
  const isCustomer = ({ end }: Span): boolean => {
    const rest = text.folded.slice(end, end + 120).split(/\n| (?:and|und|et|y|en) /)[0] ?? '';
    return text.says('customerLabel', { start: end, end: end + rest.length });
  };
  const labelled = text
    .find('vendorLabel', OPENING)
    .filter((span) => !isCustomer(span))
    .map(({ end }) => nameAt(text, end));
  const lines = [...text.text.slice(0, OPENING.end).matchAll(/^[^\n\t]+/gm)]
    .slice(0, 8)
    .map(({ 0: words, index }) => ({ words, start: index, end: index + words.length }))
    .filter((line) => !text.says('customerLabel', line));
  const untitled = (line: Span): string => {
    const title = text.find('title', line)[0];
    return nameAt(text, line.start)
      .slice(0, title ? Math.max(0, title.start - line.start) : undefined)
      .replace(/[ ,.:-]+$/, '');
  };
  const firms = lines.filter(({ words }) => words.length <= 80 && LEGAL_FORM.test(words)).map(untitled);
  const known = lines.map(untitled).filter((name) => name && vendorByName(name));
  const party = [...labelled, ...firms, ...known].find((name) => name.length > 1) ?? null;
  return {
    party,
    vendor:
      party ??
      lines
        .slice(0, 1)
        .map(untitled)
        .find((name) => name.length > 1) ??
      null,
  };
}

function referenceIn(text: TermText): string | null {
  const [span] = text.find('reference');
  return (
    (span && /^[ .:#\t]{1,5}((?=\S*\d)[A-Za-z\d][\w/-]{3,30})/.exec(text.text.slice(span.end, span.end + 40))?.[1]) ??
    null
  );
}

export function isWholeContract(text: TermText, { terms }: ReadTerms): boolean {
  const hasTerm = terms.termEnd !== undefined || terms.termLength !== undefined;
  const binds = terms.noticePeriod !== undefined || terms.termEnding !== undefined || terms.termStart !== undefined;
  return hasTerm && binds && text.says('title');
}

export function readContract(text: TermText, read: ReadTerms = readTerms(text)): Contract {
  const { terms, quotes } = read;
  const seats = seatsIn(text);
  return {
    terms,
    quotes,
    ...vendorIn(text),
    price: priceIn(text, seats),
    seats,
    accountRef: referenceIn(text),
    isWhole: isWholeContract(text, read),
    isUnsigned: text.says('unsigned', { start: 0, end: 600 }),
  };
}
