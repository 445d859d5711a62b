import { connectionOf } from '../../ledger/connections.js';
import type { Services } from '../../ledger/services.js';
import type { Listener, Listening } from '../../ports/provider.js';
import { SYNC_JOB } from '../mailboxes/job-names.js';

function listenerFor(services: Services, provider: string): Listener {
  const { database, log } = services;
  const working = { provider, revokedAt: null };
  return {
    connections: async () =>
      (await database.read.connection.findMany({ where: working })).map((row) => connectionOf(services, row)),
    async notified(name) {
      const where = { connection: { ...working, name } };
      for (const { sourceId } of await database.read.mailbox.findMany({ where, select: { sourceId: true } }))
        await database.write(({ enqueue }) => enqueue(SYNC_JOB, sourceId));
    },
    warn: (problem) => log.warn(problem),
  };
}

/** Starts each provider's way of hearing of new mail. */
export async function listenToProviders(services: Services): Promise<Listening> {
  const all: Listening[] = [];
  const stop = async (): Promise<void> => {
    await Promise.all(all.map((each) => each.stop()));
  };
  try {
    for (const [name, client] of services.clients)
      if (client.listen) all.push(await client.listen(listenerFor(services, name)));
  } catch (error) {
    await stop();
    throw error;
  }
  return { routes: all.flatMap(({ routes }) => routes), stop };
}
