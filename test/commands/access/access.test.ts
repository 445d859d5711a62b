import { describe, expect, it } from 'vitest';
import { readLedger } from '../../../src/ledger/ledger.js';
import { tokenHolder } from '../../../src/ledger/members/tokens.js';
import { testHousehold } from '../../support/household.js';

const secretIn = ({ url }: { url: string }) => /rnw_[\w-]{43}/.exec(url)![0];

describe('login', () => {
  it.each<[Record<string, string>, string]>([
    [{ PORT: '3100' }, 'http://127.0.0.1:3100/login?'],
    [{ HOST: '0.0.0.0' }, 'http://localhost:3000/login?'],
    [{ HOST: '::1' }, 'http://[::1]:3000/login?'],
    [{ RENEWALS_PUBLIC_URL: 'https://bills.home.example/' }, 'https://bills.home.example/login?'],
  ])('with %j links to %s', async (env, start) => {
    expect((await (await testHousehold({ env })).run('login')).text).toContain(start);
  });

  it("is for whoever asked, and ends only that member's earlier link", async () => {
    const home = await testHousehold();
    const links = [
      await home.json('login', 'Sam'),
      await home.json('login', 'Alex'),
      (await home.run('login', 'Sam', 'slack')).data,
    ];
    const ledger = await readLedger(home.services);
    const holders = await Promise.all(links.map((link) => tokenHolder(ledger, secretIn(link), ['login'])));
    expect(holders.map((holder) => holder?.member.name)).toEqual([undefined, 'Alex', 'Sam']);
  });
});

describe('calendar', () => {
  it('gives the same address until it is renewed', async () => {
    const home = await testHousehold();
    const first = await home.run('calendar');
    expect(await home.json('calendar')).toEqual(first.data);
    expect((await home.press(first.card, 'Make a new address')).data).not.toEqual(first.data);
    await expect(home.run('calendar --renew --off')).rejects.toThrow('not both');
  });

  it('says how to get an address that it can no longer decrypt', async () => {
    const home = await testHousehold();
    await home.run('calendar');
    await home.services.database.write(({ db }) =>
      db.token.updateMany({ data: { details: '{"sealed":"v1.a.b.c.d"}' } }),
    );
    await expect(home.run('calendar')).rejects.toThrow('calendar --renew');
    expect(secretIn(await home.json('calendar --renew'))).toBeTruthy();
  });
});

it.each(['login', 'calendar'])('%s stores no secret as it is', async (command) => {
  const home = await testHousehold();
  const secret = secretIn(await home.json(command));
  expect(JSON.stringify([await home.db.token.findMany(), await home.db.event.findMany()])).not.toContain(secret);
});
