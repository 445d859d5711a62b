import { expect, onTestFinished, test } from 'vitest';
import { doctor } from '../../../src/app/doctor/doctor.js';
import { changedSettings } from '../../../src/app/open-services.js';
import { startService } from '../../../src/app/serve.js';
import { configFrom } from '../../../src/platform/config/config.js';
import { storedParts, withStoredParts } from '../../../src/platform/setup/stored-settings.js';
import { startClaude } from '../../support/claude.js';
import { testHousehold } from '../../support/household.js';
import { startLocalModel } from '../../support/local-model.js';
import { startSlack } from '../../support/slack/slack.js';
import { APP_ID } from '../../support/teams/issuer.js';
import { priceChange, receipts } from '../../support/vendor-mails.js';
import { servePage, siteAt, type Shown } from '../../surfaces/web/visitor.js';

const NEXT = 'Check and go on';

test('Slack is set up, checked at each answer and used with no restart, and its tokens are never shown', async () => {
  const slack = await startSlack({ transport: 'socket' });
  onTestFinished(() => slack.close());
  const { SLACK_BOT_TOKEN, SLACK_APP_TOKEN, SLACK_CHANNEL, SLACK_API_URL } = slack.env as Record<string, string> & {
    [name in 'SLACK_BOT_TOKEN' | 'SLACK_APP_TOKEN' | 'SLACK_CHANNEL' | 'SLACK_API_URL']: string;
  };
  const home = await testHousehold({ env: { SLACK_API_URL, PORT: '0' } });
  await home.import(receipts('Streamly', '2026-02-25', 3, '15.49'));
  const service = await startService(home.services);
  onTestFinished(() => service.stop());
  const alex = await siteAt(home, service).signIn();
  const pages: Shown[] = [await alex.press(await alex.get('/connections'), 'Set up Slack')];
  const answer = async (typed: Record<string, string>) => (
    pages.unshift(await alex.press(pages[0]!, NEXT, typed)),
    pages[0]!.text
  );

  expect(pages[0]!.html).toContain('manifest_json=');
  expect(await answer({ SLACK_BOT_TOKEN: SLACK_APP_TOKEN })).toContain('It starts with xoxb-');
  expect(await answer({ SLACK_BOT_TOKEN: 'xoxb-1-wrong' })).toMatch(/Slack refuses "Bot token".*Under Install App/);
  expect(await answer({ SLACK_BOT_TOKEN })).toContain('Signed in as');
  // An earlier form that is sent again answers nothing.
  expect((await alex.press(pages[1]!, NEXT, { SLACK_CHANNEL })).text).toContain('Channel id');
  slack.workspace.botIsInChannel = false;
  expect(await answer({ SLACK_CHANNEL })).toContain('The bot is not in');
  slack.workspace.botIsInChannel = true;
  await answer({});
  expect(await home.db.setting.count()).toBe(0);
  expect(await answer({ SLACK_APP_TOKEN })).toContain('It is saved, and in use.');

  await slack.waitFor('channel', 'Slack was set up by Alex');
  await home.import([priceChange('Streamly', '2026-03-01', ['15.49', '17.99'], '2026-03-25')]);
  await slack.press('Alex', await slack.waitFor('channel', 'Streamly is raising its price'), 'Keep');
  await expect.poll(() => home.db.decision.findFirst()).toMatchObject({ choice: 'keep' });

  const connections = await alex.get('/connections');
  const shown = [...pages, connections, await alex.press(connections, 'Change Slack')].map(({ html }) => html);
  const stored = [await home.db.setting.findMany(), await home.db.event.findMany(), await home.db.message.findMany()];
  for (const secret of [SLACK_BOT_TOKEN, SLACK_APP_TOKEN])
    expect(JSON.stringify([shown, stored])).not.toContain(secret);
  expect(JSON.stringify((await doctor(() => configFrom(home.env), undefined)).data)).toContain(
    'Socket Mode can connect',
  );

  expect((await alex.press(connections, 'Remove Slack')).text).toContain('Slack Not set up');
  expect([home.services.config.slack, await home.db.setting.count()]).toEqual([null, 0]);
});

test('a Slack token that is refused shows on the page of a service that runs on', async () => {
  const slack = await startSlack();
  onTestFinished(() => slack.close());
  const home = await testHousehold({ env: { ...slack.env, SLACK_BOT_TOKEN: 'xoxb-1-wrong', PORT: '0' } });
  const service = await startService(home.services);
  onTestFinished(() => service.stop());
  const alex = await siteAt(home, service).signIn();
  expect((await alex.get('/')).text).toContain('Cards may not be reaching the chat');
  const page = await alex.get('/connections');
  expect(page.text).toMatch(/Slack Needs attention Slack refuses SLACK_BOT_TOKEN .*is set in the environment/);
  expect(page.html).not.toContain('/setup/slack');
  expect((await alex.post('/setup/slack', { _token: page.formToken })).status).toBe(422);
});

