import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadConfig } from '../../../src/platform/config/config.js';
import { Refusal } from '../../../src/values/refusal.js';
import { testFolder } from '../../support/database.js';
import { VARIABLES } from '../../../src/platform/config/variables.js';

const load = (env: NodeJS.ProcessEnv) => loadConfig(env, join(testFolder(), '.env'));
const google = { GOOGLE_CLIENT_ID: 'id', GOOGLE_CLIENT_SECRET: 'secret' };

test('with nothing set, it is SQLite on loopback with nothing connected', () => {
  const config = load({ HOME: '/home/ada', SLACK_BOT_TOKEN: ' ' });
  expect(config).toMatchObject({
    databaseUrl: null,
    host: '127.0.0.1',
    now: null,
    slack: null,
    teams: null,
    google: null,
    pubsub: null,
    claude: null,
  });
  expect(config.dataDir).toMatch(/^\/home\/ada\/.+\/renewals$/);
});

test('.env fills in what the environment leaves out', () => {
  const file = join(testFolder(), '.env');
  writeFileSync(
    file,
    '\uFEFFRENEWALS_DATA_DIR=~/ledger\r\nPORT=1\r\n# note\r\nANTHROPIC_API_KEY="a#b"\r\nDATABASE_URL=postgres://db.example/a\r\n',
  );
  expect(loadConfig({ HOME: '/home/ada', PORT: '0', DATABASE_URL: '' }, file)).toMatchObject({
    dataDir: '/home/ada/ledger',
    port: 0,
    databaseUrl: null,
    claude: { apiKey: 'a#b', model: 'claude-haiku-5-5', baseUrl: null },
  });
});

test('each connection is read whole', () => {
  const config = load({
    ...google,
    HOST: '::1',
    RENEWALS_NOW: '2026-04-14T09:00+12:00',
    RENEWALS_PUBLIC_URL: 'https://renewals.example/',
    SLACK_BOT_TOKEN: 'bot',
    SLACK_CHANNEL: 'C1',
    SLACK_SIGNING_SECRET: 'sign',
    TEAMS_LOCAL: 'true',
    PUBSUB_TOPIC: 'projects/p/topics/t',
    GOOGLE_APPLICATION_CREDENTIALS: 'key.json',
    PUBSUB_SUBSCRIPTION: 'projects/p/subscriptions/s',
  });
  expect(config).toMatchObject({
    now: new Date('2026-04-13T21:00Z'),
    publicUrl: 'https://renewals.example',
    slack: { botToken: 'bot', channel: 'C1', appToken: null, signingSecret: 'sign', apiUrl: null },
    teams: { appId: '', appPassword: '', tenantId: '', local: true },
    google: { clientId: 'id', clientSecret: 'secret', apiUrl: null },
    pubsub: {
      topic: 'projects/p/topics/t',
      keyFile: 'key.json',
      subscription: 'projects/p/subscriptions/s',
      pushServiceAccount: null,
    },
  });
});

test.each<[NodeJS.ProcessEnv, string[]]>([
  [{ PORT: '70000', HOST: 'localhost:80', RENEWALS_LOG_LEVEL: 'loud' }, ['HOST', 'PORT', 'RENEWALS_LOG_LEVEL']],
  [{ RENEWALS_NOW: '2026-02-30T00:00:00Z', RENEWALS_POLL_SECONDS: '0' }, ['RENEWALS_NOW', 'RENEWALS_POLL_SECONDS']],
  [{ RENEWALS_NOW: '2026-02-03T10:00' }, ['RENEWALS_NOW']],
  [{ DATABASE_URL: 'mysql://a:hunter2@b/c', RENEWALS_SECRET_KEY: 'hunter2' }, ['DATABASE_URL', 'RENEWALS_SECRET_KEY']],
  [{ DATABASE_URL: 'postgres://a:hunter2@b/c?schema=mine' }, ['DATABASE_URL']],
  [{ RENEWALS_PUBLIC_URL: 'renewals.example' }, ['RENEWALS_PUBLIC_URL']],
  [{ RENEWALS_PUBLIC_URL: 'https://home.example/renewals' }, ['RENEWALS_PUBLIC_URL']],
  [{ SLACK_BOT_TOKEN: 'xoxb-hunter2' }, ['SLACK_APP_TOKEN', 'SLACK_CHANNEL']],
  [
    { SLACK_BOT_TOKEN: 'xapp-1', SLACK_APP_TOKEN: 'xoxb-1', SLACK_CHANNEL: 'C1' },
    ['SLACK_APP_TOKEN', 'SLACK_BOT_TOKEN'],
  ],
  [{ TEAMS_APP_ID: 'a' }, ['TEAMS_APP_PASSWORD', 'TEAMS_TENANT_ID']],
  [{ TEAMS_LOCAL: 'true', HOST: '0.0.0.0' }, ['TEAMS_LOCAL']],
  [{ PUBSUB_TOPIC: 'mail' }, ['GOOGLE_CLIENT_ID', 'GOOGLE_CLIENT_SECRET', 'PUBSUB_SUBSCRIPTION', 'PUBSUB_TOPIC']],
  [{ ...google, PUBSUB_SUBSCRIPTION: 'mail' }, ['PUBSUB_SUBSCRIPTION', 'PUBSUB_TOPIC']],
])('%o is refused, naming %o and repeating no secret', async (env, names) => {
  const error: unknown = await Promise.resolve(env)
    .then(load)
    .catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(Refusal);
  expect([...String(error).matchAll(/^ {2}- (\w+)/gm)].map(([, name = '']) => name).toSorted()).toEqual(names);
  expect(String(error)).not.toContain('hunter2');
});

test('.env.example lists every variable that is read, and no other', () => {
  const example = readFileSync(new URL('../../../.env.example', import.meta.url), 'utf8');
  const listed = [...example.matchAll(/^# ([A-Z_]+)=/gm)].map(([, name]) => name);
  expect(new Set(listed)).toEqual(new Set(Object.keys(VARIABLES.shape)));
});

test('a refusal says what each variable must be', () => {
  expect(() => load({ PORT: '8e1', TEAMS_LOCAL: 'yes', RENEWALS_LOG_LEVEL: 'loud' })).toThrow(
    [
      'PORT must be a whole number from 0 to 65535.',
      'RENEWALS_LOG_LEVEL must be one of debug, info, warn, error, silent.',
      'TEAMS_LOCAL must be one of true, false.',
    ].join('\n  - '),
  );
});
