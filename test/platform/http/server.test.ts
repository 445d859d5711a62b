import { expect, onTestFinished, test, vi } from 'vitest';
import { DatabaseFault } from '../../../src/platform/database/faults.js';
import { isLoopback } from '../../../src/platform/http/loopback.js';
import { handOver, limits, newRoutes, type HttpContext, type Limits } from '../../../src/platform/http/routes.js';
import { startHttpServer } from '../../../src/platform/http/server.js';
import { silentLog } from '../../../src/platform/log.js';
import { gate } from '../jobs/job-kinds.js';

type Part = Partial<Limits> & { path: string; methods?: string[]; handle?: (c: HttpContext) => Promise<Response> };

async function serve(...parts: Part[]) {
  const routes = parts.map(({ path, methods = ['GET', 'POST'], handle, ...most }) =>
    newRoutes().on(methods, path, limits({ maxBodyBytes: 10, requestsPerMinute: 100, ...most }), async (c) =>
      handle ? handle(c) : c.text((await c.req.text()) || path),
    ),
  );
  const server = await startHttpServer({ host: '127.0.0.1', port: 0, routes, log: silentLog });
  onTestFinished(() => server.close());
  const send = (path: string, init?: RequestInit) => fetch(`http://127.0.0.1:${server.port}${path}`, init);
  const ask = (path: string, init?: RequestInit) =>
    send(path, init).then(async (response) => `${response.status} ${await response.text()}`);
  return { server, send, ask };
}

const chunked = (...chunks: string[]) => ({ method: 'POST', duplex: 'half' as const, body: new Blob(chunks).stream() });

test('an unknown path gets 404, and a wrong method 405', async () => {
  const { ask, send } = await serve({ path: '/a', methods: ['GET'] }, { path: '/a', methods: ['PUT'] });
  expect(await ask('/a?x=1')).toBe('200 /a');
  expect(await ask('/%zz')).toMatch(/^404/);
  const { status, headers } = await send('/a', { method: 'POST' });
  expect([status, headers.get('allow'), headers.get('x-content-type-options')]).toEqual([
    405,
    'GET, HEAD, PUT',
    'nosniff',
  ]);
});

test('a body over the limit gets 413, declared or chunked, whoever reads it', async () => {
  const bodies: string[] = [];
  const sdk = (request: any, response: any) => void response.end(String(bodies.push(String(request.rawBody))));
  const { ask } = await serve({ path: '/ours', maxBodyBytes: 5 }, { path: '/sdk', handle: (c) => handOver(c, sdk) });
  expect(await ask('/ours', chunked('123', '45'))).toBe('200 12345');
  expect(await ask('/ours', chunked('123', '456'))).toMatch(/^413/);
  expect(await ask('/sdk', { method: 'POST', body: 'x'.repeat(11) })).toMatch(/^413 .* 10 bytes/);
  expect(await ask('/sdk', { method: 'POST', body: 'x'.repeat(3_000_000) })).toMatch(/^413/);
  expect(await ask('/sdk', chunked('12345', '67890'))).toBe('200 1');
  expect(await ask('/sdk', chunked('12345', '67890', 'x'.repeat(300_000)))).toMatch(/^413/);
  expect(await ask('/sdk', chunked('after'))).toBe('200 2');
  expect(bodies).toEqual(['1234567890', 'after']);
});

test('each route has its own rate limit, which is new after a minute', async () => {
  const { send } = await serve({ path: '/a', requestsPerMinute: 1 }, { path: '/b', requestsPerMinute: 1 });
  const responses = [await send('/a'), await send('/a'), await send('/b')];
  expect(responses.map(({ status }) => status)).toEqual([200, 429, 200]);
  const wait = Number(responses[1]?.headers.get('retry-after'));
  expect(wait).toBeGreaterThan(0);
  const later = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + wait * 1000);
  onTestFinished(() => later.mockRestore());
  expect((await send('/a')).status).toBe(200);
});

test('a flood uses up the allowance of no caller who proves who they are, nor of one who bypasses its proxy', async () => {
  const { send, ask } = await serve({
    path: '/',
    requestsPerMinute: 1,
    provenCaller: async (c) => ((await c.req.text()) === 'signed' ? 'the chat' : null),
  });
  const relayed = (body: string) => ({ method: 'POST', body, headers: { 'x-forwarded-for': '192.0.2.7' } });
  expect([(await send('/', relayed('junk'))).status, (await send('/', relayed('junk'))).status]).toEqual([200, 429]);
  expect(await ask('/', relayed('signed'))).toBe('200 signed');
  expect((await send('/', relayed('signed'))).status).toBe(429);
  expect((await send('/')).status).toBe(200);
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
  const handle = async (c: HttpContext) => {
    arrived.open();
    await closing.opened;
    return c.text('finished');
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
