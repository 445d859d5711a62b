import type { AckFn, RespondArguments, SlashCommand } from '@slack/bolt';
import type { Card } from '../../ports/card.js';
import { answerText, type ChatReply } from '../../commands/from-chat.js';
import type { Place } from '../../commands/talk/converse.js';
import { inTime } from '../chat/in-time.js';
import { typedCommandPress } from '../chat/typed-command-button.js';
import { messageFor } from './block-kit.js';
import { typedText } from './mrkdwn.js';
import { cardOrFormButton, replyPrivately, showModal, type Asker } from './private-reply.js';
import { ACK_WITHIN_MS, type SlackContext } from './slack-context.js';

async function nameOf({ client }: SlackContext, id: string): Promise<string | null> {
  const { user } = await client.users.info({ user: id }).catch(() => ({ user: undefined }));
  return user?.profile?.display_name || user?.real_name || user?.name || null;
}

export async function answerMarkup(
  context: SlackContext,
  userId: string,
  markup: string,
  place?: Place,
): Promise<ChatReply> {
  const { text, mentions } = typedText(markup);
  // Only somebody who is being added needs a name, and Slack may send a mention without one.
  const [first] = mentions;
  if (first && !first.name && /\bmember add\b/i.test(text)) first.name = await nameOf(context, first.id);
  return answerText(context.services, { surface: 'slack', id: userId }, text, mentions, place);
}

/** The reply rides on the acknowledgement when it is ready in time, and follows it otherwise. */
export async function onCommand(
  context: SlackContext,
  command: SlashCommand,
  ack: AckFn<RespondArguments>,
): Promise<void> {
  const { user_id: userId, channel_id: channelId, response_url: responseUrl, trigger_id: triggerId } = command;
  const text = command.text || '';
  const asker: Asker = { userId, channelId, responseUrl, triggerId };
  const answered = answerMarkup(context, userId, text).then(async (reply): Promise<Card | null> =>
    reply.form && (await showModal(context, asker, reply))
      ? null
      : cardOrFormButton(reply, typedCommandPress(typedText(text).text)),
  );
  const early = await inTime(answered, ACK_WITHIN_MS);
  await ack(early?.value ? { response_type: 'ephemeral', ...messageFor(early.value, 'reply') } : undefined);
  const late = early ? null : await answered;
  if (late) await replyPrivately(context, asker, late);
}
