import type { SniffedFile } from '../input-file.js';
import type { ContractOptions, OpenContract } from './open-contract.js';

const TABLES = /\.(?:[ct]sv|ofx|qfx|qif|xlsx?|xml|json|sta|mt940)$/i;

/** The contract that a file holds, or null. A table is spared the loading of the readers of prose. */
export async function contractIn(file: SniffedFile, options: ContractOptions): Promise<OpenContract | null> {
  if (!options.isNamed && TABLES.test(file.name)) return null;
  return (await import('./open-contract.js')).openContract(file, options);
}
