import { expect, onTestFinished, test, vi } from 'vitest';
import { plainCard } from '../../../src/cards/blocks.js';
import { writeLedger } from '../../../src/ledger/ledger.js';
import { startHttpServer } from '../../../src/platform/http/server.js';
import { saveChannel } from '../../../src/surfaces/teams/addresses.js';
import { checkTeams } from '../../../src/surfaces/teams/check-teams.js';
import { openTeams } from '../../../src/surfaces/teams/open-teams.js';
import { newKeys, signedToken, TENANT_ID } from '../../support/teams/issuer.js';
import { startTeams } from '../../support/teams/teams.js';
import { CHANNEL } from '../../support/teams/tenant.js';
import { householdFor } from '../chat/household-in-chat.js';

const ADD = 'add Gym --amount 30 --every monthly';
const OTHER_TENANT = {
  channelData: { tenant: { id: 'another' } },
  conversation: { id: 'a:Alex', conversationType: 'personal' },
};

test('only a token that the Bot Framework signed for this bot, from Teams and from this tenant, is taken', async () => {
  // botbuilder prints each token that it refuses.
  const printed = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => printed.mockRestore());
  const teams = await startTeams({ signed: true, addedBy: null });
  const { services, json } = await householdFor([teams]);
  const connection = await openTeams(services, services.config.teams!, teams.cloud);
  await connection.start();
  const server = await startHttpServer({ host: '127.0.0.1', port: 0, routes: connection.routes, log: services.log });
  onTestFinished(() => server.close().then(() => connection.stop()));
  await teams.attach(`http://127.0.0.1:${server.port}`);
  const statusOf = async (token: string | null, more: object = {}) =>
    (await teams.post(teams.message('Alex', 'Alex', ADD, more), token ? { authorization: `Bearer ${token}` } : {}))
      .status;

  const good = signedToken(teams.url);
  teams.faults.inject('other', 500);
  expect(await statusOf(good)).toBe(503);
  const emulators = {
    iss: 'https://sts.windows.net/d6d49420-f39b-4df7-a1dc-d59a935871db/',
    ver: '1.0',
    appid: 'another',
  };
  for (const token of [
    null,
    'rubbish',
    `${Buffer.from('{"alg":"none","kid":"key"}').toString('base64url')}.${good.split('.')[1]}.`,
    signedToken(teams.url, {}, newKeys().privateKey),
    signedToken(teams.url, { aud: 'another bot' }),
    signedToken(teams.url, { iss: 'https://issuer.example' }),
    signedToken(teams.url, emulators),
    signedToken(teams.url, { exp: Math.floor(Date.now() / 1000) - 3600 }),
    signedToken(`${teams.url}/elsewhere`),
  ]) {
    expect(await statusOf(token)).toBe(401);
  }
  expect(await statusOf(good, OTHER_TENANT)).toBe(403);
  expect(await statusOf(good, { ...OTHER_TENANT, channelData: {} })).toBe(403);
  expect(await statusOf(good, { channelId: 'webchat' })).toBe(403);
  expect(await json('list')).toEqual([]);
  expect(await services.database.read.chatAddress.count()).toBe(0);

  expect((await teams.say('Alex', ADD)).text).toContain('Gym');
});

test('wrong credentials are named at start, and an outage is not taken for them', async () => {
  const teams = await startTeams({ signed: true });
  const { services } = await householdFor([teams]);
  const settings = services.config.teams!;
  const start = async (changes: object) => {
    const connection = await openTeams(services, { ...settings, ...changes }, teams.cloud);
    await connection.start();
    await connection.stop();
    return connection.problem();
  };
  expect(await start({ appPassword: 'its id' })).toContain("TEAMS_APP_PASSWORD. Copy the client secret's value");
  expect(await start({ appId: 'another' })).toContain('TEAMS_APP_ID in this tenant');
  expect(await start({ tenantId: 'another' })).toContain('TEAMS_TENANT_ID. Copy');
  teams.faults.inject('*', 503, 2);
  await start({});
  expect(await checkTeams(settings, teams.cloud)).toMatchObject([
    { ok: false, detail: expect.stringContaining('503') },
  ]);
  expect(await checkTeams(settings, teams.cloud)).toMatchObject([{ ok: true }]);
});

test('TEAMS_LOCAL serves no web page, no proxy and no other tenant', async () => {
  const teams = await startTeams();
  const home = await householdFor([teams], { TEAMS_TENANT_ID: TENANT_ID });
  await home.serve();
  const message = teams.message('Alex', 'Alex', ADD);
  expect((await teams.post(message, { origin: 'https://page.example' })).status).toBe(403);
  expect((await teams.post(message, { 'x-forwarded-for': '192.0.2.1' })).status).toBe(403);
  expect((await teams.post({ ...message, ...OTHER_TENANT })).status).toBe(403);
  expect((await teams.post({ type: 'message' })).status).toBe(400);
  expect(await home.json('list')).toEqual([]);
});

test('a secret that expires is named by each post and as the problem, until Microsoft takes it again', async () => {
  const teams = await startTeams({ signed: true });
  const { services } = await householdFor([teams]);
  await writeLedger(services, (writing) => saveChannel(writing, { serviceUrl: teams.url, conversationId: CHANNEL }));
  const connection = await openTeams(services, services.config.teams!, teams.cloud);
  await connection.start();
  onTestFinished(() => connection.stop());
  const post = () => connection.chat.post(plainCard('Hello'), null);
  await post();

  teams.tenant.secretHasExpired = true;
  await expect(post()).rejects.toThrow("Teams refuses the bot's token");
  await expect(post()).rejects.toMatchObject({ name: 'Error', message: expect.stringContaining('has expired') });
  expect(connection.problem()).toContain('TEAMS_APP_PASSWORD');
  teams.tenant.secretHasExpired = false;
  await post();
  await expect.poll(() => connection.problem()).toBeNull();
});
