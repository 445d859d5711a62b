import { RateLimiterMemory } from 'rate-limiter-flexible';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { signInLines } from '../../src/app/offer-sign-in.js';
import { openChats } from '../../src/app/open-chats.js';
import { startService } from '../../src/app/serve.js';
import { readLedger } from '../../src/ledger/ledger.js';
import { terminalMember } from '../../src/ledger/members/terminal-member.js';
import { startHttpServer } from '../../src/platform/http/server.js';
import { testHousehold } from '../support/household.js';
import { startSlack } from '../support/slack/slack.js';
import { signedHeaders } from '../support/slack/transports.js';

const DIARY = 'add Diary --amount 3 --every P1M --next 2026-03-20 --private';

describe('what serve prints', () => {
  const screen = { port: 4711, output: { isTTY: true }, actingAs: undefined };

  it('has a link for a terminal, and none for a log', async () => {
    const home = await testHousehold();
    expect((await signInLines(home.services, { ...screen, output: {} })).join(' ')).toContain(
      'node dist/main.js login',
    );
    expect(await home.db.token.count()).toBe(0);
    expect((await signInLines(home.services, { ...screen, actingAs: 'Sam' })).join(' ')).toMatch(
      /as Sam.* http:\/\/127\.0\.0\.1:4711\/login\?token=rnw_/,
    );
  });

  it('leaves an empty ledger to its welcome, where there is one', async () => {
    const lines = async (env = {}) =>
      (await signInLines((await testHousehold({ members: [], env })).services, screen)).join(' ');
    expect(await lines()).not.toContain('token=');
    expect(await lines({ HOST: '0.0.0.0' })).toContain('token=');
  });
});

describe('in a terminal', () => {
  it('"Me" must say who they are before anybody else gets what is theirs alone', async () => {
    const home = await testHousehold({ members: [] });
    await home.run(DIARY);
    await expect(home.run('member add Noor --slack UNOOR')).rejects.toThrow('Who are you?');
    await home.run('member add Noor --slack UNOOR --i-am Ravi');
    expect([await home.json('list', 'Ravi'), await home.json('list', 'Noor')]).toMatchObject([
      [{ vendor: 'Diary' }],
      [],
    ]);
  });

  it('"Me" with a token is asked too, and may name themselves', async () => {
    const home = await testHousehold({ members: [] });
    await home.run('calendar');
    await expect(home.run('member add Ravi')).rejects.toThrow('Who are you?');
    await home.run('member add Ravi --i-am ravi');
    expect(await home.json('members')).toMatchObject([{ name: 'Ravi', admin: true }]);
  });

  it('nobody falls heir to the place of the member who left', async () => {
    const home = await testHousehold({ members: ['Sam', 'Samira'] });
    const who = async (named?: string, isAssistant = false) =>
      (await terminalMember(await readLedger(home.services), named, { isAssistant })).name;
    await home.run('member promote Samira');
    await home.run('member remove Sam');
    expect(await who()).toBe('Samira');
    await expect(who(undefined, true)).rejects.toThrow('Sam, who has left');
    await expect(who('Sam')).rejects.toThrow('Sam has left');
    await home.run(DIARY, 'Samira');
    await expect(who()).rejects.toThrow('Say who you are');
    expect(await who('Sami')).toBe('Samira');
  });
});

describe('behind a proxy', () => {
  const relayed = { 'x-forwarded-for': '192.0.2.7' };

  it("a flood does not turn Slack's own requests away", async () => {
    const slack = await startSlack();
    onTestFinished(() => slack.close());
    const { services } = await testHousehold({ env: slack.env });
    const routes = (await openChats(services)).flatMap((chat) => chat.routes);
    // Each request takes a whole minute's allowance, in place of 12,000 requests.
    const flood = vi.spyOn(RateLimiterMemory.prototype, 'consume');
    flood.mockImplementation(async function (this: RateLimiterMemory, key) {
      const used = await this.penalty(key, this.points);
      return used.isFirstInDuration ? used : Promise.reject(used);
    });
    onTestFinished(() => flood.mockRestore());
    const server = await startHttpServer({ host: '127.0.0.1', port: 0, routes, log: services.log });
    onTestFinished(() => server.close());
    const body = JSON.stringify({ type: 'url_verification', challenge: 'are-you-there' });
    const post = (secret?: string) =>
      fetch(`http://127.0.0.1:${server.port}/slack/events`, {
        method: 'POST',
        body,
        headers: { ...relayed, ...signedHeaders(body, { secret }) },
      });
    expect([(await post('a guess')).status, (await post('a guess')).status]).toEqual([401, 429]);
    expect(await (await post()).text()).toContain('are-you-there');
  });

  it('the metrics are not served', async () => {
    const service = await startService((await testHousehold({ env: { PORT: '0' } })).services);
    onTestFinished(() => service.stop());
    const scrape = async (headers = {}) =>
      (await fetch(`http://127.0.0.1:${service.port}/metrics`, { headers })).status;
    expect([await scrape(relayed), await scrape()]).toEqual([403, 200]);
  });
});
