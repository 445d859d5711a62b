import { z } from 'zod';
import { isFirstDelivery } from '../../commands/from-chat.js';
import { typedCommandPress } from '../chat/typed-command-button.js';
import { answerUploads, type Upload } from '../chat/uploads.js';
import { downloadFile } from './download-file.js';
import { typedText } from './mrkdwn.js';
import { answerMarkup } from './on-command.js';
import { cardOrFormButton, replyDirectly } from './private-reply.js';
import type { SlackSettings } from './slack-api.js';
import type { SlackContext } from './slack-context.js';

const sharedFile = z.object({
  name: z.string().catch('The file'),
  size: z.number().optional(),
  url_private_download: z.string().optional(),
  url_private: z.string().optional(),
});

/** A person's new message. Edits, deletions and what bots say, this one included, do not match. */
const messagePayload = z.object({
  event_id: z.string().optional(),
  event: z.object({
    subtype: z.literal('file_share').optional(),
    bot_id: z.null().optional(),
    user: z.string(),
    channel: z.string(),
    channel_type: z.string().optional(),
    ts: z.string().optional(),
    text: z.string().catch(''),
    files: z.array(sharedFile).catch([]),
  }),
});

function uploadOf(settings: SlackSettings, file: z.output<typeof sharedFile>): Upload {
  const address = file.url_private_download ?? file.url_private ?? '';
  return { name: file.name, size: file.size, fetch: (signal) => downloadFile(settings, address, signal) };
}

/** A direct message to the bot is a command, or files to import. */
export async function onMessage(context: SlackContext, body: unknown): Promise<void> {
  const { data } = messagePayload.safeParse(body);
  if (!data) return;
  const { user, channel, channel_type: channelType, ts, text, files } = data.event;
  if (channelType ? channelType !== 'im' : !channel.startsWith('D')) return;
  const key = data.event_id ?? (ts && `${channel}:${ts}`);
  if (key && !(await isFirstDelivery(context.services, `slack:${key}`))) return;

  const typed = typedText(text).text;
  const uploads = files.map((file) => uploadOf(context.settings, file));
  const reply = await (uploads.length > 0
    ? answerUploads(context.services, { surface: 'slack', id: user }, uploads, typed)
    : answerMarkup(context, user, text));
  await replyDirectly(context, { userId: user, channelId: channel }, cardOrFormButton(reply, typedCommandPress(typed)));
}
