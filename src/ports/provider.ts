import type { Clock } from '../platform/clock.js';
import type { Config } from '../platform/config/config.js';
import type { Routes } from '../platform/http/routes.js';
import type { Diagnosis } from '../platform/setup/diagnosis.js';
import type { SetupPart } from '../platform/setup/part.js';
import type { BankFeed } from './bank-feed.js';
import type { Calendar } from './calendar.js';
import type { Connection, ConnectionState, StateChange } from './connection.js';
import type { Mailbox } from './mailbox.js';
import type { Model } from './model.js';
import type { SignIn } from './sign-in.js';

interface OutsideService {
  /** What an admin must give before it can be used. */
  setUp?: SetupPart;
  /** What `renewals doctor` says of the household's settings for it. */
  examine?(config: Config): Promise<Diagnosis[]>;
}

export interface ModelProvider extends OutsideService {
  /** Null unless the settings choose it. */
  open(config: Config): Model | null;
}

/** A service at which members connect accounts of their own. */
export interface Provider extends OutsideService {
  /** Stored with each connection, so it never changes. */
  name: string;
  /** What people call the service, and who runs it. */
  title: string;
  company: string;
  hasMailbox: boolean;
  signIn: SignIn;
  /** Null while it lacks a setting, and `notSetUp` then says which. It calls nothing until it is used. */
  open(config: Config, clock: Clock): Client | null;
  notSetUp?: string;
  /** Where a member can take the access back by hand. */
  accessPage?: string;
  /** What its sign-in does not allow, in words that follow "cannot". */
  missing?(state: ConnectionState): string[];
  /** The likely cause of lost access, and how to keep it from happening again. */
  whyRevoked?(connection: { connectedAt: Date; workedAt: Date | null }, now: Date): string;
  /** An address that opens one of a mailbox's mails. */
  linkToMail?(address: string, mailId: string): string;
  /** Forgets whatever may have changed at the provider since a backup was made. */
  afterRestore?: StateChange;
}

/** A provider with its settings. It has the parts that its connections give. */
export interface Client {
  mailbox?(connection: Connection): Mailbox;
  /** Whether this mailbox was connected with no way, or no leave, to send. */
  isReadOnly?(state: ConnectionState): boolean;
  /** Null where the owner did not allow this use of it. */
  calendar?(connection: Connection, use: 'write' | 'read'): Calendar | null;
  bankFeed?(connection: Connection): BankFeed;
  /** One small call, which throws with what is wrong and how to mend it. A provider that rations its calls has none. */
  check?(connection: Connection): Promise<void>;
  /** Gives the access back, once the connection has been deleted. Some providers let only its owner do that. */
  release?(connection: Connection): Promise<void | 'by hand'>;
  /** Hears of new mail while the service runs. Every mailbox is polled as well. */
  listen?(listener: Listener): Promise<Listening>;
  /** Whether `listen` hears of this mailbox's new mail, where it need not ask to. */
  isWatched?(state: ConnectionState): boolean;
  notifications?: Notifications;
}

export interface Listener {
  /** This provider's working connections, for one that keeps a line open to each. */
  connections(): Promise<Connection[]>;
  /** Has the mailbox with this address synced. It resolves once that is stored, and an unknown address is dropped. */
  notified(address: string): Promise<void>;
  warn(problem: string): void;
}

export interface Listening {
  routes: Routes[];
  stop(): Promise<void>;
}

/** For a provider that must be asked, again and again, to go on telling of a mailbox's new mail. */
export interface Notifications {
  isDue(state: ConnectionState): boolean;
  lastUntil(state: ConnectionState): Date | null;
  renew(connection: Connection, signal: AbortSignal): Promise<StateChange>;
  /** What to do when renewing fails. */
  mend: string;
}
