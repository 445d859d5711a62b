import { vendorKey } from '../../values/vendor-names.js';
import type { Line } from '../discovery/lines.js';
import type { NoticeEvidence, RowEvidence } from '../evidence.js';
import { bestOf, groupBy } from '../lists.js';
import { payeeName } from '../payee.js';
import { isDismissed, saidVendors } from '../instructions.js';
import { isIntermediary, isNamesake, speakerOf } from '../senders/standing.js';
import { founderOf, vet } from '../senders/vet.js';
import { mayBeOneVendor } from '../vendor-groups.js';
import { evidenceOf, type Draft } from './draft.js';
import { namesOf, namingOf } from './expected.js';
import type { History, Holder } from './history.js';
import type { Match } from './identity.js';

function vendorsIn(notices: readonly NoticeEvidence[]): string[] {
  return [...new Set(notices.map(({ vendor }) => vendor))];
}

/** What the mail, the statements and people call a bill. */
function namesOfBill({ notices, rows }: Draft, holders: readonly Holder[]): string[] {
  const payees = rows.slice(-3).map(({ payee, description }) => payee ?? payeeName(description));
  return [
    ...new Set([...vendorsIn(notices), ...payees, ...holders.flatMap(({ instructions }) => saidVendors(instructions))]),
  ];
}

/** Marks the mail whose sender an owner has said is the vendor. */
export function withAcceptedSender(notice: NoticeEvidence, key: string, { holders }: History): NoticeEvidence {
  const isAccepted = holders.some(
    ({ instructions, privateTo }) =>
      (privateTo ?? notice.memberId) === notice.memberId &&
      instructions.some(
        (instruction) =>
          instruction.kind === 'accept_sender' &&
          instruction.vendorKey === key &&
          instruction.sender === speakerOf(notice) &&
          (notice.authentication === 'pass' || !instruction.isProven),
      ),
  );
  return isAccepted ? { ...notice, isVouched: true } : notice;
}

/** One doubtful mail that nobody has confirmed keeps no sender of sure mail out. */
function withoutLoneDoubt(notices: readonly NoticeEvidence[], history: History): readonly NoticeEvidence[] {
  const [doubtful, another] = notices.filter(({ doubt }) => doubt);
  const isAlone = ({ bill, instructions }: Holder): boolean =>
    instructions.length === 0 && bill.evidenceIds.length === 1;
  const mayGo = doubtful && !another && notices.length > 1 && history.holdersOf(doubtful).every(isAlone);
  return mayGo ? notices.filter((notice) => notice !== doubtful) : notices;
}

/** The mail that may be the vendor's first. What a bill has turned away does not come first by having come early. */
function mayBegin(
  notices: readonly NoticeEvidence[],
  rows: readonly RowEvidence[],
  history: History,
): readonly NoticeEvidence[] {
  const held = notices.filter((notice) => history.holdersOf(notice).length > 0);
  // A mailbox's history is read newest first, so the rest of what came with a bill's own beginning still has a say.
  const beginnings = new Set(held.flatMap(history.holdersOf).map(({ bill }) => bill.lastArrival));
  if (held.length > 0) return [...new Set([...held, ...notices.filter(({ arrival }) => beginnings.has(arrival))])];
  const names = vendorsIn(notices);
  const keys = names.map(vendorKey);
  const hasBill =
    rows.some((row) => history.holdersOf(row).length > 0) ||
    history.holders.some(({ instructions }) =>
      saidVendors(instructions).some((name) => keys.includes(vendorKey(name))),
    );
  const namesakes = hasBill ? notices.filter((notice) => isNamesake(notice, names)) : [];
  return namesakes.length > 0 ? namesakes : notices;
}

/**
 * Parts one mailbox's mail under one vendor's name. `circles` are the sets of it that may be one bill: a sender whose
 * bill was dismissed keeps nobody else out.
 */
export function vetVendor(
  notices: readonly NoticeEvidence[],
  lines: readonly Line[],
  history: History,
): { circles: NoticeEvidence[][]; strangers: NoticeEvidence[] } {
  const names = vendorsIn(notices);
  const [{ memberId, isPrivate } = { memberId: '', isPrivate: false }] = notices;
  const payees = namesOf(notices);
  const rows = [...groupBy(lines, ({ key }) => key)]
    .flatMap(([key, atPayee]) => (namingOf(payees, key) ? atPayee.map(({ row }) => row) : []))
    .filter((row) => !row.isPrivate || (isPrivate && row.memberId === memberId));
  const founder = founderOf(mayBegin(withoutLoneDoubt(notices, history), rows, history), names);
  if (!founder) return { circles: [], strangers: [] };
  const { known, strangers } = vet(notices, { names, notices: [founder], rows });
  const holders = strangers.length > 0 ? known.flatMap(history.holdersOf) : [];
  if (holders.length === 0 || !holders.every(({ instructions }) => isDismissed(instructions)))
    return { circles: [known], strangers };
  const rest = vetVendor(strangers, lines, history);
  return { ...rest, circles: [known, ...rest.circles] };
}

