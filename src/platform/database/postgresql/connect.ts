import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { messageOf, Refusal } from '../../../values/refusal.js';
import { PrismaClient } from '../../generated/postgresql/client.js';
import type { PrismaClient as SqliteClient } from '../../generated/sqlite/client.js';
import { redact } from '../../redact.js';
import { openBossQueue } from './queue.js';
import { type Connection, LOCK_WAIT_MS, TRANSACTION_LIMITS, type WriteKind } from '../connection.js';
import { asFault, DatabaseFault } from '../faults.js';
import { guardAdapter } from '../guarded-adapter.js';
import { readMigrations } from '../migrations.js';
import { LOCKS, migratePostgresql } from './migrate.js';

function openPool(url: string, settings: string, max: number): pg.Pool {
  const pool = new pg.Pool({
    connectionString: url,
    application_name: 'renewals',
    max,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    connectionTimeoutMillis: 15_000,
    // In another zone, instants would be stored shifted.
    // oxlint-disable-next-line typescript/no-misused-promises -- the pool awaits it, whatever its types say
    onConnect: (client) => client.query(`SET TIME ZONE 'UTC'; SET search_path = public; ${settings}`),
  });
  // A dropped connection is replaced, and its next query reports the loss. Unheard, the event would end the process.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));
  return pool;
}

/** Both clients come from one schema, but their types are not assignable to each other. This is the one cast. */
function clientOn(pool: pg.Pool): SqliteClient {
  const factory = new PrismaPg(pool);
  const client: unknown = new PrismaClient({
    adapter: {
      provider: factory.provider,
      adapterName: factory.adapterName,
      connect: async () => guardAdapter(await factory.connect()),
    },
    errorFormat: 'minimal',
    transactionOptions: TRANSACTION_LIMITS,
  });
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion
  return client as SqliteClient;
}

function lockStatement(kind: WriteKind): string {
  const flush = kind === 'ledger' ? '' : `, set_config('synchronous_commit', 'off', true)`;
  return `SELECT pg_advisory_xact_lock(${LOCKS[kind]})${flush}`;
}

export async function connectPostgresql(url: string): Promise<Connection> {
  const readers = openPool(url, 'SET default_transaction_read_only = on', 5);
  // The idle limit frees the lock of a process that has frozen or been cut off.
  const writers = openPool(
    url,
    `SET lock_timeout = ${LOCK_WAIT_MS}; SET idle_in_transaction_session_timeout = '5min'; SET default_transaction_isolation = 'read committed'`,
    // One for each kind of write, and one on which pg-boss makes a queue meanwhile.
    3,
  );
  const read = clientOn(readers);
  const writer = clientOn(writers);
  async function close(): Promise<void> {
    await Promise.all([read.$disconnect(), writer.$disconnect()]);
    await Promise.all([readers.end(), writers.end()]);
  }
  try {
    await migratePostgresql(writers, readMigrations('postgresql'));
    return {
      queue: await openBossQueue(writers),
      provider: 'postgresql',
      read,
      transact: (kind, work) =>
        writer.$transaction(async (db) => {
          await db.$executeRawUnsafe(lockStatement(kind));
          return work(db);
        }),
      close,
    };
  } catch (error) {
    await close();
    const fault = asFault(error);
    if (fault instanceof DatabaseFault || fault instanceof Refusal) throw fault;
    throw new DatabaseFault(
      `The PostgreSQL ledger cannot be opened (${redact(messageOf(error))}). Check DATABASE_URL.`,
      { cause: error },
    );
  }
}
