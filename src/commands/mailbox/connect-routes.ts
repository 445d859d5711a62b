import type { IncomingMessage, ServerResponse } from 'node:http';
import { consentUrl } from '../../providers/google/account/sign-in.js';
import { findConnectLink, redeemConnectLink } from '../../intake/mailboxes/connect-link.js';
import type { Services } from '../../ledger/services.js';
import type { Route } from '../../platform/http/route.js';
import { Refusal } from '../../values/refusal.js';
import { answerBrowser, connectedPage } from './connected-reply.js';

export const LINK_PATH = '/connect/gmail';
export const RETURN_PATH = '/connect/gmail/done';

function page(services: Services, path: string, answer: (url: URL, response: ServerResponse) => Promise<void>): Route {
  const urlOf = ({ url }: IncomingMessage): URL => new URL(url ?? path, 'http://127.0.0.1');
  return {
    path,
    methods: ['GET'],
    maxBodyBytes: 0,
    requestsPerMinute: 30,
    provenCaller: (request) =>
      findConnectLink(services, urlOf(request).searchParams.get('state') ?? '').then(
        ({ memberId }) => memberId,
        () => null,
      ),
    async handle(request, response) {
      try {
        await answer(urlOf(request), response);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        answerBrowser(response, 400, error.message);
      }
    },
  };
}

/** The one-time link and Google's way back, where there is a public URL to serve them at. */
export function connectRoutes(services: Services): Route[] {
  const { google, publicUrl } = services.config;
  if (!google || !publicUrl) return [];
  return [
    page(services, LINK_PATH, async (url, response) => {
      const { signIn } = await findConnectLink(services, url.searchParams.get('state') ?? '');
      answerBrowser(response, 302, 'On to Google.', { Location: await consentUrl(google, signIn) });
    }),
    page(services, RETURN_PATH, async (url, response) => {
      answerBrowser(response, 200, connectedPage(await redeemConnectLink(services, url.search, null)));
    }),
  ];
}
