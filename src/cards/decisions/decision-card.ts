import { totalOwed } from '../../policy/owed.js';
import { recommend } from '../../policy/recommendation.js';
import { formatDate } from '../../values/dates.js';
import { formatMoney, formatTotal } from '../../values/money.js';
import { sourceText } from '../bills/bill-text.js';
import { yearlyCost } from '../../bills/yearly.js';
import { button, buttons, facts, note, text } from '../blocks.js';
import type { Block, Card, Line } from '../../ports/card.js';
import { answersOf, chooseDayButton, decides } from './answers.js';
import { SUGGESTING } from './choice-buttons.js';
import type { DecisionView } from './decision-view.js';
import { chargesAfterCancelling, findingText, headlineOf, quoteOf } from './finding-text.js';
import { howTo } from './how-to.js';

const LONGEST_HEADLINE = 95;

export function capitalised(word: string): string {
  return `${word.charAt(0).toUpperCase()}${word.slice(1)}`;
}

function story({ findings, bill, outcome }: DecisionView): Block[] {
  const charges = findings.filter((finding) => finding.kind === 'charge_after_cancel');
  const told = findings.filter((finding) => finding.kind !== 'charge_after_cancel' || finding === charges[0]);
  return told.flatMap((finding, index): Block[] => {
    const { headline, detail: alone } = findingText(finding, bill);
    const detail = finding === charges[0] && charges.length > 1 ? chargesAfterCancelling(charges) : alone;
    const quote = quoteOf(finding);
    return [
      index === 0 ? text(detail) : text({ strong: headline.replace(/[^?]$/, '$&.') }, ` ${detail}`),
      ...(quote ? [{ type: 'quote' as const, text: quote }] : []),
      ...(!outcome && finding.kind === 'manual_step' ? howTo(bill, finding) : []),
    ];
  });
}

function standing(view: DecisionView, readerId: string | null): Line | null {
  const { suggestion, owner, deputy } = view;
  const awaited = deputy ?? owner;
  if (view.adminsMayDecide) return [{ strong: `${awaited.name} has not answered.` }, ' An admin may now decide.'];
  if (suggestion) {
    const suggests = { strong: `${suggestion.by.name} suggests ${SUGGESTING[suggestion.choice]}.` };
    return decides(view, readerId) ? [suggests] : [suggests, ' Waiting for ', { mention: awaited }, '.'];
  }
  return view.nudged && decides(view, readerId) ? [{ strong: 'A reminder: this still waits for you.' }] : null;
}

/** The point, what it costs a year and the last day to act, which is all that a notification shows. */
function firstLine(view: DecisionView): string {
  const { bill, keptPrice, actBy, today, findings } = view;
  const yearly = totalOwed(findings).length === 0 && yearlyCost(bill, keptPrice);
  const headline = headlineOf(view);
  return [
    headline.length > LONGEST_HEADLINE ? `${headline.slice(0, LONGEST_HEADLINE).replace(/\p{Cs}$/u, '')}…` : headline,
    yearly && `${formatMoney(yearly)} a year`,
    actBy && actBy >= today && `act by ${formatDate(actBy)}`,
  ]
    .filter(Boolean)
    .join(' · ');
}

/** A step that is left to the owner is said plainly, and is no recommendation. */
function adviceOn({ bill, findings }: DecisionView): Block[] {
  const { choice, reason, isOpen } = recommend(bill, findings);
  if (isOpen) return [];
  return [
    choice === 'done' || choice === 'later'
      ? text(reason)
      : text({ strong: `Recommended: ${capitalised(choice)}.` }, ` ${reason}`),
  ];
}

/** `readerId` is the member whose private copy this is, or null for the channel's. */
export function decisionCard(view: DecisionView, readerId: string | null): Card {
  const { bill, owner, deputy, outcome } = view;
  if (outcome) {
    const anotherDay = buttons(view.isPutOff && chooseDayButton(view, 'Choose another day'));
    return { title: headlineOf(view), blocks: [...story(view), text({ strong: outcome }), ...anotherDay] };
  }

  const owed = totalOwed(view.findings);
  const state = standing(view, readerId);
  return {
    title: firstLine(view),
    blocks: [
      ...(state ? [text(...state)] : []),
      ...story(view),
      ...(bill.doubt ? [text({ strong: 'I am not sure that this is a bill of yours.' }, ` ${bill.doubt}`)] : []),
      facts({
        'Owed to you': owed.length > 0 ? formatTotal(owed) : null,
        'It also pays': view.alsoOnCard.join(', '),
        'The other bill': view.otherBill,
        Owner: deputy ? [`${owner.name}, who is away. `, { mention: deputy }, ' stands in.'] : [{ mention: owner }],
      }),
      ...adviceOn(view),
      ...buttons(...answersOf(view, readerId).shown, button('More', 'more', { id: view.id })),
      // The bill's own last mail would pass for the stranger's.
      ...(view.findings.some(({ kind }) => kind === 'new_sender') ? [] : [note(sourceText(bill))]),
    ],
  };
}
