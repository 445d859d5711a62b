import { approximateDays, type Interval } from '../../values/cadence.js';
import { daysBetween, type CalendarDate } from '../../values/dates.js';
import { vendorKey } from '../../values/vendor-names.js';
import { isSameButForTheRate, ratioOf } from '../amounts.js';
import type { Line } from '../discovery/lines.js';
import type { NoticeEvidence, RowEvidence } from '../evidence.js';
import { bestOf, groupBy, lastStated } from '../lists.js';
import { chargeDateOf, isPaidReceipt } from '../notice-facts.js';
import { isStore } from '../payees/payee-kind.js';
import { saidFields, saidVendors } from '../instructions.js';
import { daysApart, periodsAfter } from '../timing.js';
import { addRows, evidenceOf, mayTake, payeeKeyOf, type Draft } from './draft.js';
import { amountMatch, isBookedFor, namesOf, namingOf, type Names, type Naming } from './expected.js';
import type { History } from './history.js';
import type { Match } from './identity.js';
import { mayTakeLine } from './strangers.js';

/** What a bill's rows are known by. */
interface Profile {
  match: Match;
  draft: Draft;
  names: Names;
  /** Each price, with the days on which it was seen. */
  prices: Map<string, { date: CalendarDate; price: string }[]>;
  members: Set<string>;
  interval: Interval | null;
  anchor: CalendarDate | null;
  latestAmount: number | null;
  /** Notices whose money no row shows yet. */
  unpaid: Set<NoticeEvidence>;
}

const DAYS_TO_REFUND = 100;
/** From a payee that sells little else, a credit may be the rest of a year, or the end of a long dispute. */
const DAYS_TO_REFUND_A_TERM = 400;
const DAYS_TO_REPEAT = 7;
// With more unexplained rows than this, a payee is also a shop, and chance matches are to be expected.
const FEW_ROWS = 6;

function profileOf(match: Match): Profile {
  const { draft, holders } = match;
  const { notices, rows, ownership } = draft;
  const instructions = holders.flatMap((holder) => holder.instructions);
  const said = saidFields(instructions);
  const { own, via } = namesOf(notices);
  const payees = rows.map(payeeKeyOf);
  const typed = said.price && said.nextDate ? [{ ...said.price, date: said.nextDate }] : [];
  const sightings = [...evidenceOf(draft), ...typed].flatMap(({ date, amountMinor, currency }) =>
    amountMinor ? { date, price: `${Math.abs(amountMinor)} ${currency}` } : [],
  );
  return {
    match,
    draft,
    names: {
      own: [
        ...new Set([
          ...own,
          ...saidVendors(instructions).map(vendorKey),
          ...payees.filter((key) => !via.includes(key)),
        ]),
      ],
      via,
    },
    prices: groupBy(sightings, ({ price }) => price),
    members: new Set(
      rows.length > 0
        ? rows.map(({ memberId }) => memberId)
        : [ownership.ownerId, ...notices.map(({ memberId }) => memberId)],
    ),
    interval: said.interval ?? lastStated(notices, (one) => one.interval) ?? lastStated(rows, (one) => one.cadence),
    anchor:
      rows.at(-1)?.date ??
      said.nextDate ??
      lastStated(notices, (one) => (isPaidReceipt(one) ? chargeDateOf(one) : one.nextDate)),
    latestAmount:
      said.price?.amountMinor ?? lastStated(evidenceOf(draft), ({ amountMinor }) => Math.abs(amountMinor ?? 0) || null),
    unpaid: new Set(notices.filter((one) => !rows.some((row) => isBookedFor(one, row) && amountMatch(one, row)))),
  };
}

function noticePaidBy({ unpaid }: Profile, row: RowEvidence, exactOnly: boolean): NoticeEvidence | undefined {
  return [...unpaid].find((notice) => {
    const match = amountMatch(notice, row);
    return match !== null && (match === 'exact' || !exactOnly) && isBookedFor(notice, row);
  });
}

