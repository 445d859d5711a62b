import { randomBytes } from 'node:crypto';
import type { Context } from 'hono';
import { LRUCache } from 'lru-cache';
import type { Card, Form } from '../../ports/card.js';
import type { Call } from '../../commands/command.js';
import type { Ledger } from '../../ledger/ledger.js';
import type { Services } from '../../ledger/services.js';
import type { HttpEnv } from '../../platform/http/routes.js';
import { newId } from '../../platform/ids.js';
import type { SetupPart } from '../../platform/setup/part.js';
import type { ChatConnection } from '../chat-surface.js';
import type { PageDialogue } from './setup/page-dialogue.js';
import type { Upload } from './upload/upload.js';

/** A command's reply, held across the redirect that follows a form so that reloading a page never runs it again. */
interface KeptReply {
  card: Card;
  form?: Form;
  /** The page on which the button was pressed. */
  from: string;
}

/** The running service, as far as the page needs it. */
export interface PageHost {
  /** Always the present ones. */
  chats: readonly ChatConnection[];
  parts: readonly SetupPart[];
  /** Resolves once the service works by the settings that the ledger now holds. */
  followSettings(): Promise<void>;
  /** The name of the session's cookie, which a browser sends to every port of the host. */
  cookie?: string | undefined;
}

/** What the page remembers between requests. Nothing in it is a loss when the service restarts. */
export interface Site extends PageHost {
  services: Services;
  cookie: string;
  /** The form token of the welcome, which has no session to make one from. */
  welcomeToken: string;
  replies: LRUCache<string, KeptReply>;
  /** The set-ups that are under way, by session and part. */
  dialogues: LRUCache<string, PageDialogue>;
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

export function newSite(services: Services, host: PageHost): Site {
  return {
    ...host,
    services,
    cookie: host.cookie ?? 'renewals',
    welcomeToken: randomBytes(32).toString('hex'),
    replies: new LRUCache({ max: 200, ttl: 30 * 60_000 }),
    // Making a Google app can take an hour.
    dialogues: new LRUCache({ max: 50, ttl: 2 * 3_600_000, updateAgeOnGet: true, ttlAutopurge: true }),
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
