import type { IncomingMessage, ServerResponse, OutgoingHttpHeaders } from 'node:http';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler } from '@modelcontextprotocol/server';
import type { LedgerStore } from '../../ledger/ledger.js';
import { assistantByToken, type Assistant } from '../../ledger/members/assistants.js';
import type { Services } from '../../ledger/services.js';
import { whyForeign } from '../../platform/http/origin-guard.js';
import type { Route } from '../../platform/http/route.js';
import { createServer } from './server.js';

/** Answers one request in either revision. Nothing outlives it, so a revoked token holds no session and no stream. */
export function answerRequest(
  store: LedgerStore,
  assistant: Assistant,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const onerror = (error: Error): void => store.log.debug({ err: error }, 'An MCP request was not served');
  const handler = createMcpHandler(() => createServer(store, assistant.scope, () => Promise.resolve(assistant)), {
    onerror,
    maxSubscriptions: 0,
  });
  return toNodeHandler(handler, { onerror })(request, response);
}

const BEARER = /^Bearer {1,8}([\w.~+/=-]{1,200})$/i;
const CHALLENGE = 'Bearer realm="renewals"';
const SERVER_ERROR = -32_000;

function refuse(response: ServerResponse, status: number, message: string, headers: OutgoingHttpHeaders = {}): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(JSON.stringify({ jsonrpc: '2.0', id: null, error: { code: SERVER_ERROR, message } }));
}

async function assistantOf(services: Services, { headers }: IncomingMessage): Promise<Assistant | null> {
  const secret = BEARER.exec(headers.authorization ?? '')?.[1];
  return secret ? assistantByToken(services, secret) : null;
}

async function handle(services: Services, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const foreign = whyForeign(services.config, request);
  if (foreign) return refuse(response, 403, foreign);
  const { authorization } = request.headers;
  const assistant = await assistantOf(services, request);
  if (!assistant) {
    const cause = authorization ? 'This token is wrong or revoked.' : 'Send a token as "Authorization: Bearer TOKEN".';
    return refuse(response, 401, `${cause} "renewals token create --scope advise" makes one.`, {
      'www-authenticate': authorization ? `${CHALLENGE}, error="invalid_token"` : CHALLENGE,
    });
  }
  // The SDK stays out of memory until an assistant first calls.
  const { answerRequest } = await import('./routes.js');
  return answerRequest(services, assistant, request, response);
}

export function mcpRoutes(services: Services): Route[] {
  return [
    {
      path: '/mcp',
      // The SDK answers GET and DELETE with 405, but a caller with no token must hear of that first.
      methods: ['POST', 'GET', 'DELETE'],
      maxBodyBytes: 64 * 1024,
      requestsPerMinute: 1200,
      provenCaller: async (request) => (await assistantOf(services, request))?.tokenId ?? null,
      handle: (request, response) => handle(services, request, response),
    },
  ];
}
