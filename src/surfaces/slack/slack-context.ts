import type { Services } from '../../ledger/services.js';
import type { SlackClient, SlackSettings } from './slack-api.js';
import type { SlackChat } from './slack-chat.js';

/** What answering a request from Slack takes. */
export interface SlackContext {
  services: Services;
  settings: SlackSettings;
  client: SlackClient;
  chat: SlackChat;
}

/** Slack waits three seconds for an acknowledgement, and the way there and back takes some of them. */
export const ACK_WITHIN_MS = 2000;
