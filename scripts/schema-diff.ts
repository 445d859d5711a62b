import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import {
  bindMigrationAwareSqlAdapterFactory,
  ColumnTypeEnum,
  type SqlMigrationAwareDriverAdapterFactory,
} from '@prisma/driver-adapter-utils';
import type { DiffTarget, SchemaEngine } from '@prisma/schema-engine-wasm';
import { PrismaBetterSqlite3 } from '../src/platform/generated/sqlite-adapter.js';
import { schemaFor } from './schemas.js';

// Prisma's native schema engine is a download. Its WebAssembly build comes from the registry, and so works offline.
async function loadEngine(): Promise<typeof SchemaEngine> {
  const folder = dirname(createRequire(import.meta.url).resolve('@prisma/schema-engine-wasm'));
  const bindings = await import(pathToFileURL(join(folder, 'schema_engine_bg.js')).href);
  const { instance } = await WebAssembly.instantiate(readFileSync(join(folder, 'schema_engine_bg.wasm')), {
    './schema_engine_bg.js': bindings,
  });
  bindings['__wbg_set_wasm'](instance.exports);
  const start = instance.exports['__wbindgen_start'];
  if (typeof start === 'function') start();
  return bindings.SchemaEngine;
}

// Comparing two schema texts reads no database, but the engine takes its dialect from a connection, and asks its version.
function absentPostgresql(): SqlMigrationAwareDriverAdapterFactory {
  const identity = { provider: 'postgres', adapterName: '@prisma/adapter-pg' } as const;
  const refuse = () => Promise.reject(new Error('A schema diff has no database to change.'));
  const version = {
    columnNames: ['exists', 'version', 'numeric_version'],
    columnTypes: [ColumnTypeEnum.Boolean, ColumnTypeEnum.Text, ColumnTypeEnum.Int32],
    rows: [[true, 'PostgreSQL 15.0', 150_000]],
  };
  const connect = async () => ({
    ...identity,
    queryRaw: async () => version,
    executeRaw: async () => 0,
    executeScript: async () => {},
    startTransaction: refuse,
    dispose: async () => {},
  });
  return { ...identity, connect, connectToShadowDb: refuse };
}

let engine: Promise<typeof SchemaEngine> | undefined;

/** The SQL that turns one schema into another, or null where they need none. `from` is null for an empty database. */
export async function diffSchemas(provider: string, from: string | null, to: string): Promise<string | null> {
  const target = (schema: string): DiffTarget => ({
    tag: 'schemaDatamodel',
    files: [{ path: 'schema.prisma', content: schemaFor(schema, provider) }],
  });
  const adapter = provider === 'sqlite' ? new PrismaBetterSqlite3({ url: ':memory:' }) : absentPostgresql();
  const differ = await (
    await (engine ??= loadEngine())
  ).new(
    { datamodels: [['schema.prisma', schemaFor(to, provider)]] },
    () => {},
    bindMigrationAwareSqlAdapterFactory(adapter),
  );
  const { exitCode, stdout } = await differ.diff({
    from: from === null ? { tag: 'empty' } : target(from),
    to: target(to),
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
  if (exitCode === 0 || !stdout) return null;
  // Even with IF NOT EXISTS, this would need a privilege that a hosted database may not give.
  return `${stdout.replace('-- CreateSchema\nCREATE SCHEMA IF NOT EXISTS "public";', '').trim()}\n`;
}
