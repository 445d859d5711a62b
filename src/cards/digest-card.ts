import { billName } from '../ledger/bills/bills.js';
import type { BillSummary } from '../policy/bill-summary.js';
import { formatDate, type CalendarDate } from '../values/dates.js';
import { formatMoney, type Money } from '../values/money.js';
import { possibleBlocks } from './bills/possible-cards.js';
import { button, buttons, countOf, heading, note, text } from './blocks.js';
import type { Block, Button, Card } from '../ports/card.js';

/** A big renewal that passes without a card, because its price has been stable. */
export interface TrustedRenewal {
  findingId: string;
  bill: BillSummary;
  price: Money | null;
  renewsOn: CalendarDate;
  lastDay: CalendarDate;
}

interface DigestLine {
  words: string;
  billId?: string;
}

export interface Digest {
  date: CalendarDate;
  trusted: TrustedRenewal[];
  /** None is empty. */
  sections: { title: string; lines: DigestLine[] }[];
  /** Those found since the last digest. */
  possible: BillSummary[];
  routineRenewals: number;
}

/** Keeps the whole within what a chat takes in one message. */
const MOST_LINES = 8;
const TRUSTED = 'Renewing without a card';
const POSSIBLE = 'Possible bills';
const WHY_TRUSTED = 'A bill is trusted once it has renewed three times at a stable price.';
const HOW_TO_CHANGE = 'The command "digest" sends this by chat or by mail, or turns it off.';

function trustedLine({ bill, price, renewsOn, lastDay }: TrustedRenewal): string {
  const cost = price ? ` for ${formatMoney(price)}` : '';
  return `${billName(bill)} renews on ${formatDate(renewsOn)}${cost}. The last day to act is ${formatDate(lastDay)}.`;
}

function undoButton({ bill }: TrustedRenewal): Button {
  return button('Ask me about it', 'always-ask', { bill: bill.id });
}

function shortened(lines: DigestLine[]): DigestLine[] {
  const more = lines.length - MOST_LINES;
  return more > 0 ? [...lines.slice(0, MOST_LINES), { words: `And ${more} more. "why BILL" tells each step.` }] : lines;
}

function titleOf({ date }: Digest): string {
  return `Your digest, ${formatDate(date)}`;
}

function smallPrint({ routineRenewals }: Digest): string {
  const routine = routineRenewals > 0 ? `${countOf(routineRenewals, 'routine renewal')} needed nothing. ` : '';
  return `${routine}${HOW_TO_CHANGE}`;
}

export function digestCard(digest: Digest): Card {
  const { trusted, sections } = digest;
  const rows = trusted.map((renewal) => ({
    billId: renewal.bill.id,
    cells: [trustedLine(renewal)],
    button: undoButton(renewal),
  }));
  const renewals: Block[] = [heading(TRUSTED), { type: 'table', columns: [''], rows }, note(WHY_TRUSTED)];
  return {
    title: titleOf(digest),
    blocks: [
      ...(trusted.length > 0 ? renewals : []),
      ...sections.flatMap(({ title, lines }) => [
        heading(title),
        ...shortened(lines).map(({ words, billId }): Block => ({ type: 'text', line: [words], billId })),
      ]),
      ...(digest.possible.length > 0 ? [heading(POSSIBLE), ...possibleBlocks(digest.possible)] : []),
      note(smallPrint(digest)),
    ],
  };
}

/** A mail has no buttons, so it gives the command that each would run. */
export function digestMail(digest: Digest): { subject: string; text: string } {
  const renewals = digest.trusted.map(
    (renewal) => `${trustedLine(renewal)} To be asked about it, type: /renewals always-ask ${renewal.bill.id}`,
  );
  const sections = [
    ...(renewals.length > 0 ? [{ title: TRUSTED, lines: renewals }] : []),
    ...digest.sections.map(({ title, lines }) => ({ title, lines: shortened(lines).map(({ words }) => words) })),
    ...(digest.possible.length > 0
      ? [{ title: POSSIBLE, lines: [...digest.possible.map(billName), 'To answer, type: /renewals possible'] }]
      : []),
  ];
  const paragraphs = sections.map(({ title, lines }) => [title, ...lines.map((line) => `- ${line}`)].join('\n'));
  return { subject: `Renewals: ${titleOf(digest)}`, text: `${[...paragraphs, smallPrint(digest)].join('\n\n')}\n` };
}

/** For a trusted renewal that no digest would bring in time. */
export function trustedRenewalCard(renewal: TrustedRenewal): Card {
  return {
    title: `${billName(renewal.bill)} will renew without a card`,
    blocks: [text(trustedLine(renewal)), ...buttons(undoButton(renewal)), note(WHY_TRUSTED)],
  };
}
