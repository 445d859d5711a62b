import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { slackAppLink } from '../../../src/surfaces/slack/check-slack.js';
import { slackManifest } from '../../../src/surfaces/slack/slack-manifest.js';

const FOLDER = new URL('../../../src/surfaces/slack/', import.meta.url);
const source = readdirSync(FOLDER)
  .map((file) => readFileSync(new URL(file, FOLDER), 'utf8'))
  .join('\n');
const found = (pattern: RegExp) => [...new Set([...source.matchAll(pattern)].map(([, name = '']) => name))];

/** What each thing that the code does needs, by Slack's reference. */
const SCOPES: Record<string, string[]> = {
  'apps.connections.open': [],
  'auth.test': [],
  'chat.postEphemeral': ['chat:write'],
  'chat.postMessage': ['chat:write'],
  'chat.update': ['chat:write'],
  'conversations.history': ['channels:history', 'groups:history', 'im:history'],
  'conversations.info': ['channels:read', 'groups:read'],
  'conversations.open': ['im:write'],
  'users.info': ['users:read'],
  'views.open': [],
  'views.publish': [],
  'views.update': [],
  app_home_opened: [],
  app_mention: ['app_mentions:read'],
  message: ['im:history'],
  command: ['commands'],
  url_private: ['files:read'],
};

test('the manifest asks for exactly the scopes and events that the code uses', () => {
  const methods = found(/(?:\bclient|clientFor\([^()]*\))\s*\.(\w+(?:\s*\.\w+)+)\(/g).map((name) =>
    name.replace(/\s/g, ''),
  );
  const events = found(/\bapp\.event\('(\w+)'/g);
  const used = [...methods, ...events, ...found(/\bapp\.(command)\(/g), ...found(/\.(url_private)\b/g)];
  expect(used.toSorted()).toEqual(Object.keys(SCOPES).toSorted());

  const { oauth_config, settings } = slackManifest(null);
  expect(oauth_config.scopes).toEqual({ bot: [...new Set(used.flatMap((name) => SCOPES[name] ?? []))].toSorted() });
  expect(settings.event_subscriptions['bot_events']).toEqual(
    events.map((name) => (name === 'message' ? 'message.im' : name)).toSorted(),
  );
});

test('the link makes an app for Socket Mode, or for the public address', () => {
  const manifestIn = (link: string) => JSON.parse(new URL(link).searchParams.get('manifest_json') ?? '');
  expect(manifestIn(slackAppLink(null)).settings).toMatchObject({
    socket_mode_enabled: true,
    interactivity: { is_enabled: true },
  });
  const url = 'https://bills.example/slack/events';
  expect(manifestIn(slackAppLink('https://bills.example'))).toMatchObject({
    features: { slash_commands: [{ command: '/renewals', url, should_escape: true }] },
    settings: {
      socket_mode_enabled: false,
      interactivity: { request_url: url },
      event_subscriptions: { request_url: url },
    },
  });
});
