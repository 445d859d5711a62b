import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { DatabaseFault } from '../../src/platform/database/faults.js';
import { isLoopback, readBody, startHttpServer } from '../../src/platform/http/server.js';
import { silentLog } from '../../src/platform/log.js';
import { createRateLimit } from '../../src/platform/http/rate-limit.js';
import type { Route } from '../../src/platform/http/route.js';
import { gate } from './job-kinds.js';

async function serve(...parts: (Partial<Route> & { path: string })[]) {
  const routes = parts.map((part): Route => ({
    methods: ['GET', 'POST'],
    maxBodyBytes: 10,
    requestsPerMinute: 100,
    handle: (_, response) => void response.end(part.path),
    ...part,
  }));
  const server = await startHttpServer({ host: '127.0.0.1', port: 0, routes, log: silentLog });
  onTestFinished(() => server.close());
  const send = (path: string, init?: RequestInit) => fetch(`http://127.0.0.1:${server.port}${path}`, init);
  const ask = (path: string, init?: RequestInit) =>
    send(path, init).then(async (response) => `${response.status} ${await response.text()}`);
  return { server, send, ask };
}

const chunked = (...chunks: string[]) => ({ method: 'POST', duplex: 'half' as const, body: new Blob(chunks).stream() });

test('an exact path wins, then the longest prefix; the rest is 404 or 405', async () => {
  const { ask, send } = await serve(
    { path: '/a*' },
    { path: '/a/b/*' },
    { path: '/a/b/c', methods: ['GET'] },
    { path: '/a/b/c', methods: ['PUT'] },
  );
  expect(await Promise.all(['/a/b/c?x=1', '/a/b/d', '/ax'].map((path) => ask(path)))).toEqual([
    '200 /a/b/c',
    '200 /a/b/*',
    '200 /a*',
  ]);
  expect(await ask('/%zz')).toMatch(/^404/);
  const wrong = await send('/a/b/c', { method: 'POST' });
  expect([wrong.status, wrong.headers.get('allow')]).toEqual([405, 'GET, PUT']);
});

test('a body over the limit gets 413, declared or chunked, whoever reads it', async () => {
  const bodies: string[] = [];
  const { ask } = await serve(
    { path: '/ours', handle: async (request, response) => void response.end(await readBody(request, 5)) },
    { path: '/sdk', handle: async (request, response) => void response.end(String(bodies.push(await text(request)))) },
  );
  expect(await ask('/ours', chunked('123', '45'))).toBe('200 12345');
  expect(await ask('/ours', chunked('123', '456'))).toMatch(/^413/);
  expect(await ask('/sdk', { method: 'POST', body: 'x'.repeat(11) })).toMatch(/^413 .* 10 bytes/);
  expect(await ask('/sdk', { method: 'POST', body: 'x'.repeat(3_000_000) })).toMatch(/^413/);
  expect(await ask('/sdk', chunked('12345', '67890'))).toBe('200 1');
  expect(await ask('/sdk', chunked('12345', '67890', 'x'.repeat(300_000)))).toMatch(/^413/);
  expect(await ask('/sdk', chunked('after'))).toBe('200 2');
  expect(bodies).toEqual(['1234567890', 'after']);
});

test('each route has its own rate limit', async () => {
  const { send } = await serve({ path: '/a', requestsPerMinute: 1 }, { path: '/b', requestsPerMinute: 1 });
  const responses = [await send('/a'), await send('/a'), await send('/b')];
  expect(responses.map(({ status }) => status)).toEqual([200, 429, 200]);
  expect(Number(responses[1]?.headers.get('retry-after'))).toBeGreaterThan(0);
});

test('a flood uses up the allowance of no caller who proves who they are, nor of one who bypasses its proxy', async () => {
  const { send, ask } = await serve({
    path: '/',
    requestsPerMinute: 1,
    provenCaller: async (request) => (String(await readBody(request, 10)) === 'signed' ? 'the chat' : null),
    handle: async (request, response) => void response.end(await readBody(request, 10)),
  });
  const relayed = (body: string) => ({ method: 'POST', body, headers: { 'x-forwarded-for': '192.0.2.7' } });
  expect([(await send('/', relayed('junk'))).status, (await send('/', relayed('junk'))).status]).toEqual([200, 429]);
  expect(await ask('/', relayed('signed'))).toBe('200 signed');
  expect((await send('/', relayed('signed'))).status).toBe(429);
  expect((await send('/')).status).toBe(200);
});

test('a rate limit refills with time, for each address apart', () => {
  const take = createRateLimit(2);
  expect([take('a', 0), take('a', 0), take('a', 0), take('b', 0), take('a', 15_000), take('a', 30_001)]).toEqual([
    0, 0, 30, 0, 15, 0,
  ]);
});

test("a route's error shows nothing of itself, unless the database is the cause", async () => {
  const { ask } = await serve(
    { path: '/bug', handle: () => Promise.reject(new Error('private')) },
    { path: '/full', handle: () => Promise.reject(new DatabaseFault('The disk is full.')) },
  );
  expect(await ask('/bug')).toMatch(/^500 Something went wrong/);
  expect(await ask('/full')).toBe('503 The disk is full.\n');
});

test('a port in use is explained, and closing finishes the request in hand', async () => {
  const [arrived, closing] = [gate(), gate()];
  const handle: Route['handle'] = async (_, response) => {
    arrived.open();
    await closing.opened;
    response.end('finished');
  };
  const { server, ask } = await serve({ path: '/', handle });
  await expect(startHttpServer({ host: '127.0.0.1', port: server.port, routes: [], log: silentLog })).rejects.toThrow(
    /in use.*PORT/,
  );
  const answer = ask('/');
  await arrived.opened;
  const closed = server.close();
  closing.open();
  expect(await answer).toBe('200 finished');
  await closed;
});

test('only this machine is loopback', () => {
  expect(
    ['localhost', '127.0.0.1', '127.8.9.255', '::1', '[::1]', '::ffff:127.0.0.1'].filter((host) => !isLoopback(host)),
  ).toEqual([]);
  expect(
    ['', '0.0.0.0', '::', '127.0.0.1.example', 'localhost.example', '127.0.0.256', '10.0.0.1'].filter(isLoopback),
  ).toEqual([]);
});
