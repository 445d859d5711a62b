import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { testFolder } from '../support/database.js';
import { addressOf } from '../support/household.js';
import { runProgram, startProgram } from '../support/program.js';
import { withPriceRise } from '../support/situations.js';
import { receipt } from '../support/vendor-mails.js';

const NOW = { RENEWALS_NOW: '2026-03-01T13:00:00Z' };

/** Stands before Google, and holds each mail that is sent until `release`. */
async function slowToSend(target: string) {
  const held: (() => void)[] = [];
  const server = createServer((incoming, response) => {
    const { method, headers, url = '' } = incoming;
    const pass = () =>
      incoming.pipe(
        request(target + url, { method, headers }, (answer) =>
          answer.pipe(response.writeHead(answer.statusCode!, answer.headers)),
        ),
      );
    if (url.includes('/messages/send')) held.push(pass);
    else pass();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { held, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

test('SIGTERM finishes the mail in hand, and through faults the log holds no token and no mail text', async () => {
  const { home } = await withPriceRise();
  const [{ id }] = await home.json('decisions');
  await home.run(`decide ${id} cancel`);
  const text = 'Your monthly subscription was paid, dear Periwinkle.\n\nAmount paid: $8.25';
  home.google.deliver(
    addressOf('Alex'),
    receipt('Cloudbox', '2026-03-01', '8.25', { text, subject: 'Receipt for Periwinkle' }),
  );
  home.google.faults.inject('history', 403);
  home.google.faults.inject('get', 400);
  const proxy = await slowToSend(home.google.url);
  const env = {
    ...home.env,
    ...NOW,
    GOOGLE_API_URL: proxy.url,
    RENEWALS_LOG_LEVEL: 'debug',
    RENEWALS_POLL_SECONDS: '0.2',
  };
  const service = await startProgram(env);
  await expect.poll(() => home.db.bill.count({ where: { vendor: 'Cloudbox' } })).toBe(1);
  await expect.poll(() => proxy.held.length).toBe(1);

  const ended = service.stop();
  await expect.poll(() => service.output.stderr).toContain('Stopping');
  expect(await home.db.action.findMany()).toMatchObject([{ state: 'sending' }]);
  proxy.held[0]!();
  const { code, stderr } = await ended;
  expect(code).toBe(0);
  expect(await home.db.action.findMany()).toMatchObject([{ state: 'sent' }]);
  expect(await home.db.lease.count()).toBe(0);

  const lines = stderr
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(lines).toContainEqual(expect.objectContaining({ level: 'warn', job: 'mailbox.sync', err: expect.anything() }));
  const { sealedSecret } = await home.db.connection.findFirstOrThrow();
  const [sent] = await home.sentBy('Alex');
  const secrets = [
    home.services.secrets.open(sealedSecret),
    home.google.settings.clientSecret,
    'Bearer ',
    'Periwinkle',
    '8.25 ',
    sent!.subject!,
  ];
  for (const secret of secrets) expect(stderr).not.toContain(secret);
});

test('setup refuses where there is no terminal, and says what to do instead', async () => {
  const { code, stderr } = await runProgram({ RENEWALS_DATA_DIR: testFolder() }, 'setup');
  expect([code, stderr]).toEqual([1, expect.stringMatching(/needs a terminal.*\.env\.example/)]);
});
