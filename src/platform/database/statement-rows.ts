import type { Rows, Transaction } from './queries.js';

// Statement rows come by the hundred thousand, and Prisma makes several copies of each value that passes through it.
// So they go in, and come out, as one text of JSON with an array for each.

export type PlainRow = Omit<Rows.StatementRow, 'amountMinor' | 'isDirectDebit' | 'feedLine'> & {
  amountMinor: number;
  isDirectDebit?: boolean;
};

const COLUMNS = [
  'importId',
  'fingerprint',
  'vendorKey',
  'date',
  'description',
  'ownDescription',
  'currency',
  'amountMinor',
  'isDirectDebit',
] as const;

type Values = [string, string, string, string, string, string | null, string, number, unknown];

const NAMES = COLUMNS.map((column) => `"${column}"`).join(', ');
const TEXTS = 'value->>0, value->>1, value->>2, value->>3, value->>4, value->>5, value->>6';

const VALUES = {
  postgresql: `SELECT ${TEXTS}, (value->>7)::bigint, COALESCE((value->>8)::boolean, false) FROM json_array_elements($1::json)`,
  sqlite: `SELECT ${TEXTS}, value->>7, COALESCE(value->>8, 0) FROM json_each(?)`,
};

const OF_KEYS = {
  postgresql: `SELECT json_agg(json_build_array(${NAMES}))::text AS "rows" FROM "StatementRow"
    WHERE "vendorKey" = ANY (ARRAY(SELECT json_array_elements_text($1::json)))`,
  sqlite: `SELECT json_group_array(json_array(${NAMES})) AS "rows" FROM "StatementRow"
    WHERE "vendorKey" IN (SELECT value FROM json_each(?))`,
};

/** PostgreSQL refuses NUL, and half of a character. */
function jsonOf(value: unknown): string {
  const json = JSON.stringify(value);
  return json.includes('\\u') ? json.replace(/\\(?:u0000|ud[89a-f]..)|(\\.)/g, '$1') : json;
}

export async function insertStatementRows({ db, provider }: Transaction, rows: readonly PlainRow[]): Promise<void> {
  const values = rows.map((row) => COLUMNS.map((column) => row[column]));
  await db.$executeRawUnsafe(`INSERT INTO "StatementRow" (${NAMES}) ${VALUES[provider]}`, jsonOf(values));
}

/** In no order. */
export async function statementRowsOf(
  { db, provider }: Pick<Transaction, 'db' | 'provider'>,
  keys: readonly string[],
): Promise<PlainRow[]> {
  const [found] = await db.$queryRawUnsafe<{ rows: string | null }[]>(OF_KEYS[provider], jsonOf(keys));
  const rows: Values[] = JSON.parse(found?.rows ?? '[]');
  return rows.map((values) => ({
    importId: values[0],
    fingerprint: values[1],
    vendorKey: values[2],
    date: values[3],
    description: values[4],
    ownDescription: values[5],
    currency: values[6],
    amountMinor: values[7],
    isDirectDebit: Boolean(values[8]),
  }));
}

/**
 * The distinct words of the lines that are a bill's charges, and that may hold one of these folded texts. SQL cannot
 * fold accents, so every line that is not ASCII is among them.
 */
export function chargedLinesWith(
  { db, provider }: Pick<Transaction, 'db' | 'provider'>,
  texts: readonly string[],
): Promise<{ billId: string; sourceId: string; words: string }[]> {
  const words = `r."description" || ' ' || COALESCE(r."ownDescription", '')`;
  const holds = texts.map((_, at) => (provider === 'sqlite' ? `${words} LIKE ?` : `${words} ILIKE $${at + 1}`));
  // CROSS JOIN keeps SQLite to this order. Left to itself it tries every charge against every import.
  return db.$queryRawUnsafe(
    `SELECT DISTINCT c."billId", i."sourceId", ${words} AS "words"
    FROM "StatementRow" r CROSS JOIN "Charge" c CROSS JOIN "Import" i
    WHERE c."rowId" = r."fingerprint" AND i."id" = r."importId"
      AND (${[...holds, `OCTET_LENGTH(${words}) > LENGTH(${words})`].join(' OR ')})`,
    // To PostgreSQL a backslash is an escape.
    ...texts.map((text) => `%${text.replaceAll('\\', '_')}%`),
  );
}
