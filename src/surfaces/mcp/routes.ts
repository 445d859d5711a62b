import { createMcpHandler } from '@modelcontextprotocol/server';
import { assistantByToken, type Assistant } from '../../ledger/members/assistants.js';
import type { Services } from '../../ledger/services.js';
import { whyForeign } from '../../platform/http/origin.js';
import { limits, newRoutes, type HttpContext, type Routes } from '../../platform/http/routes.js';
import { createServer } from './server.js';

const BEARER = /^Bearer {1,8}([\w.~+/=-]{1,200})$/i;
const CHALLENGE = 'Bearer realm="renewals"';
const SERVER_ERROR = -32_000;

function refuse(c: HttpContext, status: 401 | 403, message: string): Response {
  return c.json({ jsonrpc: '2.0', id: null, error: { code: SERVER_ERROR, message } }, status);
}

async function assistantOf(services: Services, c: HttpContext): Promise<Assistant | null> {
  const secret = BEARER.exec(c.req.header('authorization') ?? '')?.[1];
  return secret ? assistantByToken(services, secret) : null;
}

/** Answers one request in either revision. Nothing outlives it, so a revoked token holds no session and no stream. */
async function answer(services: Services, c: HttpContext): Promise<Response> {
  const foreign = whyForeign(services.config, c.req.header());
  if (foreign) return refuse(c, 403, foreign);
  const assistant = await assistantOf(services, c);
  if (!assistant) {
    const authorization = c.req.header('authorization');
    const cause = authorization ? 'This token is wrong or revoked.' : 'Send a token as "Authorization: Bearer TOKEN".';
    c.header('www-authenticate', authorization ? `${CHALLENGE}, error="invalid_token"` : CHALLENGE);
    return refuse(c, 401, `${cause} "renewals token create --scope advise" makes one.`);
  }
  const handler = createMcpHandler(() => createServer(services, assistant.scope, () => Promise.resolve(assistant)), {
    onerror: (error) => services.log.debug({ err: error }, 'An MCP request was not served'),
    maxSubscriptions: 0,
  });
  return handler.fetch(c.req.raw);
}

export function mcpRoutes(services: Services): Routes[] {
  const mcpLimits = limits({
    maxBodyBytes: 64 * 1024,
    requestsPerMinute: 1200,
    provenCaller: async (c) => (await assistantOf(services, c))?.tokenId ?? null,
  });
  // The SDK answers GET and DELETE with 405, but a caller with no token must hear of that first.
  return [newRoutes().on(['POST', 'GET', 'DELETE'], '/mcp', mcpLimits, (c) => answer(services, c))];
}
