import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { Dialogue } from '../../../src/platform/setup/dialogue.js';
import { runSetup } from '../../../src/app/setup/run-setup.js';
import { SettingsFile } from '../../../src/platform/setup/settings-file.js';
import { configFrom } from '../../../src/platform/config/config.js';
import { sealPart } from '../../../src/platform/setup/stored-settings.js';
import { startClaude } from '../../support/claude.js';
import { testDatabase, testDatabaseEnv, testFolder } from '../../support/database.js';
import { startGoogle } from '../../support/google/google.js';
import { startPubSub, SUBSCRIPTION, TOPIC } from '../../support/google/pubsub.js';
import { startSlack } from '../../support/slack/slack.js';
import { APP_ID, APP_PASSWORD, TENANT_ID } from '../../support/teams/issuer.js';
import { startTeams } from '../../support/teams/teams.js';

type Answer = string | boolean;
/** The start of each question in its order, and what is typed. */
type Script = [question: string, answer: Answer | (() => Answer)][];

async function newcomer(fileText = '') {
  // No browser opens over SSH.
  vi.stubEnv('SSH_CONNECTION', 'a test');
  const [slack, teams, google, pubsub, claude] = await Promise.all([
    startSlack({ transport: 'socket' }),
    startTeams({ signed: true }),
    startGoogle(),
    startPubSub({ empty: true }),
    startClaude(),
  ]);
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    for (const each of [slack, teams, google, pubsub, claude]) await each.close();
  });
  const ledger = await testDatabaseEnv();
  const env: Record<string, string> = {
    ...ledger,
    SLACK_API_URL: slack.env['SLACK_API_URL']!,
    GOOGLE_API_URL: google.url,
    PUBSUB_EMULATOR_HOST: pubsub.host,
    ANTHROPIC_BASE_URL: claude.url,
  };
  const path = join(testFolder(), '.env');
  writeFileSync(path, fileText, { mode: 0o644 });

  async function run(script: Script) {
    const shown: string[] = [];
    const next = (message: string): any => {
      const [start, answer] = script.shift() ?? [];
      if (start === undefined || !message.startsWith(start)) throw new Error(`Asked "${message}", and not "${start}"`);
      return typeof answer === 'function' ? answer() : answer;
    };
    const show = (...lines: string[]) => void shown.push(...lines);
    const dialogue: Dialogue = {
      step: show,
      say: show,
      show,
      report: ({ state, name, detail }) => show(`${state} ${name}: ${detail}`),
      async ask({ message, objection }) {
        for (;;) {
          const answer = next(message);
          const wrong = answer && objection?.(answer);
          if (!wrong) return answer;
          show(wrong);
        }
      },
      confirm: async (message) => next(message),
      choose: async (message) => next(message),
    };
    const terminal = {
      print: show,
      progress() {},
      readLine: () =>
        google.consent(
          shown.findLast((line) => line.startsWith(google.url))!,
          'alex@home.example',
        ),
    };
    await runSetup({ dialogue, settings: new SettingsFile(path, env), microsoft: teams.cloud }, terminal, undefined);
    expect(script).toEqual([]);
    return shown.join('\n');
  }
  const client: Script = [
    ['Connect Gmail', true],
    ['Is the app published', true],
    ['Client ID', google.settings.clientId],
    ['Client secret', google.settings.clientSecret],
  ];
  return {
    run,
    slack,
    google,
    pubsub,
    client,
    env,
    path,
    ledger,
    saved: () => ({ ...parseEnv(readFileSync(path, 'utf8')) }),
  };
}

const NO_CHAT: Script = [
  ['Connect Slack', false],
  ['Connect Teams', false],
];
const NOTHING: Script = [
  ['The https address', ''],
  ...NO_CHAT,
  ['Connect Gmail', false],
  ['Connect Outlook', false],
  ['Use a local model', false],
  ['Use an Anthropic', false],
];
const HOUSEHOLD: Script = [
  ['Home currency', 'eur'],
  ['Time zone', 'Europe/Berlin'],
  ['Your name', 'Alex'],
  ['Your mail', ''],
];

