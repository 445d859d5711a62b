import pg from 'pg';
import { appliedTo } from '../database/postgresql/migrate.js';
import { isBackedUp, quoted, type Cell, type Snapshot } from './snapshot.js';

const ROWS_A_FETCH = 1000;

const SELECT_TABLES = `SELECT table_name::text AS name, array_agg(column_name::text ORDER BY ordinal_position) AS columns
  FROM information_schema.columns JOIN information_schema.tables USING (table_schema, table_name)
  WHERE table_schema = 'public' AND table_type = 'BASE TABLE' GROUP BY table_name ORDER BY table_name`;

export async function postgresqlSnapshot(url: string): Promise<Snapshot> {
  const client = new pg.Client({
    connectionString: url,
    application_name: 'renewals',
    keepAlive: true,
    connectionTimeoutMillis: 15_000,
  });
  // The next query reports the loss.
  client.on('error', () => {});
  // The driver would read these in this machine's zone.
  client.setTypeParser(pg.types.builtins.TIMESTAMP, (text) => new Date(`${text.replace(' ', 'T')}Z`).toISOString());

  async function* rowsOf(table: string): AsyncGenerator<Cell[]> {
    await client.query(`DECLARE backup NO SCROLL CURSOR FOR SELECT * FROM ${quoted(table)}`);
    for (;;) {
      const { rows } = await client.query<Cell[]>({ text: `FETCH ${ROWS_A_FETCH} FROM backup`, rowMode: 'array' });
      if (rows.length === 0) break;
      yield* rows;
    }
    await client.query('CLOSE backup');
  }

  try {
    await client.connect();
    await client.query(`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;
      SET LOCAL search_path = public; SET LOCAL DateStyle = ISO; SET LOCAL extra_float_digits = 3`);
    const { rows: tables } = await client.query<{ name: string; columns: string[] }>(SELECT_TABLES);
    return {
      migrations: (await appliedTo(client)).map(({ name }) => name).toSorted(),
      tables: tables.filter(({ name }) => isBackedUp(name)).map((table) => ({ ...table, rows: rowsOf(table.name) })),
      close: () => client.end(),
    };
  } catch (error) {
    await client.end();
    throw error;
  }
}
