export interface StoredMail {
  id: string;
  threadId: string;
  raw: Uint8Array;
  receivedAt: Date;
  folder: 'inbox' | 'sent' | 'drafts' | 'spam' | 'trash';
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

/** The owner must sign in again. Retrying is useless. */
export class AccessRevoked extends Error {}

/** The provider has said when it may be asked again. Asking sooner can prolong the wait. */
export class MailboxPaused extends Error {
  constructor(readonly until: Date) {
    super(
      `The mailbox is over its provider's limit, and is left alone until ${until.toISOString().slice(0, 16).replace('T', ' ')} UTC.`,
    );
  }

  get retryAfterMs(): number {
    return this.until.getTime() - Date.now();
  }
}

/** The provider no longer knows the cursor, so the gap must be rescanned. */
export class StaleCursor extends Error {}

/** The owner left this out when signing in, and must sign in again to allow it. */
export class NotGranted extends Error {}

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

/** One member's mail, whoever provides it. Every method may throw `AccessRevoked`, which also means not sent. */
export interface Mailbox {
  /** The server whose `Authentication-Results` count here. */
  receiver: string;
  profile(): Promise<{ address: string; cursor: string }>;
  watch(topic: string, signal?: AbortSignal): Promise<{ cursor: string; expiresAt: Date }>;
  stopWatching(): Promise<void>;
  /** Oldest first. */
  addedSince(cursor: string, signal?: AbortSignal): Promise<{ ids: string[]; cursor: string }>;
  /**
   * Newest first, and with no drafts. `likelyBills` lets the provider leave out mail that has no billing word; without
   * it, it may leave out large mail that holds no document. Sent mail and spam come only from `allFoldersAfter` on.
   */
  list(
    query: {
      after: Date;
      before?: Date;
      likelyBills?: boolean;
      allFoldersAfter?: Date;
      page?: string;
    },
    signal?: AbortSignal,
  ): Promise<{ ids: string[]; nextPage: string | null }>;
  /** Null for mail that is gone. Background reads leave part of the quota to new mail. */
  fetch(id: string, pace: 'now' | 'background', signal?: AbortSignal): Promise<StoredMail | null>;
  /** Tried once and never again. */
  send(mail: OutgoingMail): Promise<SentMail>;
  saveDraft(mail: OutgoingMail): Promise<{ id: string }>;
  /** Looks in Sent for a mail whose outcome is unknown. */
  findSent(mail: OutgoingMail, since: Date): Promise<SentMail | null>;
}
