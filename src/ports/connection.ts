/** What a provider keeps about one connection, such as cursors and scopes. It is stored as JSON, and nobody else reads it. */
export type ConnectionState = Record<string, unknown>;

/** It is applied to the state as it then stands, in the transaction that stores what came with it. */
export type StateChange = (state: ConnectionState) => ConnectionState;

/** One member's sign-in, as it stood when the work began. */
export interface Connection {
  id: string;
  /** A mailbox's address, or whatever else tells its owner's accounts apart. */
  name: string;
  state: ConnectionState;
  /** Throws a `Refusal` where the secret key does not open it. */
  secret(): string;
  /** For a provider that hands out a new secret as the old one is used. */
  replaceSecret(secret: string): Promise<void>;
}

/** The owner must sign in again. Retrying is useless. */
export class AccessRevoked extends Error {}

/** The owner left this out when signing in, and must sign in again to allow it. */
export class NotGranted extends Error {}

/** The provider has said when it may be asked again. Asking sooner can prolong the wait. */
export class ConnectionPaused extends Error {
  constructor(readonly until: Date) {
    const end = until.toISOString().slice(0, 16).replace('T', ' ');
    super(`The connection is over its provider's limit, and is left alone until ${end} UTC.`);
  }

  get retryAfterMs(): number {
    return this.until.getTime() - Date.now();
  }
}
