import { expect, test } from 'vitest';
import { z } from 'zod';
import { examineConnections } from '../../src/app/doctor/connections.js';
import { openProviders } from '../../src/app/open-services.js';
import { listenToProviders } from '../../src/intake/connections/listen.js';
import { readLedger } from '../../src/ledger/ledger.js';
import type { Connection } from '../../src/ports/connection.js';
import type { Provider } from '../../src/ports/provider.js';
import { testHousehold } from '../support/household.js';

test('a provider with no mailbox needs only its own object to be connected, used, checked and given back', async () => {
  const calls: string[] = [];
  const note = async (what: string, connection: Connection) => void calls.push(`${what} with ${connection.secret()}`);
  const planner: Provider = {
    name: 'planner',
    title: 'Planner',
    company: 'Planner Ltd',
    hasMailbox: false,
    signIn: {
      word: 'planner',
      summary: 'Connect a planner',
      arguments: ['user'],
      fields: { user: z.string() },
      by: 'input',
      finish: async (_, { user }) => ({
        name: String(user),
        secret: 'first',
        remember: () => ({ shelf: 7 }),
        missing: [],
      }),
    },
    open: () => ({
      calendar: (connection) => ({
        put: ({ title }) => note(`${title} on shelf ${JSON.stringify(connection.state['shelf'])}`, connection),
        remove: async () => {},
        list: async () => [],
      }),
      check: (connection) => connection.replaceSecret('second'),
      release: (connection) => note('release', connection),
      async listen(listener) {
        for (const connection of await listener.connections()) await note('listen', connection);
        return { routes: [], stop: async () => {} };
      },
    }),
  };
  const home = await testHousehold();
  const { services } = home;
  Object.assign(services, openProviders([planner], services.config, services.clock));

  expect(await home.json('connect planner sams-plans --private', 'Sam')).toMatchObject({ isPrivate: true });
  await expect(home.run('connect planner sams-plans')).rejects.toThrow('another member');
  expect([await home.db.source.count(), await home.json('mailboxes', 'Sam')]).toEqual([0, []]);
  await home.run('add Harbour --amount 480 --every P1Y --next 2026-12-01', 'Sam');
  expect(await home.settle()).toEqual([]);
  await (await listenToProviders(services)).stop();

  const examined = async (name: string) =>
    examineConnections(services, await readLedger(services), await home.member(name));
  expect(await examined('Sam')).toContainEqual({
    name: 'sams-plans',
    state: 'ok',
    detail: 'Planner answers. It last worked on 1 Mar 2026 at 12:00.',
  });
  expect(JSON.stringify(await examined('Alex'))).not.toContain('sams-plans');

  await home.run('member remove Sam');
  expect(await home.db.connection.count()).toBe(0);
  expect(calls).toEqual([
    'Last day to cancel Harbour on shelf 7 with first',
    'listen with first',
    'release with second',
  ]);
});
