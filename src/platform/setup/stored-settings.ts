import { existsSync } from 'node:fs';
import { z } from 'zod';
import { messageOf } from '../../values/refusal.js';
import { configFrom, type Config } from '../config/config.js';
import { openDatabase, type Queries } from '../database/database.js';
import { loadSecrets } from '../secrets/secrets.js';

const contents = z.object({
  values: z.record(z.string(), z.string()),
  /** The variables of which any, in the environment, puts all of `values` aside. */
  yieldsTo: z.array(z.string()),
});

/** What an admin gave on the page for one part. One with a `fault` has no values. */
export type StoredPart = z.output<typeof contents> & { part: string; fault: string | null };

export function sealPart(config: Config, given: z.output<typeof contents>): string {
  return loadSecrets(config).seal(JSON.stringify(given));
}

/** One that cannot be used must not stop the service, or there would be no page to mend it on. */
export async function storedParts(db: Queries, config: Config): Promise<StoredPart[]> {
  return (await db.setting.findMany({ orderBy: { part: 'asc' } })).map(({ part, sealedValues }) => {
    try {
      const stored = contents.parse(JSON.parse(loadSecrets(config).open(sealedValues)));
      configFrom({}, stored.values);
      return { part, ...stored, fault: null };
    } catch (error) {
      return { part, values: {}, yieldsTo: [], fault: messageOf(error) };
    }
  });
}

/** The same, for a command that has no ledger open and must not make one. */
export async function storedPartsOnDisk(config: Config): Promise<StoredPart[]> {
  const { ledgerFileOf } = await import('../database/sqlite/connect.js');
  if (!config.databaseUrl && !existsSync(ledgerFileOf(config.dataDir))) return [];
  const database = await openDatabase(config);
  return storedParts(database.read, config).finally(() => database.close());
}

/** A part yields as a whole, so that a secret from one place never goes to an account or a host from the other. */
export function valuesUnder(environment: Record<string, string>, parts: readonly StoredPart[]): Record<string, string> {
  const standing = parts.filter(({ yieldsTo }) => !yieldsTo.some((name) => name in environment));
  return Object.fromEntries(
    standing.flatMap(({ values }) => Object.entries(values)).filter(([name]) => !(name in environment)),
  );
}

/** It is `config` itself where these parts change nothing. */
export function withStoredParts(config: Config, parts: readonly StoredPart[]): Config {
  const { environment, page } = config.variables;
  const values = valuesUnder(environment, parts);
  if (JSON.stringify(values) === JSON.stringify(page)) return config;
  const { publicUrl, slack, teams, google, microsoft, claude, localModel, variables } = configFrom(environment, values);
  return { ...config, publicUrl, slack, teams, google, microsoft, claude, localModel, variables };
}
