import { mightReachAPerson, ADDRESSES_IN_TEXT } from '../../values/addresses.js';
import { addInterval, approximateDays } from '../../values/cadence.js';
import { addDays } from '../../values/dates.js';
import type { TermEnding, TermQuotes, Terms } from '../../values/terms.js';
import { contains, type Span } from '../language/span.js';
import type { FoundLength, TermText } from './term-text.js';

/** Values, with the words that each was read from. */
export interface ReadTerms {
  terms: Partial<Terms>;
  quotes: TermQuotes;
}

type Found = { [Field in keyof Terms]?: { value: Terms[Field]; at: Span } | undefined };

/** "A day before it renews" is a cut-off, and the ledger already allows for one. */
export const SHORTEST_NOTICE_DAYS = 7;
const ENDINGS: [string, TermEnding][] = [
  ['doesNotRenew', 'expires'],
  ['rollsOn', 'rolls_on'],
  ['renews', 'renews'],
];

function lengthsOf(text: TermText, spans: readonly Span[]): FoundLength[] {
  return spans.flatMap((span) => text.lastIn(text.lengths, span) ?? []);
}

/** The periods by which the customer can leave, the longest first. */
function noticePeriods(text: TermText): FoundLength[] {
  const ahead = text.find('lengthAhead').filter((span) => text.says('leaving', text.sentence(span)));
  return lengthsOf(text, [...text.find('noticeLength'), ...ahead])
    .filter(
      (one) => approximateDays(one.length) >= SHORTEST_NOTICE_DAYS && !text.says('otherNotice', text.sentence(one)),
    )
    .toSorted((a, b) => approximateDays(b.length) - approximateDays(a.length));
}

function readLengths(text: TermText): Found {
  const periods = noticePeriods(text);
  const [longest] = periods;
  // A month and thirty days are one period. A shorter one that holds once the term is over is no conflict.
  const other = periods.find(
    (one) =>
      longest &&
      approximateDays(longest.length) > approximateDays(one.length) * 1.1 &&
      !text.says('rollsOn', text.sentence(one)),
  );
  const renewal = lengthsOf(text, text.find('renewalLength')).find(
    (one) =>
      !periods.includes(one) &&
      approximateDays(one.length) >= 28 &&
      !text.says('lengthAhead', { start: one.start, end: one.end + 20 }),
  );
  const first = lengthsOf(text, text.find('termLength')).find(
    (one) => !periods.includes(one) && one !== renewal && approximateDays(one.length) >= 28,
  );
  const read = (one: FoundLength | undefined): Found['termLength'] => one && { value: one.length, at: one };
  const yearly = text.find('renewsYearly').find((span) => !text.says('uplift', text.sentence(span)));
  return {
    noticePeriod: read(longest),
    otherNoticePeriod: read(other),
    renewsFor: read(renewal) ?? (yearly && { value: 'P1Y', at: yearly }),
    termLength: read(first),
  };
}

function readDates(text: TermText, { termLength }: Found): Found {
  const [span] = text.find('termSpan');
  const [from, to] = span ? text.dates.filter((date) => contains(span, date)).slice(-2) : [];
  const start = text.lastIn(text.dates, text.find('termStart')[0]) ?? from;
  const end = text.lastIn(text.dates, text.find('termEnd')[0]) ?? to;
  const counted = start &&
    termLength && { value: addDays(addInterval(start.date, termLength.value), -1), at: termLength.at };
  return {
    termStart: start && { value: start.date, at: start },
    termEnd: end ? { value: end.date, at: end } : counted,
  };
}

function readEnding(text: TermText, { renewsFor }: Found): Found['termEnding'] {
  if (renewsFor) return { value: approximateDays(renewsFor.value) > 31 ? 'renews' : 'rolls_on', at: renewsFor.at };
  return ENDINGS.flatMap(([list, value]) => text.find(list).map((at) => ({ value, at })))[0];
}

function readUplift(text: TermText): Found['upliftPercent'] {
  for (const sentence of text.find('uplift').map((span) => text.sentence(span))) {
    const percent = /(\d{1,2}(?:[.,]\d{1,2})?)\)? ?(?:%|percent|per cent|prozent|pour cent|por ciento|procent)/.exec(
      text.words(sentence).toLowerCase(),
    )?.[1];
    if (percent && text.says('eachTerm', sentence) && !text.says('notAnUplift', sentence))
      return { value: Number(percent.replace(',', '.')), at: sentence };
  }
  return undefined;
}

/** What follows the last "to" that leads to a street or a box number. */
function postalAddressIn(text: TermText, sentence: Span, after: Span): string | undefined {
  const lead = text.find('beforeAddress', { start: after.end, end: sentence.end })[0];
  const address = lead && text.words({ start: lead.end, end: sentence.end }).replace(/^[: ]+|\.$/g, '');
  const hasLength = lead && text.lengths.some((one) => contains({ start: lead.end, end: sentence.end }, one));
  return address && !hasLength && /\d/.test(address) && address.length <= 200 ? address : undefined;
}

function readWay(text: TermText): Found {
  const isAboutLeaving = (sentence: Span): boolean =>
    text.says('leaving', sentence) && !text.says('otherNotice', sentence);
  const posted = text.find('byPost').find((span) => isAboutLeaving(text.sentence(span)));
  if (posted) {
    const at = text.sentence(posted);
    const address = postalAddressIn(text, at, posted);
    if (!text.says('byMail', at) || text.says('notByMail', at))
      return { noticeBy: { value: 'post', at }, noticeTo: address ? { value: address, at } : undefined };
  }
  for (const { 0: written, index } of text.text.matchAll(ADDRESSES_IN_TEXT)) {
    const at = text.sentence({ start: index, end: index + written.length });
    const value = written.toLowerCase();
    if (isAboutLeaving(at) && mightReachAPerson(value))
      return { noticeBy: { value: 'mail', at }, noticeTo: { value, at } };
  }
  const online = text.find('byWebsite').find((span) => isAboutLeaving(text.sentence(span)));
  return { noticeBy: online && { value: 'website', at: online } };
}

export function readTerms(text: TermText): ReadTerms {
  const lengths = readLengths(text);
  const found: Found = {
    ...lengths,
    ...readDates(text, lengths),
    ...readWay(text),
    termEnding: readEnding(text, lengths),
    upliftPercent: readUplift(text),
  };
  const read = Object.entries(found).flatMap(([field, one]) => (one ? [{ field, ...one }] : []));
  return {
    terms: Object.fromEntries(read.map(({ field, value }) => [field, value])),
    quotes: Object.fromEntries(read.map(({ field, at }) => [field, text.quote(at)])),
  };
}
