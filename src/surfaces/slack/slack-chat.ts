import { webApi } from '@slack/bolt';
import { z } from 'zod';
import type { Card, Person } from '../../ports/card.js';
import { ChannelClosed, type Chat } from '../../ports/chat.js';
import { messageOf } from '../../values/refusal.js';
import { RateLimited } from '../chat/rate-limited.js';
import type { SettingsWatch } from '../chat/settings-watch.js';
import { messageFor } from './block-kit.js';
import { botTokenMend, channelMend, TOKEN_ERRORS } from './mends.js';
import { errorName, type SlackClient } from './slack-api.js';

const UNREACHABLE = new Set([
  'user_not_found',
  'user_disabled',
  'user_not_visible',
  'cannot_dm_bot',
  'messages_tab_disabled',
]);
const GONE = new Set([
  'message_not_found',
  'channel_not_found',
  'is_archived',
  'cant_update_message',
  'edit_window_closed',
]);

const CARD_EVENT = 'renewals_card';
const CLOCK_SKEW_MS = 600_000;
const cardMetadata = z.object({ event_type: z.literal(CARD_EVENT), event_payload: z.object({ id: z.string() }) });

export const NO_UNFURLS = { unfurl_links: false, unfurl_media: false } as const;

export function referenceTo(channelId: string, ts: string): string {
  return `${channelId} ${ts}`;
}

/** Posts and updates the outbox's cards. */
export class SlackChat implements Chat {
  readonly surface = 'slack';
  /** Why the last post or update failed, if no setting is to blame. */
  problem: string | null = null;
  private readonly directChannels = new Map<string, string>();

  constructor(
    private readonly client: SlackClient,
    private readonly channel: string,
    private readonly settings: Pick<SettingsWatch, 'problem'>,
  ) {}

  async directChannel(userId: string): Promise<string> {
    const id = this.directChannels.get(userId) ?? (await this.client.conversations.open({ users: userId })).channel?.id;
    if (!id) throw new Error('Slack opened no direct message.');
    this.directChannels.set(userId, id);
    return id;
  }

  async post(card: Card, to: Person | null, messageId: string): Promise<string | null> {
    if (to && !to.slackId) return null;
    try {
      const channel = to?.slackId ? await this.directChannel(to.slackId) : this.channel;
      const metadata = { event_type: CARD_EVENT, event_payload: { id: messageId } };
      const posted = await this.client.chat.postMessage({
        channel,
        metadata,
        ...messageFor(card, 'post'),
        ...NO_UNFURLS,
      });
      if (!posted.ts) throw new Error('Its answer named no message.');
      this.problem = null;
      if (!to) this.settings.problem = null;
      return referenceTo(posted.channel ?? channel, posted.ts);
    } catch (error) {
      if (to && UNREACHABLE.has(errorName(error) ?? '')) return null;
      if (to?.slackId) this.directChannels.delete(to.slackId);
      throw this.explained(error, to === null);
    }
  }

  /** An app that may not read the history, as one installed with fewer scopes, finds nothing. */
  async findPost(messageId: string, to: Person | null, since: Date): Promise<string | null> {
    if (to && !to.slackId) return null;
    try {
      const channel = to?.slackId ? await this.directChannel(to.slackId) : this.channel;
      let cursor: string | undefined;
      do {
        const page = await this.client.conversations.history({
          channel,
          cursor,
          include_all_metadata: true,
          limit: 200,
        });
        const { messages = [] } = page;
        const found = messages.find(
          ({ metadata }) => cardMetadata.safeParse(metadata).data?.event_payload.id === messageId,
        );
        if (found?.ts) return referenceTo(channel, found.ts);
        const reachesBack = Number(messages.at(-1)?.ts ?? 0) * 1000 < since.getTime() - CLOCK_SKEW_MS;
        cursor = reachesBack ? undefined : page.response_metadata?.next_cursor;
      } while (cursor);
      return null;
    } catch (error) {
      const name = errorName(error);
      if (name && !TOKEN_ERRORS.has(name)) return null;
      throw this.explained(error, false);
    }
  }

  async update(reference: string, card: Card): Promise<void> {
    const [channel = '', ts = ''] = reference.split(' ');
    try {
      await this.client.chat.update({ channel, ts, parse: 'none', ...messageFor(card, 'post') });
      this.problem = null;
    } catch (error) {
      if (!GONE.has(errorName(error) ?? '')) throw this.explained(error, true);
    }
  }

  private explained(error: unknown, inChannel: boolean): Error {
    if (error instanceof webApi.WebAPIRateLimitedError) return new RateLimited('Slack', error.retryAfter * 1000);
    const name = errorName(error);
    const mend = name && TOKEN_ERRORS.has(name) ? botTokenMend(name) : inChannel && channelMend(name, this.channel);
    const problem = mend || `Slack did not take a card: ${messageOf(error)}`;
    (mend ? this.settings : this).problem = problem;
    return new (mend && !TOKEN_ERRORS.has(name ?? '') ? ChannelClosed : Error)(problem, { cause: error });
  }
}
