import { doneMeansNoNotice } from '../../policy/choices.js';
import type { Choice } from '../../policy/finding.js';
import { isOwed } from '../../policy/owed.js';
import { addDays, formatDate } from '../../values/dates.js';
import { formatMoney } from '../../values/money.js';
import { button } from '../blocks.js';
import type { Button, CommandInput } from '../../ports/card.js';
import type { DecisionView } from './decision-view.js';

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

const HOW: Record<DecisionView['route'], string> = {
  mail: ' by mail',
  draft: ': draft the mail',
  by_hand: ': show me how',
};

/** Only then does Later come back the very day after the deadline. */
function isLastDay({ actBy, returnsOn }: DecisionView): boolean {
  return actBy !== null && returnsOn === addDays(actBy, 1);
}

function labelOf(choice: Choice, view: DecisionView): string {
  const { findings, route, keptPrice, target } = view;
  const step = findings.find((facts) => facts.kind === 'manual_step');
  const offer = findings.find((facts) => facts.kind === 'counter_offer')?.offer;
  const isAboutSender = findings.some(({ kind }) => kind === 'new_sender');
  switch (choice) {
    case 'keep':
      if (step || findings.some(({ kind }) => kind === 'charge_after_cancel')) return 'Keep it after all';
      return keptPrice ? `Keep at ${formatMoney(keptPrice)}` : 'Keep it';
    case 'cancel':
      return view.bill.term.noticeBy === 'post' ? 'Cancel by post' : `Cancel${HOW[route]}`;
    case 'negotiate':
      return route === 'mail' && target ? `Negotiate: ask for ${formatMoney(target)}` : `Negotiate${HOW[route]}`;
    case 'downgrade':
      return `Downgrade${HOW[route]}`;
    case 'dispute':
      return `Dispute${HOW[route]}`;
    case 'later':
      return isLastDay(view) ? 'Later: miss the last day' : `Later: ask on ${formatDate(view.returnsOn)}`;
    case 'ignore':
      if (isAboutSender) return 'Ignore this sender';
      if (step?.request === 'dispute' || findings.some(isOwed)) return 'Ignore: write it off';
      if (step) return step.request === 'cancel' ? 'Ignore: the bill runs on' : 'Ignore: drop the matter';
      return offer === undefined ? 'Ignore this' : 'Ignore the offer';
    case 'done':
      if (step?.reason === 'by_post') return 'Done: it is posted';
      if (doneMeansNoNotice(view.bill, findings)) return 'Done: there is no notice period';
      if (step?.reason === 'not_refunded') return 'Done: it is refunded';
      return step?.request === 'cancel' ? 'Done: it is cancelled' : 'Done: I have seen to it';
    case 'accept':
      if (isAboutSender) return 'Accept: it is the vendor';
      return offer ? `Accept ${formatMoney(offer)}` : 'Accept the address and send';
    case 'counter':
      return 'Counter with my price';
  }
}

/** Every button of a card carries its revision, so that nobody decides on facts they have not seen. */
export function pressInput({ id, revision }: DecisionView): CommandInput {
  return { id, revision };
}

export function choiceButton(view: DecisionView, choice: Choice, leading: boolean): Button {
  const style = leading ? 'primary' : choice === 'cancel' ? 'danger' : undefined;
  const opensForm = choice === 'counter' || undefined;
  return button(labelOf(choice, view), 'decide', { ...pressInput(view), choice }, { style, opensForm });
}
