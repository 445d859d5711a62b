import { approximateDays } from '../../../values/cadence.js';
import { addMonths, daysBetween } from '../../../values/dates.js';
import type { Notice } from '../../../values/notice.js';
import type { TermText } from '../../contracts/term-text.js';
import { contains } from '../../language/span.js';

const FEWEST_INSTALMENTS = 3;
const MOST_INSTALMENTS = 24;
/** A date and its amount stand side by side, or one under the other. */
const ROW_GAP = 24;

/** Dates in order, each beside an amount, after the words that open a list of instalments. */
function instalmentsIn(text: TermText): Notice['instalments'] {
  const [opening] = text.find('instalments');
  if (!opening) return undefined;
  const dates = text.dates.filter(({ start, relative }) => start > opening.end && !relative);
  const amounts = text.amounts.filter(({ start }) => start > opening.end);
  const lists = [1, -1].map((side) =>
    dates.flatMap((date) => {
      const gapTo = (amount: (typeof amounts)[number]): number =>
        side > 0 ? amount.start - date.end : date.start - amount.end;
      const amount = amounts.find((one) => gapTo(one) >= 0 && gapTo(one) <= ROW_GAP);
      return amount ? { date: date.date, amountMinor: amount.amountMinor } : [];
    }),
  );
  const [list = []] = lists.toSorted((a, b) => b.length - a.length);
  const isInOrder = list.every((one, at) => at === 0 || daysBetween(list[at - 1]?.date ?? '', one.date) >= 6);
  return isInOrder && list.length >= FEWEST_INSTALMENTS && list.length <= MOST_INSTALMENTS ? list : undefined;
}

/** "One instalment of 202.50 on 1 April, and 9 of 198.00 from 1 May", month by month. */
function countedInstalments(text: TermText): Notice['instalments'] {
  const list = text.find('instalmentRun').flatMap((span) => {
    const amount = text.lastIn(text.amounts, span);
    const first = text.dates.find(
      ({ start, relative }) => !relative && start >= span.end && start < text.sentence(span).end,
    );
    const length = Math.min(Number.parseInt(text.words(span)), MOST_INSTALMENTS + 1);
    return amount && first
      ? Array.from({ length }, (_, at) => ({ date: addMonths(first.date, at), amountMinor: amount.amountMinor }))
      : [];
  });
  // Twelve are simply monthly payments, and a few may be months apart.
  return list.length >= 6 && list.length < 12 ? list : undefined;
}

/** The last digits of the card that pays. */
export function cardIn(text: TermText): string | undefined {
  return text.find('cardDigits').flatMap((span) => /(?<!\d)\d{4}$/.exec(text.words(span)) ?? [])[0];
}

function periodStartOf(text: TermText, { kind, interval, nextDate }: Notice): string | undefined {
  if (kind !== 'bill') return undefined;
  const days = interval ? approximateDays(interval) : 365;
  const starts = text.find('servicePeriod').flatMap((span) => {
    const [from, to] = text.dates.filter((date) => contains(span, date));
    return from && to && Math.abs(daysBetween(from.date, to.date) - days) <= 5 ? from.date : [];
  });
  return (
    starts[0] ??
    text
      .find('renewsOn')
      .map((span) => text.lastIn(text.dates, span)?.date)
      .find((date) => date === nextDate)
  );
}

/** What a notice's amount is the price of, and how it is paid. */
export function withWayOfPaying(notice: Notice, text: TermText): Notice {
  const { kind, amountMinor } = notice;
  const amountAfter = (list: string): number | undefined => text.lastIn(text.amounts, text.find(list)[0])?.amountMinor;
  const isQuote = kind === 'price_change' || kind === 'renewal_notice';
  const isPerSeat = text
    .find('perSeat')
    .some((span) => text.amounts.some((one) => contains(span, one) && one.amountMinor === amountMinor));
  const monthly = isQuote || kind === 'bill' || kind === 'receipt' ? amountAfter('paidMonthly') : undefined;
  // "Or 29.85 a month" is an offer, unless the mail says that this is how the reader pays.
  const isOffered = text.folded.slice(text.find('paidMonthly')[0]?.start ?? 0).startsWith('or ');
  const isOfAYear =
    monthly !== undefined && amountMinor !== null && amountMinor >= 8 * monthly && amountMinor <= 13 * monthly;
  const isUse = !isQuote && notice.metered === true;
  const lastYear = kind === 'renewal_notice' ? amountAfter('lastYear') : undefined;
  const isComparable = lastYear && amountMinor && lastYear < 2 * amountMinor && amountMinor < 2 * lastYear;
  const details = {
    card: cardIn(text),
    perSeat: (isQuote && isPerSeat) || undefined,
    instalments: isQuote || kind === 'bill' ? (countedInstalments(text) ?? instalmentsIn(text)) : undefined,
    periodStart: periodStartOf(text, notice),
    payments: monthly && !isOffered && (isOfAYear || isUse) ? { amountMinor: monthly, interval: 'P1M' } : undefined,
    interval: isOfAYear && !isUse ? 'P1Y' : undefined,
    previousAmountMinor: isComparable && lastYear !== amountMinor ? lastYear : undefined,
  };
  return { ...notice, ...Object.fromEntries(Object.entries(details).filter(([, value]) => value !== undefined)) };
}
