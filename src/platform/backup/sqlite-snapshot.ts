import { openToRead } from '../database/sqlite/read-file.js';
import { appliedTo } from '../database/sqlite/migrate.js';
import type { Cell, Snapshot } from './snapshot.js';
import { rowsOf, tablesOf, type SqliteTable, type Value } from './sqlite-tables.js';

function cellOf(value: Value): Cell {
  if (value instanceof Date) return value.toISOString();
  return typeof value === 'bigint' ? String(value) : value;
}

export function sqliteSnapshot(file: string): Snapshot {
  const db = openToRead(file);
  function* cellsOf(table: SqliteTable): Generator<Cell[]> {
    for (const row of rowsOf(db, table)) yield row.map(cellOf);
  }
  try {
    return {
      migrations: appliedTo(db)
        .map(({ name }) => name)
        .toSorted(),
      tables: tablesOf(db).map((table) => ({
        name: table.name,
        columns: table.columns.map(({ name }) => name),
        rows: cellsOf(table),
      })),
      close: async () => void db.close(),
    };
  } catch (error) {
    db.close();
    throw error;
  }
}
