import { isRequest } from '../../ledger/history/findings.js';
import { hasFixedPrice } from '../../policy/bargaining.js';
import type { Choice } from '../../policy/finding.js';
import { recommend } from '../../policy/recommendation.js';
import type { Button } from '../../ports/card.js';
import { button } from '../blocks.js';
import { choiceButton, pressInput, SUGGESTING } from './choice-buttons.js';
import type { DecisionView } from './decision-view.js';

const MOST_ANSWERS = 4;

export function decides({ owner, deputy }: DecisionView, readerId: string | null): boolean {
  return readerId !== null && (readerId === owner.id || readerId === deputy?.id);
}

export function chooseDayButton({ id }: DecisionView, label: string): Button {
  return button(label, 'choose-day', { id }, { opensForm: true });
}

function present(candidates: (Button | false | null | undefined)[]): Button[] {
  return candidates.filter((one) => typeof one === 'object' && one !== null);
}

/** The few answers that a card shows, and all else that can be done with it, which More shows. */
export function answersOf(view: DecisionView, readerId: string | null): { shown: Button[]; more: Button[] } {
  const { bill, choices, suggestion, findings, revision } = view;
  const advice = recommend(bill, findings);
  const confirming =
    suggestion && decides(view, readerId) && choices.includes(suggestion.choice) ? suggestion.choice : null;
  const leading = confirming ?? (advice.isOpen ? null : advice.choice);
  const all = new Map(choices.map((choice) => [choice, choiceButton(view, choice, choice === leading)]));
  const answer = (choice: Choice | null): Button | undefined => (choice ? all.get(choice) : undefined);
  const confirm = answer(confirming);
  if (confirm && confirming) confirm.label = `Confirm ${SUGGESTING[confirming]}`;

  const step = findings.find((finding) => finding.kind === 'manual_step');
  const mails =
    view.route !== 'by_hand' && choices.some((choice) => ['cancel', 'negotiate', 'dispute'].includes(choice));
  const letter =
    step &&
    !mails &&
    button(step.reason === 'by_post' ? 'Show the letter to print' : 'Show the text to copy', 'preview', {
      bill: bill.id,
      request: step.request,
    });
  const period =
    findings.some(({ kind }) => kind === 'notice_unknown') &&
    button('Give the notice period', 'edit', { bill: bill.id, part: 'term' }, { opensForm: true });
  const notABill = bill.doubt !== null && button('Not a bill', 'not-a-bill', { bill: bill.id });
  const repeated = findings.find((finding) => finding.kind === 'duplicate_service');
  const usual = [answer('keep'), !hasFixedPrice(bill) && answer('cancel'), answer('later')];
  const wanted = [answer(leading), ...usual, notABill, period, answer('done'), answer('accept'), letter];
  const chosen = [...new Set(present(wanted))].slice(0, MOST_ANSWERS);
  const inOrder = new Set(present([confirm, period, ...all.values(), notABill, letter]));
  return {
    shown: [...inOrder].filter((one) => chosen.includes(one)),
    more: present([
      ...[...inOrder].filter((one) => !chosen.includes(one)),
      repeated && button('It replaces the other bill', 'replace', { bill: repeated.otherBillId, other: bill.id }),
      chooseDayButton(view, 'Later: choose the day'),
      findings.some((finding) => !isRequest(finding)) &&
        choices.includes('keep') &&
        button('Always…', 'always', pressInput(view)),
      mails && button('Preview the mail', 'preview', { bill: bill.id, revision }),
      button('Details', 'show', { bill: bill.id }),
    ]),
  };
}
