import { isRequest } from '../../ledger/history/findings.js';
import type { Choice } from '../../policy/finding.js';
import { totalOwed } from '../../policy/owed.js';
import { recommend } from '../../policy/recommendation.js';
import { formatDate } from '../../values/dates.js';
import { formatMoney, formatTotal } from '../../values/money.js';
import { cancellationSteps, sourceText } from '../bills/bill-text.js';
import { yearlyCost } from '../../bills/yearly.js';
import { button, buttons, facts, note, text } from '../blocks.js';
import type { Block, Card, Line } from '../../ports/card.js';
import { choiceButton, pressInput } from './choice-buttons.js';
import type { DecisionView } from './decision-view.js';
import { chargesAfterCancelling, findingText, headlineOf, quoteOf } from './finding-text.js';

export const SUGGESTING: Record<Choice, string> = {
  keep: 'keeping it',
  cancel: 'cancelling',
  negotiate: 'negotiating',
  downgrade: 'downgrading',
  dispute: 'disputing it',
  later: 'deciding later',
  ignore: 'ignoring this',
  done: 'marking it done',
  accept: 'accepting',
  counter: 'a counter-offer',
};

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
    const needsSteps =
      !outcome && finding.kind === 'manual_step' && finding.request === 'cancel' && finding.reason !== 'drafted';
    return [
      index === 0 ? text(detail) : text({ strong: headline.replace(/[^?]$/, '$&.') }, ` ${detail}`),
      ...(quote ? [{ type: 'quote' as const, text: quote }] : []),
      ...(needsSteps ? cancellationSteps(bill) : []),
    ];
  });
}

function decides({ owner, deputy }: DecisionView, readerId: string | null): boolean {
  return readerId !== null && (readerId === owner.id || readerId === deputy?.id);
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

function controls(view: DecisionView, readerId: string | null, recommended: Choice): Block[] {
  const { choices, suggestion, findings } = view;
  const confirming =
    suggestion && decides(view, readerId) && choices.includes(suggestion.choice) ? suggestion.choice : null;
  const confirm = confirming && choiceButton(view, confirming, true);
  const mails =
    view.route !== 'by_hand' && choices.some((choice) => ['cancel', 'negotiate', 'dispute'].includes(choice));
  const step = findings.find((finding) => finding.kind === 'manual_step');
  const fromLedger = findings.some((finding) => !isRequest(finding));
  return [
    ...buttons(
      confirm && { ...confirm, label: `Confirm: ${confirm.label}` },
      ...choices
        .filter((choice) => choice !== confirming)
        .map((choice) => choiceButton(view, choice, !confirming && choice === recommended)),
    ),
    ...buttons(
      findings.some(({ kind }) => kind === 'notice_unknown') &&
        button('Give the notice period', 'edit', { bill: view.bill.id, part: 'term' }, { opensForm: true }),
      view.bill.doubt !== null && button('Not a bill', 'not-a-bill', { bill: view.bill.id }),
      fromLedger && choices.includes('keep') && button('Always…', 'always', pressInput(view)),
      mails && button('Preview the mail', 'preview', { bill: view.bill.id, revision: view.revision }),
      step !== undefined &&
        !mails &&
        button(step.reason === 'by_post' ? 'Show the letter to print' : 'Show the text to copy', 'preview', {
          bill: view.bill.id,
          request: step.request,
        }),
      button('Details', 'show', { bill: view.bill.id }),
    ),
  ];
}

/** `readerId` is the member whose private copy this is, or null for the channel's. */
export function decisionCard(view: DecisionView, readerId: string | null): Card {
  const { bill, owner, deputy, outcome, actBy, today } = view;
  if (outcome) return { title: headlineOf(view), blocks: [...story(view), text({ strong: outcome })] };

  const { choice, reason } = recommend(bill, view.findings);
  const yearly = yearlyCost(bill, view.keptPrice);
  const owed = totalOwed(view.findings);
  const state = standing(view, readerId);
  return {
    title: headlineOf(view),
    blocks: [
      ...(state ? [text(...state)] : []),
      ...story(view),
      ...(bill.doubt ? [text({ strong: 'I am not sure that this is a bill of yours.' }, ` ${bill.doubt}`)] : []),
      facts({
        'Owed to you': owed.length > 0 ? formatTotal(owed) : null,
        'It also pays': view.alsoOnCard.join(', '),
        'Costs a year': yearly && formatMoney(yearly),
        'Last day to act': actBy && actBy >= today ? formatDate(actBy) : null,
        Owner: deputy ? [`${owner.name}, who is away. `, { mention: deputy }, ' stands in.'] : [{ mention: owner }],
      }),
      text({ strong: `Recommended: ${capitalised(choice)}.` }, ` ${reason}`),
      ...controls(view, readerId, choice),
      // The bill's own last mail would pass for the stranger's.
      ...(view.findings.some(({ kind }) => kind === 'new_sender') ? [] : [note(sourceText(bill))]),
    ],
  };
}