test('a newcomer is told of each slip as it is made, ends up connected, and can run it again', async () => {
  const { run, slack, google, pubsub, client, path, saved, ledger } = await newcomer('# mine\nOTHER="a\nb"\n');
  const { SLACK_BOT_TOKEN: botToken = '', SLACK_APP_TOKEN: appToken = '', SLACK_CHANNEL: channel = '' } = slack.env;
  slack.workspace.botIsInChannel = false;
  const shown = await run([
    ['The https address', ''],
    ['Connect Slack', true],
    ['Bot token', appToken],
    ['Bot token', 'xoxb-1-wrong'],
    ['That did not work', 'retype'],
    ['Bot token', botToken],
    ['Channel id', channel],
    ['That did not work', () => ((slack.workspace.botIsInChannel = true), 'recheck')],
    ['App token', appToken],
    ['Connect Teams', false],
    ...client.slice(0, 3),
    ['Client secret', 'not-the-secret'],
    ['That did not work', 'retype'],
    ...client.slice(2),
    ['How should Renewals learn', 'pull'],
    ['The id of the Cloud project', 'household'],
    ["A service account's key", ''],
    ['Connect Outlook', false],
    ['Use a local model', false],
    ['Use an Anthropic', true],
    ['API key', 'sk-ant-right'],
    ...HOUSEHOLD,
    ['Your Slack member id', 'UALEX'],
    ['Connect your mailbox', true],
    ['Keep its bills private', false],
  ]);
  for (const said of [
    'manifest_json=',
    'It starts with xoxb-',
    'Slack refuses',
    '/invite',
    'Publish app',
    'auth/branding',
    'site/privacy.html',
    'pubsub.googleapis.com',
    'Desktop app',
    'does not know this client',
    'ssh -N -L 3000:',
  ])
    expect(shown).toContain(said);
  for (const secret of [botToken, appToken, 'sk-ant-right']) expect(shown).not.toContain(secret);
  expect(saved()).toEqual({
    OTHER: 'a\nb',
    SLACK_BOT_TOKEN: botToken,
    SLACK_CHANNEL: channel,
    SLACK_APP_TOKEN: appToken,
    GOOGLE_CLIENT_ID: google.settings.clientId,
    GOOGLE_CLIENT_SECRET: google.settings.clientSecret,
    PUBSUB_TOPIC: TOPIC,
    PUBSUB_SUBSCRIPTION: SUBSCRIPTION,
    ANTHROPIC_API_KEY: 'sk-ant-right',
  });
  expect(statSync(path).mode & 0o777).toBe(0o600);
  expect(pubsub.subscriptions.get(SUBSCRIPTION)).toMatchObject({ topic: TOPIC });
  expect(pubsub.policies.get(TOPIC)?.bindings).toMatchObject([{ role: 'roles/pubsub.publisher' }]);
  const { read } = await testDatabase(ledger);
  expect(await read.member.findMany()).toMatchObject([{ name: 'Alex', slackId: 'UALEX', isAdmin: true }]);
  expect(await read.household.findFirst()).toMatchObject({ currency: 'EUR', timezone: 'Europe/Berlin' });
  expect(await read.mailbox.count()).toBe(1);

  const before = readFileSync(path, 'utf8');
  const keep: Script[number] = ['Keep these settings', true];
  await run([
    ['The https address', ''],
    keep,
    ['Connect Teams', false],
    keep,
    keep,
    ['Connect Outlook', false],
    ['Use a local model', false],
    keep,
  ]);
  expect(readFileSync(path, 'utf8')).toBe(before);
});

