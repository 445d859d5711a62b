import { webApi } from '@slack/bolt';
import type { Card, Person } from '../../cards/card.js';
import { ChannelClosed, type Chat } from '../../outbox/chat.js';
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

  async post(card: Card, to: Person | null): Promise<string | null> {
    if (to && !to.slackId) return null;
    try {
      const channel = to?.slackId ? await this.directChannel(to.slackId) : this.channel;
      const posted = await this.client.chat.postMessage({ channel, ...messageFor(card, 'post'), ...NO_UNFURLS });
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
