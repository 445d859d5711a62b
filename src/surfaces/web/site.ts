import { randomBytes } from 'node:crypto';
import type { Context } from 'hono';
import { LRUCache } from 'lru-cache';
import type { Card, Form } from '../../ports/card.js';
import type { Call } from '../../commands/command.js';
import type { Ledger } from '../../ledger/ledger.js';
import type { Services } from '../../ledger/services.js';
import type { HttpEnv } from '../../platform/http/routes.js';
import { newId } from '../../platform/ids.js';
import type { ChatConnection } from '../chat-surface.js';
import type { Upload } from './upload/upload.js';

/** A command's reply, held across the redirect that follows a form so that reloading a page never runs it again. */
interface KeptReply {
  card: Card;
  form?: Form;
  /** The page on which the button was pressed. */
  from: string;
}

/** What the page remembers between requests. Nothing in it is a loss when the service restarts. */
export interface Site {
  services: Services;
  chats: readonly ChatConnection[];
  /** The name of the session's cookie, which a browser sends to every port of the host. */
  cookie: string;
  /** The form token of the welcome, which has no session to make one from. */
  welcomeToken: string;
  replies: LRUCache<string, KeptReply>;
  /** Each member's latest. */
  uploads: Map<string, Upload>;
}

/** A request by a member. It is also the `Call` that commands take. */
export interface Visit extends Call {
  site: Site;
  url: URL;
  ledger: Ledger;
  sessionId: string;
  /** Every form must send it back. No other site can read it. */
  formToken: string;
}

/** `visit` is set behind `signedIn`. */
export interface PageEnv extends HttpEnv {
  Variables: { site: Site; visit: Visit };
}

export type PageContext = Context<PageEnv>;

export function newSite(services: Services, chats: readonly ChatConnection[], cookie: string): Site {
  return {
    services,
    chats,
    cookie,
    welcomeToken: randomBytes(32).toString('hex'),
    replies: new LRUCache({ max: 200, ttl: 30 * 60_000 }),
    uploads: new Map(),
  };
}

export function keepReply({ site, member }: Visit, reply: KeptReply): string {
  const id = newId();
  site.replies.set(`${member.id} ${id}`, reply);
  return id;
}

export function keptReply({ site, member }: Visit, id: string): KeptReply | undefined {
  return site.replies.get(`${member.id} ${id}`);
}
