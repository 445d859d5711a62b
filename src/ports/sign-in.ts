import type { z } from 'zod';
import type { Config } from '../platform/config/config.js';
import { Refusal } from '../values/refusal.js';
import type { CommandInput } from './card.js';
import type { Connection, StateChange } from './connection.js';

/** What a sign-in leaves. */
export interface Grant {
  /** The connection's name. For a mailbox, its address in lower case. */
  name: string;
  /** The server and user that were signed in to, where that proves nothing of the name. */
  login?: string;
  secret: string;
  /** A new connection's state is empty. One that is connected again keeps its place, so that it catches up. */
  remember: StateChange;
  /** What was asked for and not allowed, in words that follow "cannot". */
  missing: string[];
  /** What else its owner should know. */
  remark?: string;
}

export type KnownConnection = Pick<Connection, 'name' | 'state'>;

/** The command `connect WORD`. Every such command also takes `--private`. */
interface ConnectCommand {
  word: string;
  summary: string;
  arguments?: string[];
  /** A form shows each field's `title` as its label, and its description as the hint. */
  fields: z.ZodRawShape;
  /** The input with which this connection is signed in to again. */
  again?(connection: KnownConnection): CommandInput;
  unlisted?: boolean;
  /** Said before a newcomer's first sign-in. */
  advice?: string;
}

/** One trip to a provider's consent page. */
export interface Attempt {
  url: string;
  /** The secret that the browser brings back. */
  state: string;
  /** Whatever `finish` will need. It is stored sealed. */
  memo: string;
}

/** The member allows access in a browser, which the provider then sends back to us. */
export interface BrowserSignIn extends ConnectCommand {
  by: 'browser';
  begin(config: Config, input: Record<string, unknown>, redirectUri: string): Promise<Attempt>;
  finish(config: Config, attempt: Attempt, redirectedTo: string): Promise<Grant>;
}

/** Who signs in, and from where. */
export interface Asker {
  config: Config;
  memberName: string;
  /** Whoever has a terminal on this machine may name its own hosts and those of its network. */
  isAtTerminal: boolean;
  /** Their connections at this provider. */
  earlier: readonly (KnownConnection & { isPrivate: boolean })[];
}

/** What a member is shown before they give their secret. */
export interface Briefing {
  /** Their input, with the servers that were found. Given again, it leads to the same hosts. */
  input: CommandInput;
  /** Where the secret will go. */
  hosts: string[];
  /** The hosts were looked up, so the secret must wait until the member has seen them. */
  isDiscovered: boolean;
  /** How to get the secret. */
  help: { steps: string; link?: string };
}

/** The hosts could not be found. The page asks for these fields, after the `reason`. */
export class FieldsNeeded extends Refusal {
  constructor(
    readonly reason: string,
    readonly fields: string[],
  ) {
    super(`${reason} Give them with ${fields.map((field) => `--${field}`).join(' and ')}.`);
  }
}

/** This account is connected with `connect WORD` instead. */
export class OtherSignIn extends Refusal {
  constructor(
    readonly reason: string,
    readonly word: string,
  ) {
    super(`${reason} Use "connect ${word}" for this mailbox.`);
  }
}

/** The command's own input is all that it takes. */
export interface DirectSignIn extends ConnectCommand {
  by: 'input';
  /** One more field of the input, which is never typed as a flag, shown or sent through a chat. */
  secret?: {
    name: string;
    label: string;
    /** Finds and vets the hosts, and sends them nothing of the member's. */
    brief(asker: Asker, input: Record<string, unknown>): Promise<Briefing>;
  };
  /** Gets the briefing's input, with the secret. */
  finish(asker: Asker, input: Record<string, unknown>): Promise<Grant>;
}

/** A failure that the member can mend is thrown as a `Refusal`. */
export type SignIn = BrowserSignIn | DirectSignIn;
