import { z } from 'zod';
import { billOfPost, isFirstDelivery } from '../../commands/from-chat.js';
import { writeLedger } from '../../ledger/ledger.js';
import { keepAnswer } from '../../outbox/messages.js';
import { typedCommandPress } from '../chat/typed-command-button.js';
import { answerUploads, type Upload } from '../chat/uploads.js';
import { messageFor } from './block-kit.js';
import { downloadFile } from './download-file.js';
import { typedText } from './mrkdwn.js';
import { answerMarkup } from './on-command.js';
import { cardOrFormButton, replyDirectly, replyPrivately } from './private-reply.js';
import type { SlackSettings } from './slack-api.js';
import { NO_UNFURLS, referenceTo } from './slack-chat.js';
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
  authorizations: z.array(z.object({ user_id: z.string() })).catch([]),
  event: z.object({
    subtype: z.enum(['file_share', 'thread_broadcast']).optional(),
    bot_id: z.null().optional(),
    user: z.string(),
    channel: z.string(),
    channel_type: z.string().optional(),
    ts: z.string().optional(),
    thread_ts: z.string().optional(),
    text: z.string().catch(''),
    files: z.array(sharedFile).catch([]),
  }),
});

function uploadOf(settings: SlackSettings, file: z.output<typeof sharedFile>): Upload {
  const address = file.url_private_download ?? file.url_private ?? '';
  return { name: file.name, size: file.size, fetch: (signal) => downloadFile(settings, address, signal) };
}

/** Where Slack does not say who the bot is, it is the first who is mentioned. */
function withoutBot(
  { authorizations: [bot], event: { text } }: z.output<typeof messagePayload>,
  isMention: boolean,
): string {
  const botId = bot?.user_id ?? (isMention ? typedText(text).mentions[0]?.id : undefined);
  return text.replace(/<@([^<>|]+)(?:\|[^<>]*)?>[,:]?/g, (whole, id: string) => (id === botId ? '' : whole)).trim();
}

async function cardBillIn(
  { services }: SlackContext,
  channel: string,
  threadTs: string | undefined,
): Promise<string | undefined> {
  return threadTs && billOfPost(services, 'slack', { equals: referenceTo(channel, threadTs) });
}

/** In the household's channel a question about shared bills is answered in its thread. All else is for the asker's eyes. */
export async function onMention(context: SlackContext, body: unknown): Promise<void> {
  const { services, settings, client } = context;
  const { data } = messagePayload.safeParse(body);
  // A direct message comes as a message too.
  if (!data || data.event.channel.startsWith('D')) return;
  const { user, channel, ts, thread_ts: threadTs } = data.event;
  // An edit comes as a new event, and must not run a command again.
  if (!(await isFirstDelivery(services, `slack:${channel}:${ts ?? data.event_id}`))) return;
  const markup = withoutBot(data, true);
  const place = { isInChannel: channel === settings.channel, cardBillId: await cardBillIn(context, channel, threadTs) };
  const reply = await answerMarkup(context, user, markup, place);
  if (!reply.isForAll) {
    const card = cardOrFormButton(reply, typedCommandPress(typedText(markup).text));
    return replyPrivately(context, { userId: user, channelId: channel, threadTs }, card);
  }
  const posted = await client.chat.postMessage({
    channel,
    thread_ts: threadTs ?? ts,
    ...messageFor(reply.card, 'post'),
    ...NO_UNFURLS,
  });
  const post = { surface: 'slack', reference: referenceTo(channel, posted.ts ?? '') } as const;
  await writeLedger(services, (writing) => keepAnswer(writing, post, reply.card));
}

/** A direct message to the bot is a command, a question, or files to import. */
export async function onMessage(context: SlackContext, body: unknown): Promise<void> {
  const { data } = messagePayload.safeParse(body);
  if (!data) return;
  const { user, channel, channel_type: channelType, ts, thread_ts: threadTs, files } = data.event;
  const text = withoutBot(data, false);
  if (channelType ? channelType !== 'im' : !channel.startsWith('D')) return;
  const key = data.event_id ?? (ts && `${channel}:${ts}`);
  if (key && !(await isFirstDelivery(context.services, `slack:${key}`))) return;

  const typed = typedText(text).text;
  const uploads = files.map((file) => uploadOf(context.settings, file));
  const reply = await (uploads.length > 0
    ? answerUploads(context.services, { surface: 'slack', id: user }, uploads, typed)
    : answerMarkup(context, user, text, { cardBillId: await cardBillIn(context, channel, threadTs) }));
  await replyDirectly(
    context,
    { userId: user, channelId: channel, threadTs },
    cardOrFormButton(reply, typedCommandPress(typed)),
  );
}
