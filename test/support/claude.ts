import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';

export interface ClaudeRequest {
  model: string;
  system: string;
  /** The user's message. */
  input: string;
  kind: 'read' | 'draft' | 'check';
  apiKey: string | undefined;
  body: Record<string, unknown>;
}

export type ClaudeReply =
  | { json?: unknown; text?: string; stopReason?: string; usage?: Record<string, unknown>; thinking?: boolean }
  | { status: number; message?: string; errorCode?: string; headers?: Record<string, string> }
  | { page: string }
  | 'hang_up';

export interface ClaudeStandIn {
  url: string;
  requests: ClaudeRequest[];
  /** Used up in order. When there are none, `otherwise` answers. */
  replies: ClaudeReply[];
  otherwise: (request: ClaudeRequest) => ClaudeReply;
  /** Set for a key that spans workspaces: the one that each request must name. */
  workspaceId?: string;
  close(): Promise<void>;
}

const EMPTY_ANSWERS = { read: { notices: [] }, draft: { body: '' }, check: { ok: true } };

/** A reading as Claude gives it. Pass `amount`, `interval` and `nextDate` as `{ value, quote }`. */
export function claudeReads(...notices: Record<string, unknown>[]) {
  const blank = {
    kind: 'receipt',
    vendor: 'Streamly',
    plan: null,
    amount: null,
    currency: 'USD',
    interval: null,
    nextDate: null,
    details: [],
    flags: [],
  };
  return { json: { notices: notices.map((notice) => ({ ...blank, ...notice })) } };
}

/** The Messages API on loopback, for the real SDK. It says nothing about how well a model reads. */
export async function startClaude(): Promise<ClaudeStandIn> {
  const answer = async (incoming: IncomingMessage, response: ServerResponse) => {
    const send = (status: number, value: unknown, headers = {}) =>
      response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(value));
    const fail = (status: number, message: string, headers = {}, code?: string) =>
      send(
        status,
        { type: 'error', error: { type: 'api_error', message, details: code && { error_code: code } } },
        headers,
      );
    if (incoming.method !== 'POST' || incoming.url !== '/v1/messages') return fail(404, 'Not found');

    const body = JSON.parse(await readText(incoming));
    const fields = body.output_config?.format?.schema?.properties ?? {};
    const request: ClaudeRequest = {
      model: body.model,
      system: body.system,
      input: body.messages[0].content,
      kind: fields.notices ? 'read' : fields.body ? 'draft' : 'check',
      apiKey: incoming.headers.authorization?.replace('Bearer ', ''),
      body,
    };
    standIn.requests.push(request);

    if (standIn.workspaceId && incoming.headers['anthropic-workspace-id'] !== standIn.workspaceId)
      return fail(400, 'This key is not scoped to a workspace, so the anthropic-workspace-id header is required.');

    const reply = standIn.replies.shift() ?? standIn.otherwise(request);
    if (reply === 'hang_up') return response.destroy();
    if ('page' in reply) return response.writeHead(200, { 'content-type': 'text/html' }).end(reply.page);
    if ('status' in reply) return fail(reply.status, reply.message ?? 'Failed', reply.headers, reply.errorCode);
    return send(200, {
      id: `msg_${standIn.requests.length}`,
      type: 'message',
      role: 'assistant',
      model: request.model,
      content: [
        ...(reply.thinking ? [{ type: 'thinking', thinking: 'Let me look.', signature: 'signed' }] : []),
        { type: 'text', text: reply.text ?? JSON.stringify(reply.json ?? EMPTY_ANSWERS[request.kind]) },
      ],
      stop_reason: reply.stopReason ?? 'end_turn',
      stop_sequence: null,
      usage: { input_tokens: 1000, output_tokens: 200, ...reply.usage },
    });
  };
  const server = createServer((incoming, response) => void answer(incoming, response));
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const standIn: ClaudeStandIn = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests: [],
    replies: [],
    otherwise: () => ({}),
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
  return standIn;
}
