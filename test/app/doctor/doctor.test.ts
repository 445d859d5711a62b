import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import type { Diagnosis } from '../../../src/platform/setup/diagnosis.js';
import { doctor } from '../../../src/app/doctor/doctor.js';
import { configFrom } from '../../../src/platform/config/config.js';
import { ledgerFileOf } from '../../../src/platform/database/sqlite/connect.js';
import { startHttpServer } from '../../../src/platform/http/server.js';
import { silentLog } from '../../../src/platform/log.js';
import { newRoutes } from '../../../src/platform/http/routes.js';
import { startClaude } from '../../support/claude.js';
import { testFolder } from '../../support/database.js';
import { startPubSub } from '../../support/google/pubsub.js';
import { addressOf, testHousehold } from '../../support/household.js';
import { startSlack } from '../../support/slack/slack.js';

/** With port 0 it looks for no service. */
async function examined(env: Record<string, string>, as?: string) {
  const { data, failed } = await doctor(
    () => configFrom({ PORT: '0', RENEWALS_NOW: '2026-03-01T12:05:00Z', ...env }),
    as,
  );
  const { ok, checks } = data as { ok: boolean; checks: Diagnosis[] };
  const linesOf = (state: string) =>
    checks.filter((check) => check.state === state).map(({ name, detail }) => `${name}: ${detail}`);
  expect([failed, !ok]).toEqual(Array(2).fill(linesOf('fault').length > 0));
  return { faults: linesOf('fault'), warnings: linesOf('warning'), fine: linesOf('ok') };
}

const body = (...patterns: RegExp[]) => patterns.map((pattern) => expect.stringMatching(pattern));

test('a working household has no fault, and each broken connection is one with its mend', async () => {
  const [slack, pubsub, claude] = await Promise.all([
    startSlack({ transport: 'socket' }),
    startPubSub(),
    startClaude(),
  ]);
  onTestFinished(async () => {
    for (const each of [slack, pubsub, claude]) await each.close();
  });
  const gmail = 'serviceAccount:gmail-api-push@system.gserviceaccount.com';
  pubsub.policies.set(pubsub.env.PUBSUB_TOPIC, { bindings: [{ role: 'roles/pubsub.publisher', members: [gmail] }] });
  const home = await testHousehold({ env: pubsub.env });
  await home.connect('Alex');
  const env = {
    ...home.env,
    ...slack.env,
    ANTHROPIC_API_KEY: 'sk-ant-key',
    ANTHROPIC_BASE_URL: claude.url,
  };
  const healthy = await examined(env);
  expect(healthy.faults).toEqual([]);
  expect(healthy.fine).toEqual(
    expect.arrayContaining(
      body(
        /^Disk/,
        /^Database/,
        /^Secret key/,
        /Gmail answers/,
        /notifications last/,
        /^Jobs/,
        /^Daily pass/,
        /^Slack channel/,
        /^Pub\/Sub grant/,
        /^Claude/,
      ),
    ),
  );

  slack.workspace.botIsInChannel = false;
  pubsub.subscriptions.clear();
  claude.replies.push({ status: 401 });
  home.google.revoke(addressOf('Alex'));
  expect((await examined(env)).faults).toEqual(
    body(
      /alex@home.example: Google has ended.*connect gmail/,
      /^Slack channel.*\/invite/,
      /^Pub\/Sub subscription.*gcloud pubsub subscriptions create/,
      /^Claude.*ANTHROPIC_API_KEY/,
    ),
  );
});

test("a wrong key, a missing scope and a failing job are named, but another member's private mailbox is not", async () => {
  const home = await testHousehold();
  await home.connect('Sam', { isPrivate: true, abilities: ['read'] });
  expect((await examined(home.env, 'Sam')).warnings).toContainEqual(expect.stringMatching(/^sam@.*may not send mail/));
  expect((await examined({ ...home.env, RENEWALS_SECRET_KEY: 'not-the-key-that-was-used' })).faults).toEqual(
    body(/^Secret key: Wrong secret key/, /^A private connection/),
  );
  home.google.faults.inject('history', 403, Infinity);
  await home.settle();
  expect((await examined(home.env, 'Sam')).faults).toEqual(
    body(/^sam@.*Syncing fails/, /^Jobs: mailbox.sync is failing.*tried again by itself/),
  );
  expect(JSON.stringify(await examined(home.env))).not.toContain('sam@');
});

test('it makes no ledger, and names wrong settings and a damaged file', async () => {
  const env = { RENEWALS_DATA_DIR: join(testFolder(), 'new') };
  expect(await examined(env)).toMatchObject({
    faults: [],
    warnings: expect.arrayContaining(body(/no ledger/, /^Chat/)),
  });
  expect(existsSync(env.RENEWALS_DATA_DIR)).toBe(false);
  expect((await examined({ ...env, PORT: 'x', HOST: 'a b' })).faults).toEqual(body(/PORT must/, /HOST must/));
  const folder = testFolder();
  writeFileSync(ledgerFileOf(folder), 'not a database, '.repeat(100));
  expect((await examined({ RENEWALS_DATA_DIR: folder })).faults).toEqual(
    body(/^Database: The ledger is damaged.*restore/),
  );
});

test('it asks the service, here and at its public address', async () => {
  const statuses = { service: 200, proxy: 502 } as const;
  async function portOf(name: keyof typeof statuses) {
    const routes = [newRoutes().get('/readyz', (c) => c.body(null, statuses[name]))];
    const server = await startHttpServer({ host: '127.0.0.1', port: 0, routes, log: silentLog });
    onTestFinished(() => server.close());
    return String(server.port);
  }
  const env = {
    RENEWALS_DATA_DIR: testFolder(),
    PORT: await portOf('service'),
    RENEWALS_PUBLIC_URL: `http://127.0.0.1:${await portOf('proxy')}`,
  };
  expect((await examined(env)).faults).toEqual(body(/^Public address.*does not reach/));
  statuses.service = 503;
  expect((await examined(env)).faults).toEqual(body(/^Service: It runs, but/));
});
