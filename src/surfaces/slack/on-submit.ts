import type { AckFn, ViewResponseAction } from '@slack/bolt';
import { z } from 'zod';
import { plainCard } from '../../cards/blocks.js';
import { answerPress } from '../../commands/from-chat.js';
import type { Reply } from '../../commands/command.js';
import { placeProblem, withAnswers, type Answers } from '../chat/form-answers.js';
import { inTime } from '../chat/in-time.js';
import { oneLine } from '../chat/literal-text.js';
import { parseJson } from '../chat/parse-json.js';
import type { AppHome } from './app-home.js';
import { cardModal, formModal } from './modals.js';
import { replyDirectly, showModal } from './private-reply.js';
import { ACK_WITHIN_MS, type SlackContext } from './slack-context.js';

const inputState = z.object({
  value: z.string().nullish(),
  selected_date: z.string().nullish(),
  selected_option: z.object({ value: z.string() }).nullish(),
  selected_options: z.array(z.unknown()).nullish(),
});

const submitPayload = z.object({
  user: z.object({ id: z.string() }),
  view: z.object({
    id: z.string().optional(),
    private_metadata: z.string().optional(),
    blocks: z
      .array(z.object({ block_id: z.string().optional(), label: z.object({ text: z.string() }).optional() }))
      .catch([]),
    state: z.object({ values: z.record(z.string(), z.record(z.string(), inputState)) }),
  }),
});

type View = z.output<typeof submitPayload>['view'];

function answersIn({ state }: View): Answers {
  const inputs = Object.values(state.values).flatMap((block) => Object.entries(block));
  return Object.fromEntries(
    inputs.map(([name, input]) => [
      name,
      input.selected_options
        ? input.selected_options.length > 0
        : (input.value ?? input.selected_date ?? input.selected_option?.value ?? ''),
    ]),
  );
}

function responseTo(view: View, { card, form, failed }: Reply): ViewResponseAction {
  const fields = Object.keys(view.state.values).map((name) => ({
    name,
    label: view.blocks.find(({ block_id }) => block_id === name)?.label?.text ?? name,
  }));
  const [first] = fields;
  if (!failed || !first) return { response_action: 'update', view: form ? formModal(form) : cardModal(card) };
  const { field, message } = placeProblem(card, fields, answersIn(view));
  return { response_action: 'errors', errors: { [field ?? first.name]: oneLine(message, 500) } };
}

/** A refusal is shown in the form, with everything still filled in. Otherwise the form turns into the reply. */
export async function onSubmit(
  context: SlackContext,
  home: AppHome,
  body: unknown,
  ack: AckFn<ViewResponseAction>,
): Promise<void> {
  const { data: payload } = submitPayload.safeParse(body);
  if (!payload) return ack();
  const { user, view } = payload;
  const press = withAnswers(parseJson(view.private_metadata), answersIn(view));
  const answered = answerPress(context.services, { surface: 'slack', id: user.id }, press);
  const early = await inTime(answered, ACK_WITHIN_MS);
  if (early) await ack(responseTo(view, early.value));
  else {
    await ack({ response_action: 'update', view: cardModal(plainCard('Working on it', 'This is not saved yet.')) });
    const reply = await answered;
    if (!(await showModal(context, { userId: user.id }, reply, view.id)))
      await replyDirectly(context, { userId: user.id }, reply.card);
  }
  await home.refresh(user.id);
}
