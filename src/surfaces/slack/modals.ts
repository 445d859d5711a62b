import type { types } from '@slack/bolt';
import type { Card, Field, Form } from '../../ports/card.js';
import { isCalendarDate } from '../../values/dates.js';
import { clip } from '../chat/literal-text.js';
import { cardBlocks, plain, textObject } from './block-kit.js';

const TITLE_TEXT = 24;
const OPTION_TEXT = 75;
const MOST_OPTIONS = 100;
const INPUT_TEXT = 3000;

function inputElement({ name, label, type, value, options = [] }: Field): types.InputBlockElement {
  switch (type) {
    case 'date':
      return { type: 'datepicker', action_id: name, ...(value && isCalendarDate(value) && { initial_date: value }) };
    case 'checkbox': {
      const option = { text: plain(label, OPTION_TEXT), value: 'true' };
      return {
        type: 'checkboxes',
        action_id: name,
        options: [option],
        ...(value === 'true' && { initial_options: [option] }),
      };
    }
    case 'select': {
      const all = options
        .slice(0, MOST_OPTIONS)
        .map((each) => ({ text: plain(each.label, OPTION_TEXT), value: each.value }));
      const chosen = all.find((option) => option.value === value);
      return { type: 'static_select', action_id: name, options: all, ...(chosen && { initial_option: chosen }) };
    }
    case 'text':
    case 'long_text':
    case 'secret':
      return {
        type: 'plain_text_input',
        action_id: name,
        multiline: type === 'long_text',
        ...(value && { initial_value: clip(value, INPUT_TEXT) }),
      };
  }
}

function inputBlock(field: Field): types.InputBlock {
  const isCheckbox = field.type === 'checkbox';
  return {
    type: 'input',
    block_id: field.name,
    // A checkbox carries its words beside the box, and Slack still wants a label above it.
    label: plain(isCheckbox ? (field.label.split(':')[0] ?? '') : field.label, 2000),
    optional: isCheckbox || !field.required,
    element: inputElement(field),
    ...(field.hint && { hint: plain(field.hint, 2000) }),
  };
}

export function formModal({ title, intro, fields, submitLabel, press }: Form): types.ModalView {
  const opening = textObject(intro ?? []);
  return {
    type: 'modal',
    callback_id: 'form',
    private_metadata: JSON.stringify(press),
    title: plain(title, TITLE_TEXT),
    submit: plain(submitLabel, TITLE_TEXT),
    close: plain('Close', TITLE_TEXT),
    blocks: [...(opening ? [{ type: 'section' as const, text: opening }] : []), ...fields.map(inputBlock)],
  };
}

export function cardModal(card: Card): types.ModalView {
  return {
    type: 'modal',
    title: plain('Renewals', TITLE_TEXT),
    close: plain('Close', TITLE_TEXT),
    blocks: cardBlocks(card, 'modal'),
  };
}
