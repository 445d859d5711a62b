import { text as textBlock } from '../../cards/blocks.js';
import {
  answerText,
  billOfPost,
  isFirstDelivery,
  refusalReply,
  type ChatReply,
  type Mention,
} from '../../commands/from-chat.js';
import type { Place } from '../../commands/talk/converse.js';
import { readLedger, writeLedger } from '../../ledger/ledger.js';
import { keepAnswer } from '../../outbox/messages.js';
import { isLoopback } from '../../platform/http/loopback.js';
import { Refusal } from '../../values/refusal.js';
import { answerUploads, type Upload } from '../chat/uploads.js';
import { isPersonal, type Account, type Incoming } from './activity.js';
import { drawCard } from './adaptive-card.js';
import { addressOf, CHANNEL, findAddress } from './addresses.js';
import { referenceTo } from './teams-chat.js';
import { CANNOT_MESSAGE, chatUser, drawReply, replyPrivately, type TeamsContext } from './teams-context.js';

const FILE = 'application/vnd.microsoft.teams.file.download.info';
const MOST_MENTIONS = 20;
const ENTITIES: Record<string, string> = { nbsp: ' ', lt: '<', gt: '>', quot: '"', '#39': "'", amp: '&' };

/** A mention has only the `29:` id, so for a member who is known by their Entra id Teams is asked for that. */
async function mentionedId(context: TeamsContext, activity: Incoming, account: Account): Promise<string> {
  const whole = account.aadObjectId
    ? account
    : await context.connector.memberOf(addressOf(activity), account.id).catch(() => account);
  return (await chatUser(context, { id: account.id, aadObjectId: whole.aadObjectId })).id;
}

/** What somebody typed, without the bot's name. Any other mention leaves an id. */
async function typedText(context: TeamsContext, activity: Incoming): Promise<{ text: string; mentions: Mention[] }> {
  let text = activity.text ?? '';
  const mentions: Mention[] = [];
  for (const { type, text: tag, mentioned } of activity.entities.slice(0, MOST_MENTIONS)) {
    if (type !== 'mention' || !tag || !mentioned) continue;
    const id = mentioned.id === activity.recipient?.id ? '' : await mentionedId(context, activity, mentioned);
    if (id) mentions.push({ id, name: mentioned.name ?? null });
    text = text.replace(tag, () => id);
  }
  // A reply outside a channel starts with a quote of what it answers.
  const plain = text
    .replace(/<blockquote[^]*<\/blockquote>|<quoted [^<>]*>/, '')
    .replace(/^\s*<at>[^<]*<\/at>/, '')
    .replace(/<\/?(p|div|span|br)( [^<>]*)?\/?>/g, ' ');
  return { text: plain.replace(/&(nbsp|lt|gt|quot|#39|amp);/g, (_, name: string) => ENTITIES[name] ?? ''), mentions };
}

/** The link carries its own permission, so the bot's token is not sent. */
function uploadOf({ serviceUrl }: Incoming, name: string, downloadUrl: string): Upload {
  return {
    name,
    fetch(signal) {
      const url = URL.parse(downloadUrl);
      const atMicrosoft = url?.protocol === 'https:' && url.hostname.endsWith('.sharepoint.com');
      const emulated = url && isLoopback(url.hostname) && isLoopback(new URL(serviceUrl).hostname);
      if (!atMicrosoft && !emulated)
        throw new Refusal('That file is not kept by Teams. Upload the file itself, and not a link to it.');
      return fetch(downloadUrl, { redirect: 'manual', signal });
    },
  };
}

function mentionsBot({ entities, recipient, text = '' }: Incoming): boolean {
  const mentions = entities.filter(({ type }) => type === 'mention');
  // An emulator may send the tag alone.
  return mentions.length > 0
    ? mentions.some(({ mentioned }) => mentioned?.id === recipient?.id)
    : /^\s*<at>/.test(text);
}

/** An app with the permission for it is sent every message of a channel. */
function isAddressed(activity: Incoming): boolean {
  const isCommand = activity.recipient?.isTargeted === true || /^\s*(?:<p>)?\/?renewals\b/i.test(activity.text ?? '');
  return isPersonal(activity) || mentionsBot(activity) || isCommand;
}

async function placeOf({ services }: TeamsContext, activity: Incoming): Promise<Place> {
  const [conversationId, threadId] = activity.conversation.id.split(';messageid=');
  const quotedId = /<(?:blockquote [^<>]*itemid|quoted messageId)="([^"]+)"/.exec(activity.text ?? '')?.[1];
  const activityId = quotedId ?? threadId ?? activity.replyToId;
  const channel = await findAddress(await readLedger(services), CHANNEL);
  // Such an id is unique only within its conversation.
  const contains = JSON.stringify({ conversationId, activityId }).slice(1);
  return {
    isInChannel:
      !isPersonal(activity) &&
      !activity.recipient?.isTargeted &&
      mentionsBot(activity) &&
      channel?.conversationId === conversationId,
    cardBillId: activityId && (await billOfPost(services, 'teams', { contains })),
  };
}

async function answerAloud(
  { services, connector }: TeamsContext,
  activity: Incoming,
  { card }: ChatReply,
): Promise<void> {
  const address = addressOf(activity);
  const activityId = await connector.send(address, { title: card.title, card: drawCard(card, 'post') });
  const post = { surface: 'teams', reference: referenceTo({ ...address, activityId }) } as const;
  await writeLedger(services, (writing) => keepAnswer(writing, post, card));
}

async function answer(context: TeamsContext, activity: Incoming): Promise<ChatReply> {
  const user = await chatUser(context, activity.from);
  const { text, mentions } = await typedText(context, activity);
  const uploads = activity.attachments
    .filter(({ contentType }) => contentType === FILE)
    .map(({ name = 'The file', content }) => uploadOf(activity, name, content?.downloadUrl ?? ''));
  if (uploads.length === 0) return answerText(context.services, user, text, mentions, await placeOf(context, activity));
  if (isPersonal(activity)) return answerUploads(context.services, user, uploads, text);
  return refusalReply('Send me files in this chat. Where you sent that one, others can open it.');
}

/** A message to the bot is a command, a question, or files to import. */
export async function onMessage(context: TeamsContext, activity: Incoming): Promise<void> {
  const { id, conversation, from } = activity;
  if (!isAddressed(activity)) return;
  if (id && !(await isFirstDelivery(context.services, `teams:${conversation.id}:${id}`))) return;
  const reply = await answer(context, activity);
  if (reply.isForAll) return answerAloud(context, activity, reply);
  const message = drawReply(reply, 'reply');
  if (isPersonal(activity)) {
    await replyPrivately(context, activity, message);
    return;
  }
  const delivered = await replyPrivately(context, activity, message).catch((error: unknown) => {
    context.services.log.warn({ err: error }, 'A private reply in Teams failed');
    return false;
  });
  if (delivered) return;
  const asker = { id: from.id, name: from.name ?? 'Hello', slackId: null, teamsId: from.id };
  const title = 'Ask me in a chat';
  const card = drawCard({ title, blocks: [textBlock({ mention: asker }, `, ${CANNOT_MESSAGE}`)] }, 'post');
  await context.connector.send(addressOf(activity), { title, card });
}
