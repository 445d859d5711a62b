import type { Member } from '../../ledger/members/members.js';
import type { StatementFlags } from '../../readers/statements/read-statement.js';

export interface ImportOptions {
  member: Member;
  /** Names the account where the file does not. */
  account?: string;
  /** Only the member sees the bills that the files show. */
  isPrivate?: boolean;
  /** The bill whose contract the files are. */
  bill?: string;
  flags: StatementFlags;
  /** `share` runs from 0 to 1 for each file. */
  onProgress?: (file: string, share: number) => void;
}

export interface ImportResult {
  file: string;
  kind?: 'mail' | 'statement' | 'subscriptions' | 'contract';
  /** What `imports undo` takes. Null where the file held nothing new. */
  importId?: string | null;
  /** Mails, statement lines or listed subscriptions. */
  read?: number;
  /** Of those, the ones that were stored now. For mail, only those about a bill count. */
  added?: number;
  /** Those that a statement or a list was taken in. */
  currencies?: string[];
  sourceIds?: string[];
  /** What earlier imports brought was corrected, so their summaries are out of date. */
  changedEarlier?: boolean;
  remarks?: string[];
  error?: string;
}
