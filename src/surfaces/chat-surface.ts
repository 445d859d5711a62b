import type { Chat } from '../ports/chat.js';
import type { Routes } from '../platform/http/routes.js';

/** Slack or Teams. Opening one makes no network call, so `tick` can post through it without listening. */
export interface ChatConnection {
  chat: Chat;
  routes: Routes[];
  /** Starts to listen. A wrong setting or an outage becomes its `problem`, and is tried again in the background. */
  start(): Promise<void>;
  /** Finishes the requests in hand. */
  stop(): Promise<void>;
  /** What is wrong with the connection just now. */
  problem(): string | null;
}
