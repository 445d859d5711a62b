import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export type LocalReply =
  | { json?: unknown; text?: string; finishReason?: string }
  | { status: number; body?: string; headers?: Record<string, string> }
  | 'hang_up'
  | 'silence';

/** OpenAI's chat completions on loopback, as Ollama and llama.cpp serve them. It says nothing about how well a model does. */
export async function startLocalModel() {
  const requests: { system: string; input: string; key: string | undefined; body: any }[] = [];
  const answer = async (incoming: IncomingMessage, response: ServerResponse) => {
    if (incoming.method !== 'POST' || incoming.url !== '/v1/chat/completions') return response.writeHead(404).end();
    const body = JSON.parse(await readText(incoming));
    const [system, input] = body.messages.map(({ content }: { content: string }) => content);
    requests.push({ system, input, key: incoming.headers.authorization, body });
    const reply = standIn.replies.shift() ?? standIn.otherwise(input);
    if (reply === 'silence') return null;
    if (reply === 'hang_up') return response.destroy();
    if ('status' in reply) return response.writeHead(reply.status, reply.headers).end(reply.body);
    const message = { role: 'assistant', content: reply.text ?? JSON.stringify(reply.json) };
    const choices = [{ index: 0, message, finish_reason: reply.finishReason ?? 'stop' }];
    return response
      .writeHead(200, { 'content-type': 'application/json' })
      .end(JSON.stringify({ object: 'chat.completion', model: body.model, choices }));
  };
  const server = createServer((incoming, response) => void answer(incoming, response));
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => new Promise<void>((resolve) => server.close(() => resolve()).closeAllConnections()));
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const standIn = {
    url,
    env: { RENEWALS_LOCAL_MODEL_URL: url, RENEWALS_LOCAL_MODEL: 'tiny:1b' },
    requests,
    /** Used up in order. When there are none, `otherwise` answers. */
    replies: [] as LocalReply[],
    otherwise: (_input: string): LocalReply => ({ json: { ok: true } }),
  };
  return standIn;
}
