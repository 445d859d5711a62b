import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { guardedFetch } from '../../../src/platform/http/guarded-fetch.js';
import { isLocalAddress } from '../../../src/platform/http/local-address.js';

async function serve(answer: RequestListener) {
  const paths: string[] = [];
  const server = createServer((request, response) => {
    paths.push(request.url!);
    answer(request, response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  return { paths, port, host: `127.0.0.1:${port}`, url: `http://127.0.0.1:${port}/` };
}

const get = (url: string, localHosts: string[] = [], more = {}) =>
  guardedFetch(url, {}, { localHosts, timeoutMs: 20_000, ...more });

test('tells local addresses from public ones, however they are written', () => {
  const local =
    `127.0.0.1 127.9.9.9 0.0.0.0 10.1.2.3 172.31.0.1 192.168.1.1 169.254.1.1 100.64.0.1 224.0.0.1 255.255.255.255
    :: ::1 fd00::1 fe80::1%eth0 ::ffff:10.0.0.1 ::ffff:7f00:1 64:ff9b::a00:1 2002:a00:1::`.split(/\s+/);
  const outside = '203.0.113.9 172.32.0.1 100.128.0.1 2001:db8::1 ::ffff:203.0.113.9 64:ff9b::cb00:7109'.split(' ');
  expect([...local, ...outside].filter(isLocalAddress)).toEqual(local);
});

test('calls this machine only under a name that is listed', async () => {
  const { paths, port, url, host } = await serve((_, response) => response.end('hello'));
  for (const spelling of ['127.0.0.1', 'localhost', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]'])
    await expect(get(`http://${spelling}:${port}/`)).rejects.toThrow('RENEWALS_LOCAL_HOSTS');
  for (const listed of ['localhost', `127.0.0.1:${port + 1}`])
    await expect(get(url, [listed])).rejects.toThrow('RENEWALS_LOCAL_HOSTS');
  expect(paths).toEqual([]);
  for (const listed of ['127.0.0.1', host]) expect(await (await get(url, [listed])).text()).toBe('hello');
  expect((await get(`http://localhost:${port}/`, ['LocalHost'])).status).toBe(200);
});

test('vets each redirect, and follows none to a host that the member has not seen', async () => {
  const target = await serve((_, response) => response.end());
  const first = await serve(({ url }, response) =>
    response.writeHead(302, { location: url === '/round' ? url : target.url }).end(),
  );
  await expect(get(first.url, [first.host])).rejects.toThrow('RENEWALS_LOCAL_HOSTS');
  const isSeen = ({ host }: URL) => host === first.host;
  await expect(get(first.url, ['127.0.0.1'], { isSeen })).rejects.toThrow(`leads on to ${target.host}`);
  expect(target.paths).toEqual([]);
  expect((await get(first.url, ['127.0.0.1'])).status).toBe(200);
  await expect(get(`${first.url}round`, [first.host])).rejects.toThrow('redirects more than');
});

test('names a server that hangs, one that floods, and one that has no TLS', async () => {
  const { url, host } = await serve(
    (request, response) => request.url === '/flood' && response.end(Buffer.alloc(21 * 1024 * 1024)),
  );
  await expect(get(url, [host], { timeoutMs: 100 })).rejects.toThrow('did not answer in time');
  await expect(get(`${url}flood`, [host])).rejects.toThrow('more than 20 MB');
  await expect(get(`https://${host}/`, [host])).rejects.toThrow('does not speak TLS');
});
