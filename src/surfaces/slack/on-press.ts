import { z } from 'zod';
import { pressSchema } from '../../cards/card-schemas.js';
import type { ChatUser } from '../../commands/from-chat.js';
import type { Reply } from '../../commands/command.js';
import { inTime } from '../chat/in-time.js';
import { parseJson } from '../chat/parse-json.js';
import { storeSlowPress } from '../chat/slow-presses.js';
import { adoptStrayCard } from '../chat/stray-cards.js';
import { answerButton } from '../chat/typed-command-button.js';
import type { AppHome } from './app-home.js';
import type { Place } from './block-kit.js';
import { cardOrFormButton, replyDirectly, replyPrivately, showModal, type Asker } from './private-reply.js';
import { referenceTo } from './slack-chat.js';
import { ACK_WITHIN_MS, type SlackContext } from './slack-context.js';

const maybeText = z.string().optional().catch(undefined);

/** Who pressed what is all that a press needs. The rest only says where to answer. */
const pressPayload = z.object({
  user: z.object({ id: z.string() }),
  actions: z.array(z.object({ action_id: maybeText, value: maybeText })),
  channel: z.object({ id: z.string() }).optional().catch(undefined),
  container: z
    .object({ channel_id: maybeText, message_ts: maybeText, is_ephemeral: z.boolean().optional() })
    .optional()
    .catch(undefined),
  view: z.object({ id: maybeText, type: maybeText }).optional().catch(undefined),
  response_url: maybeText,
  trigger_id: maybeText,
});

type PressPayload = z.output<typeof pressPayload>;

function placeOf({ actions, view, container }: PressPayload, channelId: string | undefined): Place {
  if (view) return view.type === 'modal' ? 'modal' : 'home';
  const drawnAs = actions[0]?.action_id?.split(':')[0];
  if (drawnAs === 'home') return 'home';
  // A private reply replaces what was pressed, so Slack's word that a message is shared outweighs the button's.
  const isShared = container !== undefined && !container.is_ephemeral && !channelId?.startsWith('D');
  return container?.is_ephemeral || (drawnAs === 'reply' && !isShared) ? 'reply' : 'post';
}

/** True where the pressed post was not known to the outbox. */
async function takeInIfStray(
  { services }: SlackContext,
  { container }: PressPayload,
  { userId, channelId }: Asker,
  value: unknown,
): Promise<boolean> {
  if (!container?.message_ts || !channelId) return false;
  const reference = referenceTo(channelId, container.message_ts);
  if ((await services.database.read.messageCopy.count({ where: { surface: 'slack', reference } })) > 0) return false;
  await adoptStrayCard(services, { surface: 'slack', id: userId }, value, {
    reference,
    isDirect: channelId.startsWith('D'),
  });
  return true;
}

async function show(
  context: SlackContext,
  payload: PressPayload,
  asker: Asker,
  reply: Reply,
  value: unknown,
): Promise<void> {
  const place = placeOf(payload, asker.channelId);
  const wasStray = place === 'post' && (await takeInIfStray(context, payload, asker, value));
  if (reply.shownOnCard && (place === 'home' || (place === 'post' && !wasStray))) return;
  const inView = place === 'home' || place === 'modal';
  const viewId = place === 'modal' ? payload.view?.id : undefined;
  if ((reply.form || inView) && (await showModal(context, asker, reply, viewId))) return;
  const card = cardOrFormButton(reply, pressSchema.safeParse(value).data ?? null);
  if (inView) await replyDirectly(context, { userId: asker.userId }, card);
  else await replyPrivately(context, asker, card, place === 'reply' && !reply.failed);
}

export async function onPress(
  context: SlackContext,
  home: AppHome,
  body: unknown,
  ack: () => Promise<void>,
): Promise<void> {
  const { data: payload } = pressPayload.safeParse(body);
  if (!payload) return ack();
  const user: ChatUser = { surface: 'slack', id: payload.user.id };
  const value = parseJson(payload.actions[0]?.value);
  let answered = answerButton(context.services, user, value);
  if (!(await inTime(answered, ACK_WITHIN_MS)))
    ({ answered } = await storeSlowPress(context.services, user, value, answered));
  // The press has its effect even if the connection has gone, so its reply is still owed.
  await ack().catch((error: unknown) => context.services.log.warn({ err: error }, 'A press could not be acknowledged'));

  const asker: Asker = {
    userId: user.id,
    channelId: payload.channel?.id ?? payload.container?.channel_id,
    responseUrl: payload.response_url,
    triggerId: payload.trigger_id,
  };
  const reply = await answered;
  const fromHome = placeOf(payload, asker.channelId) === 'home';
  await Promise.all([
    show(context, payload, asker, reply, value),
    fromHome ? home.open(user.id) : home.refresh(user.id),
  ]);
}
