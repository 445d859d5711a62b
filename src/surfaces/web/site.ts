import { randomBytes } from 'node:crypto';
import type { Services } from '../../ledger/services.js';
import type { ChatConnection } from '../chat-surface.js';
import { ReplyShelf } from './reply-shelf.js';
import type { Upload } from './upload/upload.js';

/** What the page remembers between requests. Nothing in it is a loss when the service restarts. */
export interface Site {
  services: Services;
  chats: readonly ChatConnection[];
  /** The name of the session's cookie, which a browser sends to every port of the host. */
  cookie: string;
  /** The form token of the welcome, which has no session to make one from. */
  welcomeToken: string;
  replies: ReplyShelf;
  /** Each member's latest. */
  uploads: Map<string, Upload>;
}

export function newSite(services: Services, chats: readonly ChatConnection[], cookie: string): Site {
  const welcomeToken = randomBytes(32).toString('hex');
  return { services, chats, cookie, welcomeToken, replies: new ReplyShelf(services.clock), uploads: new Map() };
}
