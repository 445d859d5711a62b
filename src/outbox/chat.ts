import type { Card, Person } from '../cards/card.js';

export type ChatSurface = 'slack' | 'teams';

/** The channel takes no post until a person mends it, though direct messages may still work. */
export class ChannelClosed extends Error {}

/** A place where the household talks. A method that throws is tried again later. */
export interface Chat {
  surface: ChatSurface;
  /**
   * Posts to a member's direct messages, or to the channel when `to` is null. Returns what `update` needs to find
   * the post again, or null where this surface has no way to reach them yet.
   */
  post(card: Card, to: Person | null): Promise<string | null>;
  /** A post that somebody deleted counts as updated. */
  update(reference: string, card: Card): Promise<void>;
}
