import type { Services } from '../../../src/ledger/services.js';
import type { Database } from '../../../src/platform/database/database.js';

export interface Sandbox {
  services: Services;
  /** Runs `work`, and then takes back all that it wrote. Calls may nest. */
  tryOut: (work: () => Promise<unknown>) => Promise<unknown>;
  /** How many writes have been made so far, kept or not. */
  writes: () => number;
}

const ROLL_BACK = new Error('The sandbox is done.');

/** The real ledger inside one transaction that is never committed, and one moment, so that every try starts alike. */
export async function inSandbox(services: Services, work: (sandbox: Sandbox) => Promise<void>) {
  const real = services.database;
  const outcome = real.write(async (transaction) => {
    const { db } = transaction;
    let writes = 0;
    async function savepoint<T>(inner: () => Promise<T>, keep: boolean) {
      let undo = true;
      await db.$executeRawUnsafe('SAVEPOINT try');
      try {
        const result = await inner();
        undo = !keep;
        return result;
      } finally {
        if (undo) await db.$executeRawUnsafe('ROLLBACK TO SAVEPOINT try');
        await db.$executeRawUnsafe('RELEASE SAVEPOINT try');
      }
    }
    const database: Database = {
      ...real,
      read: db,
      write: (inner) => savepoint(() => inner(transaction).finally(() => (writes += 1)), true),
      bookkeep: (inner) => savepoint(() => inner(db), true),
    };
    const now = services.clock();
    await work({
      services: { ...services, database, clock: () => now },
      tryOut: (inner) => savepoint(inner, false),
      writes: () => writes,
    });
    throw ROLL_BACK;
  });
  await outcome.catch((error: unknown) => {
    if (error !== ROLL_BACK) throw error;
  });
}
