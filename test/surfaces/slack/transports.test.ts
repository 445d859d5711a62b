import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startService } from '../../../src/app/serve.js';
import { plainCard } from '../../../src/cards/blocks.js';
import { checkSlack } from '../../../src/surfaces/slack/check-slack.js';
import { openSlack } from '../../../src/surfaces/slack/open-slack.js';
import { startSlack } from '../../support/slack/slack.js';
import { signedHeaders } from '../../support/slack/transports.js';
import { buttonOf } from '../chat/driver.js';
import { householdFor, householdIn, priceRiseIn } from '../chat/household-in-chat.js';

test('over HTTP only a fresh, rightly signed request is taken', async () => {
  const home = await householdIn(await startSlack());
  const post = (body: string, headers: Record<string, string>) =>
    fetch(`${home.url}/slack/events`, { method: 'POST', body, headers });
  const body = 'command=%2Frenewals&user_id=UALEX&text=add+Gym+--amount+5';
  expect((await post(body, {})).status).toBe(401);
  expect((await post(body, signedHeaders(body, { secret: 'another' }))).status).toBe(401);
  expect((await post(body, signedHeaders(body, { ageSeconds: 400 }))).status).toBe(401);
  expect((await post(`${body}0`, signedHeaders(body))).status).toBe(401);
  expect(await home.json('list')).toEqual([]);

  expect(await (await post(body, signedHeaders(body))).json()).toMatchObject({
    response_type: 'ephemeral',
    text: 'Gym',
  });
  const challenge = JSON.stringify({ type: 'url_verification', challenge: 'echo' });
  expect(await (await post(challenge, signedHeaders(challenge))).json()).toEqual({ challenge: 'echo' });
});

test('a press that meets a busy ledger is stored in a file before it is acknowledged, and one left by a crash is answered', async () => {
  const slack = await startSlack();
  const { home, card } = await priceRiseIn(slack);
  const folder = join(home.services.config.dataDir, 'presses', 'slack');
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  const busy = home.services.database.write(() => held);
  await slack
    .press('Sam', card, 'Keep')
    .finally(() => expect(readdirSync(folder)).toHaveLength(1))
    .finally(release);
  await busy;
  await slack.waitFor('Sam', 'Passed to Alex');
  expect(readdirSync(folder)).toEqual([]);

  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, '1.json'), '{"userId": "UAL');
  writeFileSync(
    join(folder, '2.json'),
    JSON.stringify({ userId: 'UALEX', press: JSON.parse(buttonOf(card, 'Keep').value) }),
  );
  await home.serve();
  await expect.poll(() => card.buttons).toEqual([]);
  await expect.poll(() => readdirSync(folder)).toEqual([]);
});

test('Socket Mode starts during an outage, and comes back after a cut', async () => {
  const slack = await startSlack({ transport: 'socket' });
  slack.faults.inject('*', 503, 2);
  await householdIn(slack);
  slack.transport.drop();
  expect((await slack.command('Sam', 'list')).text).toContain('No bills yet');
});

test('a wrong token or channel is named at start, and all that can be mended by a check', async () => {
  const slack = await startSlack({ transport: 'socket' });
  const { services } = await householdFor([slack]);
  const settings = services.config.slack!;
  const start = async (changes: object) => {
    const connection = await openSlack(services, { ...settings, ...changes });
    await connection.start();
    onTestFinished(() => connection.stop());
    return connection.problem();
  };
  expect(await start({ botToken: 'xoxb-old' })).toMatch(/SLACK_BOT_TOKEN.*OAuth & Permissions/);
  expect(await start({ appToken: 'xapp-old' })).toMatch(/SLACK_APP_TOKEN.*connections:write/);
  expect(await start({ channel: 'CNOWHERE' })).toMatch(/CNOWHERE.*SLACK_CHANNEL/);

  expect((await checkSlack(settings)).map(({ ok }) => ok)).toEqual([true, true, true, true]);
  slack.workspace.botIsInChannel = false;
  slack.scopes.splice(slack.scopes.indexOf('files:read'), 1);
  const faults = (await checkSlack({ ...settings, appToken: 'xapp-old' })).filter(({ ok }) => !ok);
  expect(faults.map(({ detail }) => detail).join('\n')).toMatch(
    /lacks files:read.*\n.*\/invite @Renewals.*\n.*SLACK_APP_TOKEN/,
  );
});

test('a post is tried once, and says how it failed', async () => {
  const slack = await startSlack();
  const { services } = await householdFor([slack]);
  const connection = await openSlack(services, services.config.slack!);
  onTestFinished(() => connection.stop());
  const card = plainCard('Hello');
  const kim = { id: 'kim', name: 'Kim', slackId: 'UKIM', teamsId: null };

  slack.faults.inject('post', 'lost_reply');
  await expect(connection.chat.post(card, null)).rejects.toThrow('Slack did not take a card');
  expect(slack.shownTo('channel')).toHaveLength(1);
  slack.faults.inject('post', 429);
  await expect(connection.chat.post(card, null)).rejects.toMatchObject({ retryAfterMs: 1000 });
  slack.workspace.botIsInChannel = false;
  await expect(connection.chat.post(card, null)).rejects.toThrow('/invite @Renewals');
  expect(connection.problem()).toContain('/invite @Renewals');

  slack.workspace.departed.add('Kim');
  expect(await connection.chat.post(card, kim)).toBeNull();
  expect(await connection.chat.post(card, { ...kim, slackId: null })).toBeNull();
  slack.workspace.botIsInChannel = true;
  await connection.chat.post(card, null);
  expect(connection.problem()).toBeNull();
  expect(slack.shownTo('channel')[1]?.raw).toMatchObject({ unfurl_links: 'false', unfurl_media: 'false' });
});

test('with its tokens refused the service runs and says why, a post throws the cause, and all recovers by itself', async () => {
  const slack = await startSlack({ transport: 'socket' });
  slack.workspace.tokenFault = 'account_inactive';
  const home = await householdFor([slack]);
  const connection = await openSlack(home.services, home.services.config.slack!);
  const failure = await connection.chat.post(plainCard('Hello'), null).catch((error: unknown) => error);
  expect(failure).toMatchObject({ name: 'Error', message: expect.stringMatching(/SLACK_BOT_TOKEN .account_inactive/) });

  const service = await startService(home.services);
  onTestFinished(() => service.stop());
  const metrics = async () => (await fetch(`http://127.0.0.1:${service.port}/metrics`)).text();
  expect(await metrics()).toContain('renewals_working{part="chat"} 0');
  slack.workspace.tokenFault = null;
  expect((await slack.command('Sam', 'list')).text).toContain('No bills yet');
  await expect.poll(metrics, { interval: 600 }).toContain('renewals_working{part="chat"} 1');
});
