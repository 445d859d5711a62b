import type { Card, Form } from '../../ports/card.js';
import type { Clock } from '../../platform/clock.js';
import { newId } from '../../platform/ids.js';

const MOST_REPLIES = 200;
const LIFE_MS = 30 * 60_000;

export interface ShelvedReply {
  card: Card;
  form?: Form;
  /** The page on which the button was pressed. */
  from: string;
}

/** Holds a command's reply across the redirect that follows a form, so that reloading a page never runs it again. */
export class ReplyShelf {
  readonly #clock: Clock;
  readonly #replies = new Map<string, { reply: ShelvedReply; memberId: string; until: number }>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  put(memberId: string, reply: ShelvedReply): string {
    const id = newId();
    this.#replies.set(id, { reply, memberId, until: this.#clock().getTime() + LIFE_MS });
    if (this.#replies.size > MOST_REPLIES) this.#replies.delete(this.#replies.keys().next().value ?? id);
    return id;
  }

  find(memberId: string, id: string): ShelvedReply | null {
    const kept = this.#replies.get(id);
    return kept?.memberId === memberId && kept.until > this.#clock().getTime() ? kept.reply : null;
  }
}
