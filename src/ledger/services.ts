import type { Config } from '../platform/config/config.js';
import type { Secrets } from '../platform/secrets/secrets.js';
import type { Model } from '../ports/model.js';
import type { Client, Provider } from '../ports/provider.js';
import type { LedgerStore } from './ledger.js';

/** The ledger, with the outside services. */
export interface Services extends LedgerStore {
  config: Config;
  secrets: Secrets;
  providers: readonly Provider[];
  /** Of the providers that are set up, by name. */
  clients: ReadonlyMap<string, Client>;
  model: Model | null;
}
