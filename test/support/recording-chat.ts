import type { Button, Card } from '../../src/ports/card.js';
import type { Chat, ChatSurface } from '../../src/ports/chat.js';
import { renderCard } from '../../src/surfaces/cli/render-card.js';

export interface Post {
  /** A member's name, or `channel`. */
  to: string;
  card: Card;
}

export function buttonsOf(card: Card): Button[] {
  return card.blocks.flatMap((block) => {
    if (block.type === 'buttons') return block.buttons;
    return block.type === 'table' ? block.rows.flatMap(({ button }) => button ?? []) : [];
  });
}

export function textOf(card: Card): string {
  return [renderCard(card), ...buttonsOf(card).map(({ label }) => `[${label}]`)].join('\n');
}

/** A chat that keeps what it is given, for tests of everything behind the surfaces. */
export function recordingChat(surface: ChatSurface = 'slack') {
  const state = { posts: [] as Post[], down: false, unreachable: new Set<string>() };
  const chat: Chat = {
    surface,
    async post(card, to) {
      if (state.down) throw new Error('The chat is down.');
      if (to && state.unreachable.has(to.name)) return null;
      return String(state.posts.push({ to: to?.name ?? 'channel', card }) - 1);
    },
    async update(reference, card) {
      if (state.down) throw new Error('The chat is down.');
      state.posts[Number(reference)]!.card = card;
    },
  };
  return Object.assign(state, { chat });
}
