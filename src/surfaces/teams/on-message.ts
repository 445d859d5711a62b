import { text as textBlock } from '../../cards/blocks.js';
import { answerText, isFirstDelivery, refusalReply, type Mention } from '../../commands/from-chat.js';
import type { Reply } from '../../commands/command.js';
import { isLoopback } from '../../platform/http/loopback.js';
import { Refusal } from '../../values/refusal.js';
import { answerUploads, type Upload } from '../chat/uploads.js';
import { isPersonal, type Account, type Incoming } from './activity.js';
import { drawCard } from './adaptive-card.js';
import { addressOf } from './addresses.js';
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
  const plain = text.replace(/^\s*<at>[^<]*<\/at>/, '').replace(/<\/?(p|div|span|br)( [^<>]*)?\/?>/g, ' ');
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

async function answer(context: TeamsContext, activity: Incoming): Promise<Reply> {
  const user = await chatUser(context, activity.from);
  const { text, mentions } = await typedText(context, activity);
  const uploads = activity.attachments
    .filter(({ contentType }) => contentType === FILE)
    .map(({ name = 'The file', content }) => uploadOf(activity, name, content?.downloadUrl ?? ''));
  if (uploads.length === 0) return answerText(context.services, user, text, mentions);
  if (isPersonal(activity)) return answerUploads(context.services, user, uploads, text);
  return refusalReply('Send me files in this chat. Where you sent that one, others can open it.');
}

/** A message to the bot is a command, or files to import. */
export async function onMessage(context: TeamsContext, activity: Incoming): Promise<void> {
  const { id, conversation, from } = activity;
  if (id && !(await isFirstDelivery(context.services, `teams:${conversation.id}:${id}`))) return;
  const message = drawReply(await answer(context, activity), 'reply');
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
