import { asMember } from '../../commands/from-chat.js';
import { cardBlocks } from './block-kit.js';
import { homeCard } from './home-card.js';
import type { SlackContext } from './slack-context.js';

/** Slack asks for a person's Home tab each time they turn to it. In between, their own presses redraw it. */
export class AppHome {
  private readonly visitors = new Set<string>();

  constructor(private readonly context: SlackContext) {}

  async open(userId: string): Promise<void> {
    this.visitors.add(userId);
    const { card } = await asMember(this.context.services, { surface: 'slack', id: userId }, async (call) => ({
      card: await homeCard(call),
      data: null,
    }));
    await this.context.client.views.publish({
      user_id: userId,
      view: { type: 'home', blocks: cardBlocks(card, 'home') },
    });
  }

  async refresh(userId: string): Promise<void> {
    if (this.visitors.has(userId)) await this.open(userId);
  }
}
