import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { listenerFor } from '../../../../src/platform/http/server.js';
import { silentLog } from '../../../../src/platform/log.js';
import { pushEndpoint, pushRoute } from '../../../../src/providers/google/pubsub/push.js';
import { startGoogle, type GoogleStandIn } from '../../../support/google/google.js';
import { PUSH_ACCOUNT, PushSigner } from '../../../support/google/push-signer.js';

const notification = { emailAddress: 'ada@household.example', historyId: '12' };
const notified = vi.fn(async (_address: string) => {});
let google: GoogleStandIn;
let server: Server;
let endpoint: string;

beforeAll(async () => {
  google = await startGoogle();
});
beforeEach(async () => {
  notified.mockClear();
  server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const publicUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const route = pushRoute({ google: google.settings, serviceAccount: PUSH_ACCOUNT, publicUrl, notified, warn() {} });
  server.on('request', listenerFor([route], silentLog));
  endpoint = pushEndpoint(publicUrl);
});
afterEach(() => server.close().closeAllConnections());
afterAll(() => google.close());

test('takes a signed push, acknowledges rubbish, and fetches the keys once', async () => {
  const fetched = google.calls('certs').length;
  expect(await google.push(endpoint, notification)).toBe(204);
  expect(await google.push(endpoint, '{not json')).toBe(204);
  expect(notified.mock.calls).toEqual([['ada@household.example']]);
  expect(google.calls('certs')).toHaveLength(fetched + 1);
});

test('refuses every token but the right one', async () => {
  const longAgo = Math.floor(Date.now() / 1000) - 7200;
  const unsigned = `${Buffer.from('{"alg":"none","kid":"stand-in"}').toString('base64url')}.${google.signer.token(endpoint).split('.')[1]}.`;
  const wrongClaims = [
    { aud: 'https://elsewhere.example/pubsub/gmail' },
    { aud: undefined },
    { email: 'other@elsewhere.example' },
    { email_verified: false },
    { iss: 'https://elsewhere.example' },
    { iat: longAgo, exp: longAgo + 3600 },
  ].map((claims) => google.signer.token(endpoint, claims));
  for (const token of [null, 'rubbish', unsigned, new PushSigner().token(endpoint), ...wrongClaims]) {
    expect(await google.push(endpoint, notification, token)).toBe(401);
  }
  expect(notified).not.toHaveBeenCalled();
});

test('asks for the push again while the keys or the ledger are out of reach', async () => {
  google.faults.inject('certs', 500);
  expect(await google.push(endpoint, notification)).toBe(503);
  notified.mockRejectedValueOnce(new Error('disk full'));
  expect(await google.push(endpoint, notification)).toBe(503);
  expect(await google.push(endpoint, notification)).toBe(204);
});