test('with a public address it asks for a Web client, and sets up push', async () => {
  const { run, client, pubsub, saved } = await newcomer();
  const account = 'renewals-push@household.iam.gserviceaccount.com';
  const shown = await run([
    ['The https address', 'renewals.example'],
    ['The https address', 'https://renewals.example/'],
    ...NO_CHAT,
    ...client,
    ['How should Renewals learn', 'push'],
    ['The id of the Cloud project', 'household'],
    ['The service account that signs', account],
    ["A service account's key", ''],
    ['Connect Outlook', true],
    ['Application (client) ID', APP_ID],
    ['Use a local model', false],
    ['Use an Anthropic', false],
    ...HOUSEHOLD,
    ['Connect your mailbox', false],
  ]);
  expect(shown).toMatch(
    /Web application.*\n +https:\/\/renewals.example\/connect\/gmail\/done\n +http:\/\/127.0.0.1:8417\/\n/,
  );
  expect(saved()).toMatchObject({
    RENEWALS_PUBLIC_URL: 'https://renewals.example',
    PUBSUB_PUSH_SERVICE_ACCOUNT: account,
  });
  expect(pubsub.subscriptions.get(`${SUBSCRIPTION}-push`)).toMatchObject({
    pushConfig: { pushEndpoint: 'https://renewals.example/pubsub/gmail' },
  });
});

test('Teams needs a public address, and its secret is tried at Microsoft before it is saved', async () => {
  const { run, saved } = await newcomer();
  const begin = (address: string): Script => [
    ['The https address', address],
    ['Connect Slack', false],
    ['Connect Teams', true],
  ];
  const rest = NOTHING.slice(-4);
  const ids: Script = [
    ['Microsoft App ID', APP_ID],
    ['App Tenant ID', TENANT_ID],
  ];
  expect(await run([...begin(''), ...rest, ...HOUSEHOLD, ['Connect your mailbox', false]])).toContain(
    'It needs a public https address',
  );

  const shown = await run([
    ['The https address', 'https://home.example/renewals'],
    ...begin('https://renewals.example'),
    ...ids,
    ["The client secret's value", TENANT_ID],
    ["The client secret's value", 'a-wrong-secret'],
    ['That did not work', 'retype'],
    ...ids,
    ["The client secret's value", APP_PASSWORD],
    ...rest,
    ['Your Entra object id', ''],
    ['Connect your mailbox', false],
  ]);
  for (const words of [
    'with no path',
    'https://renewals.example/api/messages',
    "That is the secret's id",
    'fault Teams',
    'Microsoft accepts them',
  ])
    expect(shown).toContain(words);
  expect(saved()).toMatchObject({ TEAMS_APP_ID: APP_ID, TEAMS_TENANT_ID: TENANT_ID, TEAMS_APP_PASSWORD: APP_PASSWORD });
});

test('broken settings in the file are mended, and one in the environment is named', async () => {
  const { run, saved, env } = await newcomer('PORT=eighty\nPUBSUB_TOPIC=projects/a/topics/b\nKEPT=1\n');
  const mailbox: Script = [
    ['Connect your mailbox', true],
    ['Keep its bills', false],
    ['Its address', 'ada@hotmail.com'],
    ['Try again', false],
  ];
  const shown = await run([
    ...NOTHING,
    ['A value for PORT', '8080'],
    ['A value for GOOGLE_CLIENT_ID', ''],
    ...HOUSEHOLD,
    ...mailbox,
  ]);
  expect(shown).toContain('Use "connect outlook"');
  expect(saved()).toEqual({ PORT: '8080', KEPT: '1' });
  env['RENEWALS_LOG_LEVEL'] = 'loud';
  await expect(run([...NOTHING])).rejects.toThrow(/RENEWALS_LOG_LEVEL must be.*comes from the environment/);
});

test('what was given on the page is found, and stays there until it is answered otherwise', async () => {
  const { run, saved, env, ledger } = await newcomer();
  const config = configFrom(env);
  const sealedValues = sealPart(config, {
    values: { ANTHROPIC_API_KEY: 'sk-ant-right' },
    yieldsTo: ['ANTHROPIC_API_KEY'],
  });
  const database = await testDatabase(ledger);
  await database.write(({ db }) => db.setting.create({ data: { part: 'claude', sealedValues } }));
  const before = NOTHING.slice(0, -1);
  await run([...before, ['Keep these settings', true], ...HOUSEHOLD, ['Connect your mailbox', false]]);
  expect([saved(), await database.read.setting.count()]).toEqual([{}, 1]);
  await run([...before, ['Keep these settings', false], ['Use an Anthropic', false], ['Connect your mailbox', false]]);
  expect(await database.read.setting.count()).toBe(0);
});