test('only an admin sets or removes the key, it survives a rotation, and the environment wins', async () => {
  const claude = await startClaude();
  onTestFinished(() => claude.close());
  const home = await testHousehold({ env: { ANTHROPIC_BASE_URL: claude.url } });
  const site = await servePage(home);
  const [alex, sam] = [await site.signIn(), await site.signIn('Sam')];
  const form = await alex.press(await alex.get('/connections'), 'Set up Claude');
  await alex.press(form, NEXT, { ANTHROPIC_API_KEY: 'sk-ant-right' });
  expect(home.services.model?.title).toBe('Claude');

  const { formToken: _token, text } = await sam.get('/');
  expect(text).toContain('Claude was set up by Alex');
  for (const fields of [{ _token }, { _token, remove: 'true' }] as Record<string, string>[])
    expect((await sam.post('/setup/claude', fields)).status).toBe(422);
  expect((await sam.get('/setup/claude')).status).toBe(404);

  if (!home.services.config.secretKey) await home.run('key rotate');
  const started = async (env: object) => {
    const config = configFrom({ ...home.env, ...env });
    return withStoredParts(config, await storedParts(home.db, config)).claude?.apiKey;
  };
  expect([await started({}), await started({ ANTHROPIC_API_KEY: '' })]).toEqual(['sk-ant-right', 'sk-ant-right']);
  expect(await started({ ANTHROPIC_API_KEY: 'sk-ant-own' })).toBe('sk-ant-own');

  home.services.config.secretKey = 'not-the-key-that-was-used';
  Object.assign(home.services, await changedSettings(home.services));
  expect((await alex.get('/connections')).text).toContain('Claude Needs attention Its settings do not open');
});

test("a local model's address reaches this machine only if the operator lists it, and a stored key goes to no new one", async () => {
  const [server, other] = [await startLocalModel(), await startLocalModel()];
  const setUp = async (env: Record<string, string>) => {
    const home = await testHousehold({ env });
    const alex = await (await servePage(home)).signIn();
    const form = await alex.press(await alex.get('/connections'), 'Set up Local model');
    return {
      alex,
      page: await alex.press(form, NEXT, { ...server.env, RENEWALS_LOCAL_MODEL_KEY: 'a-key-of-its-own' }),
    };
  };
  expect((await setUp({})).page.text).toContain('127.0.0.1 is on this machine');
  expect(server.requests).toEqual([]);
  const { alex, page } = await setUp({ RENEWALS_LOCAL_HOSTS: '127.0.0.1' });
  expect(page.text).toContain('It is saved');
  const again = await alex.press(await alex.get('/connections'), 'Change Local model');
  expect((await alex.press(again, NEXT, other.env)).text).toContain('It is saved');
  expect([server, other].map(({ requests }) => JSON.stringify(requests).includes('a-key-of-its-own'))).toEqual([
    true,
    false,
  ]);
});

test('a public address opens the way to Teams and signs nobody out, and Google and Microsoft are set up', async () => {
  const home = await testHousehold();
  const { GOOGLE_CLIENT_ID, GOOGLE_CLIENT_SECRET, ...rest } = home.env as Record<string, string>;
  home.services.config = configFrom(rest);
  const alex = await (await servePage(home)).signIn();
  const begin = async (title: string) => alex.press(await alex.get('/connections'), `Set up ${title}`);
  expect((await alex.get('/connections')).text).toContain('It needs a public address first');
  await alex.press(await begin('Public address'), NEXT, { answer: 'https://renewals.example' });
  expect((await begin('Teams')).text).toMatch(/renewals.example\/api\/messages.*Microsoft App ID.*App Tenant ID/);

  const client = await alex.press(await begin('Google'), 'Yes');
  const wrong = await alex.press(client, NEXT, {
    GOOGLE_CLIENT_ID: GOOGLE_CLIENT_ID!,
    GOOGLE_CLIENT_SECRET: 'another',
  });
  expect(wrong.text).toContain('does not know this client');
  await alex.press(wrong, NEXT, { GOOGLE_CLIENT_SECRET: GOOGLE_CLIENT_SECRET! });
  await alex.press(await begin('Microsoft'), NEXT, { answer: APP_ID });
  expect((await alex.get('/connections')).text).toContain('Sign in with Google Sign in with Microsoft');
});
