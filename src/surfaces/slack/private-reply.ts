import { button, buttons } from '../../cards/blocks.js';
import type { Card, Press } from '../../ports/card.js';
import type { Reply } from '../../commands/command.js';
import { isLoopback } from '../../platform/http/loopback.js';
import { messageFor } from './block-kit.js';
import { cardModal, formModal } from './modals.js';
import { isSlackAddress } from './slack-api.js';
import { NO_UNFURLS } from './slack-chat.js';
import type { SlackContext } from './slack-context.js';

const RESPONSE_MS = 5000;

/** Whoever asked, and as much as the request said of where. */
export interface Asker {
  userId: string;
  channelId?: string;
  /** The thread in which they asked. */
  threadTs?: string;
  responseUrl?: string;
  triggerId?: string;
}

function mayRespondAt({ settings }: SlackContext, address: string): boolean {
  const staysOnMachine = [settings.apiUrl ?? '', address].every((each) => isLoopback(URL.parse(each)?.hostname ?? ''));
  return staysOnMachine || isSlackAddress(settings, address, 'hooks.slack.com');
}

async function respond(context: SlackContext, { responseUrl }: Asker, body: object): Promise<boolean> {
  if (!responseUrl || !mayRespondAt(context, responseUrl)) return false;
  const response = await fetch(responseUrl, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
    redirect: 'error',
    signal: AbortSignal.timeout(RESPONSE_MS),
  });
  await response.body?.cancel();
  return response.ok;
}

function worked(context: SlackContext, attempt: Promise<unknown>): Promise<boolean> {
  return attempt.then(
    (result) => result !== false,
    (error: unknown) => {
      context.services.log.debug({ err: error }, 'One way to reply in Slack failed');
      return false;
    },
  );
}

export async function replyDirectly(
  context: SlackContext,
  { userId, channelId, threadTs }: Asker,
  card: Card,
): Promise<void> {
  const channel = channelId ?? (await context.chat.directChannel(userId));
  await context.client.chat.postMessage({ channel, thread_ts: threadTs, ...messageFor(card, 'reply'), ...NO_UNFURLS });
}

/** Only the asker sees it. `response_url` works even where the bot is no member; the other ways are for when it fails. */
export async function replyPrivately(
  context: SlackContext,
  asker: Asker,
  card: Card,
  replace: boolean = false,
): Promise<void> {
  const message = messageFor(card, 'reply');
  const body = { ...message, ...NO_UNFURLS, response_type: 'ephemeral', replace_original: replace };
  if (await worked(context, respond(context, asker, body))) return;
  const channel = asker.channelId ?? context.settings.channel;
  if (
    await worked(
      context,
      context.client.chat.postEphemeral({ channel, user: asker.userId, thread_ts: asker.threadTs, ...message }),
    )
  )
    return;
  await replyDirectly(context, { userId: asker.userId }, card);
}

/** Shows the reply in the modal `viewId`, or in a new one. False when Slack would not, as after three seconds. */
export async function showModal(
  context: SlackContext,
  { triggerId }: Asker,
  reply: Reply,
  viewId?: string,
): Promise<boolean> {
  const view = reply.form ? formModal(reply.form) : cardModal(reply.card);
  if (viewId) return worked(context, context.client.views.update({ view_id: viewId, view }));
  return triggerId ? worked(context, context.client.views.open({ trigger_id: triggerId, view })) : false;
}

/** Only a click or a slash command can open a modal. Failing that, the card gets a button that asks again. */
export function cardOrFormButton({ card, form }: Reply, again: Press | null): Card {
  const hasOpener = card.blocks.some(
    (block) => block.type === 'buttons' && block.buttons.some(({ opensForm }) => opensForm),
  );
  if (!form || !again || hasOpener) return card;
  const opener = button('Open the form', again.command, again.input, { style: 'primary', opensForm: true });
  return { ...card, blocks: [...card.blocks, ...buttons(opener)] };
}
