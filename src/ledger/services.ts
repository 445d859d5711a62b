import type { Claude } from '../providers/claude/claude.js';
import type { MailAccounts } from '../ports/mail-accounts.js';
import type { Config } from '../platform/config/config.js';
import type { Secrets } from '../platform/secrets/secrets.js';
import type { LedgerStore } from './ledger.js';

/** The ledger, with the outside services that are configured. */
export interface Services extends LedgerStore {
  config: Config;
  secrets: Secrets;
  accounts: MailAccounts | null;
  claude: Claude | null;
}