function refundFit({ draft }: Profile, row: RowEvidence, isQuiet: boolean): number | null {
  const charges = [...draft.rows.filter(({ amountMinor }) => amountMinor < 0), ...draft.notices.filter(isPaidReceipt)];
  const refunded = charges.filter(({ date, currency, memberId }) => {
    const days = daysBetween(date, row.date);
    return (
      days >= 0 &&
      days <= (isQuiet ? DAYS_TO_REFUND_A_TERM : DAYS_TO_REFUND) &&
      currency === row.currency &&
      memberId === row.memberId
    );
  });
  const amounts = refunded.map(({ amountMinor }) => Math.abs(amountMinor ?? 0));
  if (amounts.includes(row.amountMinor)) return 2;
  if (isQuiet && amounts.some((amount) => isSameButForTheRate(amount, row.amountMinor))) return 1.5;
  const isPartOrSeveral = amounts.some(
    (amount) =>
      amount > row.amountMinor || (row.amountMinor % amount === 0 && row.amountMinor / amount <= amounts.length),
  );
  return isQuiet && isPartOrSeveral ? 1 : null;
}

function chargeFit(profile: Profile, row: RowEvidence, naming: Naming, isQuiet: boolean): number | null {
  const { prices, members, interval, anchor, latestAmount, draft } = profile;
  const isOwn = members.has(row.memberId);
  if (noticePaidBy(profile, row, true)) return 10 + Number(isOwn);
  const seen = prices.get(`${-row.amountMinor} ${row.currency}`) ?? [];
  if (!isQuiet && seen.length === 0 && profile.unpaid.size === 0) return null;
  const inStep = anchor !== null && interval !== null && periodsAfter(anchor, row.date, interval) !== null;
  const isRepeat = seen.some(({ date }) => daysApart(date, row.date) <= DAYS_TO_REPEAT);
  if (seen.length > 0 && isOwn && (inStep || isRepeat || isQuiet)) return 6 + Number(inStep) + Number(isRepeat);
  const isDueFree = !draft.rows.some(({ date }) => daysApart(date, row.date) < approximateDays(interval ?? 'P1M') / 2);
  if (!isDueFree) return null;
  if (seen.length > 0 && inStep && draft.rows.length === 0 && naming !== 'via') return 5;
  const notice = noticePaidBy(profile, row, false);
  if (notice && (isQuiet || (isOwn && amountMatch(notice, row) === 'converted' && naming === 'same'))) return 4;
  const ratio = latestAmount ? ratioOf(latestAmount, -row.amountMinor) : 1;
  return isOwn && isQuiet && inStep && naming === 'same' && ratio <= 2 ? 3 - ratio : null;
}

/** Gives bills the rows that are in no series: the line of a lone receipt, a second charge, a refund. */
export function placeLooseRows(matches: readonly Match[], lines: readonly Line[], history: History): void {
  if (lines.length === 0 || matches.length === 0) return;
  const profiles = matches.map(profileOf);
  for (const [key, atPayee] of groupBy(lines, (line) => line.key)) {
    const named = profiles.flatMap((profile) => {
      const naming = namingOf(profile.names, key);
      return naming ? { profile, naming } : [];
    });
    const isQuiet = atPayee.length <= FEW_ROWS && !isStore(key);
    for (const line of named.length > 0 ? atPayee : []) {
      const { row, name } = line;
      const best = bestOf(named, ({ profile, naming }) => {
        if (row.amountMinor === 0 || !mayTake(profile.draft, row) || !mayTakeLine(profile.match, line, history))
          return null;
        if (row.amountMinor > 0) return refundFit(profile, row, isQuiet && naming === 'same');
        return chargeFit(profile, row, naming, isQuiet);
      });
      if (!best) continue;
      const notice = noticePaidBy(best.profile, row, true) ?? noticePaidBy(best.profile, row, false);
      if (notice) best.profile.unpaid.delete(notice);
      addRows(best.profile.draft, [{ ...row, payee: name }]);
    }
  }
}
