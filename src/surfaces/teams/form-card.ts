import type { Card, Field, Form } from '../../ports/card.js';
import { placeProblem, type Answers } from '../chat/form-answers.js';
import { clip, oneLine } from '../chat/literal-text.js';
import { actionOf, adaptiveCard, titleElements, type AdaptiveCard, type Place } from './adaptive-card.js';
import { lineElements, withoutMarkdown, type Element } from './teams-text.js';

const LONGEST_VALUE = 10_000;
const MOST_OPTIONS = 100;

function inputOf({ name: id, label, type, value, hint, required, options = [] }: Field): Element {
  const title = withoutMarkdown(oneLine(label, 200));
  if (type === 'checkbox') {
    // A toggle has no other place for a hint.
    const words = hint ? `${title}. ${withoutMarkdown(oneLine(hint, 400))}` : title;
    return { type: 'Input.Toggle', id, title: words, value: String(value === 'true'), wrap: true };
  }
  const common = {
    id,
    label: title,
    ...(value && { value: clip(value, LONGEST_VALUE) }),
    ...(required && { isRequired: true, errorMessage: 'This is needed.' }),
  };
  if (type === 'date') return { type: 'Input.Date', ...common };
  if (type === 'select') {
    const choices = options.map((option) => ({ title: oneLine(option.label, 75), value: option.value }));
    return { type: 'Input.ChoiceSet', ...common, choices };
  }
  return { type: 'Input.Text', ...common, isMultiline: type === 'long_text', ...(hint && { placeholder: hint }) };
}

export function drawForm(form: Form, place: Place, problem: string | null = null): AdaptiveCard {
  const fields = form.fields.map((field) => ({ ...field, options: field.options?.slice(0, MOST_OPTIONS) }));
  const intro = form.intro?.map((span) => (typeof span === 'string' ? clip(span, 2000) : span));
  const carried = { ...form, intro, fields: fields.map(({ value: _value, ...field }) => field) };
  const refusal = problem && {
    type: 'Container',
    style: 'attention',
    items: lineElements([clip(problem, 500)], [], { color: 'Attention' }),
  };
  return adaptiveCard(
    [
      ...titleElements(form.title),
      ...lineElements(intro ?? [], []),
      ...fields.map(inputOf),
      // Beside the button, which is where the eye is.
      ...(refusal ? [refusal] : []),
      { type: 'ActionSet', actions: [actionOf(form.submitLabel, place, { form: carried })] },
    ],
    [],
  );
}

export function answersTo({ fields }: Form, data: Record<string, unknown>): Answers {
  return Object.fromEntries(
    fields.map(({ name, type }) => {
      const answer = data[name];
      if (type === 'checkbox') return [name, answer === 'true' || answer === true];
      return [name, typeof answer === 'string' ? answer : ''];
    }),
  );
}

/** The form as it was filled in, with why it was refused. */
export function drawRefusedForm(form: Form, place: Place, answers: Answers, refusal: Card): AdaptiveCard {
  const fields = form.fields.map((field) => ({ ...field, value: String(answers[field.name] ?? '') }));
  return drawForm({ ...form, fields }, place, placeProblem(refusal, fields, answers).message);
}
