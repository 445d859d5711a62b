/** The database itself is in trouble. It is no `Refusal`: the request was fine, and may be tried again. */
export class DatabaseFault extends Error {
  override readonly name: string = 'DatabaseFault';
}

const FULL = 'The disk that holds the ledger is full. Free some space and try again; what was saved before is safe.';
const LOCKED = 'The ledger is locked by another program, which has held it too long. Close that program and try again.';
export const DAMAGED =
  'The ledger is damaged, or is not a Renewals ledger. Run `renewals restore FILE --force` with your latest backup, which `renewals doctor` names; the damaged file is kept aside.';
const LOST = 'The connection to PostgreSQL was lost. Check that the server is running, and try again.';
const UNREACHABLE = 'PostgreSQL cannot be reached. Check that it is running, and the host and port in DATABASE_URL.';

/** By SQLite result code, PostgreSQL SQLSTATE, system error code or the kind that Prisma's adapters give. */
const CAUSES: [RegExp, string][] = [
  [/^(SQLITE_FULL|SQLITE_IOERR_SHMSIZE|ENOSPC|EDQUOT|53100)$/, FULL],
  [/^(SQLITE_BUSY.*|SQLITE_LOCKED.*|55P03)$/, LOCKED],
  [/^(SQLITE_CORRUPT.*|SQLITE_NOTADB|XX001|XX002)$/, DAMAGED],
  [
    /^SQLITE_IOERR/,
    'The disk that holds the ledger failed to read or write. Check that it is not full, over quota or failing.',
  ],
  [
    /^(SQLITE_CANTOPEN.*|SQLITE_READONLY.*|SQLITE_PERM)$/,
    'The ledger cannot be opened for writing. Check that this user owns the data folder (RENEWALS_DATA_DIR) and the files in it.',
  ],
  [/^(28P01|28000)$/, 'PostgreSQL refused the sign-in. Check the user and password in DATABASE_URL.'],
  [/^3D000$/, 'The database that DATABASE_URL names does not exist. Create it with `createdb`, or mend the name.'],
  [/^42501$/, 'The PostgreSQL user lacks a privilege. Make the user in DATABASE_URL the owner of its database.'],
  [/^53300$/, 'PostgreSQL has no connection free. Raise max_connections, or run fewer processes.'],
  [/^(08...|57P0[1-5]|25P03|ConnectionClosed|ECONNRESET|EPIPE)$/, LOST],
  [
    /^(DatabaseNotReachable|SocketTimeout|ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|ETIMEDOUT)$/,
    UNREACHABLE,
  ],
];

/** For an error that is known to come from the database's driver: a `DatabaseFault` where the cause is known. */
export function asFault(error: unknown): unknown {
  if (error instanceof DatabaseFault || !(error instanceof Error)) return error;
  const details = error.cause instanceof Object ? error.cause : {};
  const codes = [Reflect.get(error, 'code'), Reflect.get(details, 'originalCode'), Reflect.get(details, 'kind')];
  for (const code of codes) {
    const cause = typeof code === 'string' && CAUSES.find(([pattern]) => pattern.test(code));
    if (cause) return new DatabaseFault(cause[1], { cause: error });
  }
  // The pg driver gives these no code.
  if (/connection timeout|timeout exceeded when trying to connect/.test(error.message))
    return new DatabaseFault(UNREACHABLE, { cause: error });
  if (/^Connection terminated|is not queryable$/.test(error.message)) return new DatabaseFault(LOST, { cause: error });
  return error;
}

export function isDamage(error: unknown): boolean {
  return explainDatabaseError(error) === DAMAGED;
}

export function isDiskFull(error: unknown): boolean {
  return explainDatabaseError(error) === FULL;
}

/** What to tell a person, if the database is the cause of `error`. Otherwise null. */
export function explainDatabaseError(error: unknown): string | null {
  let current = error;
  for (let depth = 0; depth < 5 && current instanceof Error; depth++) {
    if (current instanceof DatabaseFault) return current.message;
    current = current.cause;
  }
  return null;
}