/** Whether a bill may take in mail that was sorted apart from it. Mail that began a bill first needs no leave. */
export function believes(bill: Draft, mail: Draft, holders: readonly Holder[] = []): boolean {
  const [first] = mail.notices;
  if (!first) return true;
  const names = namesOfBill(bill, holders);
  // Of two that are both new, the mail counts as the later only where it claims the other's very name.
  const claimsName =
    mail.ownership.age === Infinity && !first.isPrivate && names.map(vendorKey).includes(vendorKey(first.vendor));
  if (mail.ownership.age <= bill.ownership.age && !claimsName) return true;
  return vet(mail.notices, { names, notices: bill.notices, rows: [...bill.rows, ...mail.rows] }).strangers.length === 0;
}

/** Mail that cannot show whose it is takes no line from a bill that has it. */
export function mayTakeLine({ draft, holders }: Match, { row, name }: Line, history: History): boolean {
  const others = history.holdersOf(row);
  if (draft.notices.length === 0 || others.length === 0 || others.some((other) => holders.includes(other))) return true;
  return draft.notices.some((notice) => isNamesake(notice, [name ?? payeeName(row.description)]));
}

/** A stranger's mail is shown only to those who may see it. */
function mayHear({ draft: { ownership }, holders }: Match, { memberId, isPrivate }: NoticeEvidence): boolean {
  const maySee = ownership.privateTo === null ? !isPrivate : ownership.privateTo === memberId;
  return maySee && !holders.some(({ instructions }) => isDismissed(instructions));
}

function keysOf({ draft, holders }: Match): string[] {
  return namesOfBill(draft, holders).map(vendorKey);
}

/** New mail under the name of a bill from elsewhere, which that bill does not believe. A store may well sell a second. */
function isIntruder(match: Match, elders: readonly { match: Match; keys: string[] }[]): boolean {
  const { draft, holders } = match;
  const [first] = draft.notices;
  if (!first || holders.length > 0 || draft.rows.length > 0) return false;
  if (draft.notices.some((notice) => isIntermediary(speakerOf(notice)))) return false;
  const key = vendorKey(first.vendor);
  const named = elders.filter((elder) => elder.keys.includes(key) && mayHear(elder.match, first));
  const shareMailbox = ({ draft: { notices } }: Match): boolean =>
    notices.some(({ memberId, isPrivate }) => memberId === first.memberId && isPrivate === first.isPrivate);
  return (
    named.length > 0 &&
    named.every(({ match: elder }) => !shareMailbox(elder) && !believes(elder.draft, draft, elder.holders))
  );
}

/** Takes out the bills that strangers would begin, and hands each stranger's mail to the bill that it names. */
export function setStrangersAside(all: readonly Match[], doubted: readonly NoticeEvidence[]): Match[] {
  const isElder = ({ draft, holders }: Match): boolean => holders.length > 0 || draft.rows.length > 0;
  if (doubted.length === 0 && all.every(isElder)) return [...all];
  const keyed = all.map((match) => ({ match, keys: keysOf(match) }));
  const elders = keyed.filter(({ match }) => isElder(match));
  const intruders = new Set(all.filter((match) => isIntruder(match, elders)));
  const bills = keyed.filter(({ match }) => !intruders.has(match));
  for (const notice of [...doubted, ...[...intruders].flatMap(({ draft }) => draft.notices)]) {
    const key = vendorKey(notice.vendor);
    const amounts = [notice.amountMinor, notice.previousAmountMinor];
    const named = bestOf(bills, ({ match, keys }) => {
      if (!mayHear(match, notice) || !keys.some((own) => mayBeOneVendor(own, key))) return null;
      const evidence = evidenceOf(match.draft);
      const isOwn = evidence.some(({ memberId }) => memberId === notice.memberId);
      const knowsAmount = evidence.some(({ amountMinor }) => amountMinor && amounts.includes(Math.abs(amountMinor)));
      return 4 * Number(keys.includes(key)) + 2 * Number(isOwn) + Number(knowsAmount);
    });
    if (named) (named.match.strangers ??= []).push(notice);
  }
  return bills.map(({ match }) => match);
}
