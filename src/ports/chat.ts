import type { Card, Person } from './card.js';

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
  post(card: Card, to: Person | null, messageId: string): Promise<string | null>;
  /** Looks for a post whose reply was lost, where the surface lets its history be read. */
  findPost?(messageId: string, to: Person | null, since: Date): Promise<string | null>;
  /** A post that somebody deleted counts as updated. */
  update(reference: string, card: Card): Promise<void>;
}
