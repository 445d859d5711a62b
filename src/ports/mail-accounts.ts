import type { Calendar } from './calendar.js';
import type { Mailbox } from './mailbox.js';

export interface Grant {
  sourceId: string;
  sealedToken: string;
  scopes: string;
}

/** Opens what a member's sign-in gave access to. */
export interface MailAccounts {
  mailbox(grant: Grant): Promise<Mailbox>;
  /** Null where the member did not grant this use of their calendar. */
  calendar(grant: Grant, use: 'write' | 'read'): Promise<Calendar | null>;
}
