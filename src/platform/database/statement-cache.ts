import type Sqlite from 'better-sqlite3';

const MOST_STATEMENTS = 250;

/** What Prisma's adapter asks of a statement. */
interface Prepared {
  run(): Sqlite.RunResult;
  bind(values: unknown[]): Pick<Prepared, 'run'> & {
    reader: boolean;
    columns(): Sqlite.ColumnDefinition[];
    raw(): { all(): unknown[] };
  };
}

/** SQLite's own `bind` is for good, so the values are passed with each run instead. */
function reusable(statement: Sqlite.Statement): Prepared {
  const { reader } = statement;
  const columns = reader ? statement.raw().columns() : [];
  return {
    run: () => statement.run(),
    bind: (values) => ({
      reader,
      run: () => statement.run(values),
      columns: () => columns,
      raw: () => ({ all: () => statement.all(values) }),
    }),
  };
}

function isConnection(value: unknown): value is Sqlite.Database {
  return value instanceof Object && 'prepare' in value && 'pragma' in value;
}

/** The adapter compiles its SQL anew for every query, which takes longer than most queries do. */
export function reuseStatements<Adapter extends object>(adapter: Adapter): Adapter {
  const connection: unknown = Reflect.get(adapter, 'client');
  if (!isConnection(connection)) return adapter;
  const compile = connection.prepare.bind(connection);
  const cache = new Map<string, Prepared>();
  Reflect.set(connection, 'prepare', (sql: string): Prepared => {
    const prepared = cache.get(sql) ?? reusable(compile(sql));
    // Setting it anew keeps the map in order of last use.
    cache.delete(sql);
    cache.set(sql, prepared);
    if (cache.size > MOST_STATEMENTS) cache.delete(cache.keys().next().value ?? sql);
    return prepared;
  });
  return adapter;
}
