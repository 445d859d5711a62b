import pg from 'pg';
import { expect, test } from 'vitest';
import { stateOf as storedState } from '../../../src/ledger/connections.js';
import { readMigrations } from '../../../src/platform/database/migrations.js';
import { migratePostgresql } from '../../../src/platform/database/postgresql/migrate.js';
import { openSqlite } from '../../../src/platform/database/sqlite/driver.js';
import { migrateSqlite } from '../../../src/platform/database/sqlite/migrate.js';
import { ledgerFileOf } from '../../../src/platform/database/sqlite/connect.js';
import { stateOf } from '../../../src/providers/google/state.js';
import { testDatabase, testLedger } from '../../support/database.js';

const at = (day: number) => new Date(Date.UTC(2026, 2, day, 9, 30, 0, 123));
const stored = (day: number) => `'${at(day).toISOString().replace('Z', '+00:00')}'`;

/** In the first release's tables: a private mailbox with every column set, and one that was disconnected. */
const ROWS = `
  INSERT INTO "Source" ("id", "kind", "key", "name", "ownerId", "isPrivate", "addedOn") VALUES
    ('a', 'gmail', 'ada@home.example', 'ada@home.example', 'ada', true, '2026-03-01'),
    ('b', 'gmail', 'ben@home.example', 'ben@home.example', 'ben', false, '2026-03-01');
  INSERT INTO "Mailbox" ("sourceId", "sealedToken", "scopes", "cursor", "lastError", "scan", "connectedAt", "syncedAt",
    "syncFailingSince", "watchRenewedAt", "watchExpiresAt", "watchFailingSince", "revokedAt", "backfilledAt")
  VALUES ('a', 'sealed', 'one two', '900000000000000000064', 'Why', '{}', ${[1, 2, 3, 4, 5, 6, 7, 8].map(stored).join()});
  INSERT INTO "Message" ("id", "key", "card", "createdAt") VALUES ('m', 'mailbox-revoked:a:1', '{}', ${stored(7)});
  INSERT INTO "CalendarEntry" ("key", "memberId", "billId", "kind", "date", "title", "description", "sourceId")
  VALUES ('k', 'ada', 'bill', 'later', '2026-04-01', '', '', 'a');`;

test('a mailbox of 0.1.0 becomes a connection, and loses nothing', async () => {
  const where = await testLedger({ migrated: false });
  if (where.databaseUrl) {
    const pool = new pg.Pool({ connectionString: where.databaseUrl });
    await migratePostgresql(pool, readMigrations('postgresql').slice(0, 1));
    await pool.query(ROWS);
    await pool.end();
  } else {
    await migrateSqlite(ledgerFileOf(where.dataDir), readMigrations('sqlite').slice(0, 1));
    openSqlite(ledgerFileOf(where.dataDir)).exec(ROWS).close();
  }

  const { read: db } = await testDatabase(where);
  const connections = await db.connection.findMany({ include: { mailbox: true } });
  expect(connections).toMatchObject([
    {
      provider: 'google',
      name: 'ada@home.example',
      ownerId: 'ada',
      isPrivate: true,
      sealedSecret: 'sealed',
      lastError: 'Why',
      connectedAt: at(1),
      workedAt: at(2),
      failingSince: at(3),
      notifyFailingSince: at(6),
      revokedAt: at(7),
      mailbox: { sourceId: 'a', scan: '{}', backfilledAt: at(8) },
    },
  ]);
  const { id } = connections[0]!;
  expect(stateOf(storedState(connections[0]!))).toEqual({
    scopes: 'one two',
    cursor: '900000000000000000064',
    watchRenewedAt: at(4),
    watchExpiresAt: at(5),
  });
  expect(await db.source.count({ where: { kind: 'mailbox', provider: 'google' } })).toBe(2);
  expect(await db.message.findMany()).toMatchObject([{ key: `connection-revoked:${id}:1` }]);
  expect(await db.calendarEntry.findMany()).toMatchObject([{ connectionId: id }]);
});
