import { FEED_PATH, LOGIN_PATH } from '../../commands/access/addresses.js';
import type { Services } from '../../ledger/services.js';
import { whyForeign } from '../../platform/http/origin-guard.js';
import type { Route } from '../../platform/http/route.js';
import type { ChatConnection } from '../chat-surface.js';
import type { Exchange } from './exchange.js';
import { MAX_FORM_BYTES, MAX_UPLOAD_BYTES, REQUESTS_PER_MINUTE } from './limits.js';
import { LOGOUT_PATH, PAGE_PATHS, RUN_PATH, UPLOAD_ANSWER_PATH, WELCOME_CURRENCY_PATH, WELCOME_PATH } from './paths.js';
import { provenCaller } from './proven-caller.js';
import { sendText } from './respond.js';
import { newSite } from './site.js';

type Handler = (exchange: Exchange) => Promise<void>;

/** Each handler is loaded on first use, so a service whose page nobody opens never holds the renderer in memory. */
export function webRoutes(services: Services, chats: readonly ChatConnection[], cookie: string = 'renewals'): Route[] {
  const site = newSite(services, chats, cookie);

  function route(path: string, requestsPerMinute: number, maxBodyBytes: number, handler: Handler): Route {
    return {
      path,
      methods: maxBodyBytes > 0 ? ['POST'] : ['GET', 'HEAD'],
      maxBodyBytes,
      requestsPerMinute,
      provenCaller: (request) => provenCaller(site, request),
      handle(request, response) {
        const foreign = whyForeign(services.config, request);
        if (foreign) return sendText(response, 403, foreign);
        return handler({ site, request, response, url: new URL(request.url ?? '/', 'http://localhost') });
      },
    };
  }
  const get = (path: string, rate: number, handler: Handler): Route => route(path, rate, 0, handler);
  const post = (path: string, rate: number, handler: Handler): Route => route(path, rate, MAX_FORM_BYTES, handler);
  const { pages, forms, uploads, signIn, feed } = REQUESTS_PER_MINUTE;

  return [
    ...PAGE_PATHS.map((path) => get(path, pages, async (it) => (await import('./show-page.js')).showPage(it, path))),
    get('/assets/*', pages, async (it) => (await import('./assets.js')).sendAsset(it)),
    get(`${FEED_PATH}*`, feed, async (it) => (await import('./calendar-feed.js')).sendFeed(it)),
    get(LOGIN_PATH, signIn, async (it) => (await import('./sign-in.js')).offerSignIn(it)),
    post(LOGIN_PATH, signIn, async (it) => (await import('./sign-in.js')).signIn(it)),
    post(LOGOUT_PATH, signIn, async (it) => (await import('./sign-in.js')).signOut(it)),
    get(WELCOME_CURRENCY_PATH, signIn, async (it) => (await import('./welcome.js')).sendCurrency(it)),
    post(WELCOME_PATH, signIn, async (it) => (await import('./welcome.js')).takeWelcome(it)),
    post(RUN_PATH, forms, async (it) => (await import('./run-press.js')).runPress(it)),
    post(UPLOAD_ANSWER_PATH, uploads, async (it) => (await import('./upload/take-upload.js')).takeAnswer(it)),
    route('/upload', uploads, MAX_UPLOAD_BYTES, async (it) => (await import('./upload/take-upload.js')).takeUpload(it)),
  ];
}
