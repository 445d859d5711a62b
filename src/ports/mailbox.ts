import type { StateChange } from './connection.js';

export interface StoredMail {
  id: string;
  threadId: string;
  raw: Uint8Array;
  receivedAt: Date;
  folder: 'inbox' | 'sent' | 'drafts' | 'spam' | 'trash';
  /** It is in Sent as well, at a provider that keeps one copy of a mail to oneself. */
  isAlsoSent?: boolean;
  /** For a provider that counts what is downloaded. */
  remember?: StateChange;
}

export interface MailChanges {
  /** Oldest first. Null where the provider has lost track, so that the gap must be listed. */
  ids: string[] | null;
  /** Until this is stored, the same mail is named again. Where no mail came, it may be dropped. */
  remember: StateChange;
}

export interface MailQuery {
  after: Date;
  before?: Date;
  /** The provider may leave out mail with no billing word. Without this, it may leave out large mail with no document. */
  likelyBills?: boolean;
  /** Sent mail and spam are listed only from then on. */
  allFoldersAfter?: Date;
  page?: string;
}

export interface OutgoingMail {
  actionId: string;
  from: { name: string; address: string };
  to: string;
  subject: string;
  text: string;
  replyTo?: { threadId: string; messageId: string | null };
}

export interface SentMail {
  id: string;
  threadId: string;
}

/** The provider no longer knows this page of a list, so the list must begin again. */
export class StalePage extends Error {}

/** The mail has certainly not left. After any other failure of `send`, it may have. */
export class NotSent extends Error {
  constructor(
    message: string,
    readonly worthRetrying: boolean,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** One member's mail, whoever provides it. Every call may throw `AccessRevoked`, which also means not sent. */
export interface Mailbox {
  /** The server whose `Authentication-Results` count here. `*.DOMAIN` is any of a domain's, and with '' none counts. */
  receiver: string;
  /** Background reading has used up what the provider allows it for now. */
  isBudgetSpent?: boolean;
  /** What has come or been sent since the sign-in, or since the last changes that were remembered. */
  changes(signal?: AbortSignal): Promise<MailChanges>;
  /** Newest first, and with no drafts. */
  list(query: MailQuery, signal?: AbortSignal): Promise<{ ids: string[]; nextPage: string | null }>;
  /** Null for mail that is gone. Background reads leave part of the quota to new mail. */
  fetch(id: string, pace: 'now' | 'background', signal?: AbortSignal): Promise<StoredMail | null>;
  /** For a provider that gives many mails as fast as one, in any order. What it leaves out is fetched singly. */
  fetchMany?(ids: readonly string[], signal?: AbortSignal): AsyncIterable<StoredMail>;
  /** Tried once and never again. */
  send(mail: OutgoingMail): Promise<SentMail>;
  saveDraft(mail: OutgoingMail): Promise<{ id: string }>;
  /** Looks in Sent for a mail whose outcome is unknown. */
  findSent(mail: OutgoingMail, since: Date): Promise<SentMail | null>;
}
