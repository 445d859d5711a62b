import type { z } from 'zod';
import type { Config } from '../platform/config/config.js';
import type { StateChange } from './connection.js';

/** What a sign-in leaves. */
export interface Grant {
  /** The connection's name. For a mailbox, its address in lower case. */
  name: string;
  secret: string;
  /** A new connection's state is empty. One that is connected again keeps its place, so that it catches up. */
  remember: StateChange;
  /** What was asked for and not allowed, in words that follow "cannot". */
  missing: string[];
}

/** The command `connect WORD`. Every such command also takes `--private`. */
interface ConnectCommand {
  word: string;
  summary: string;
  arguments?: string[];
  fields: z.ZodRawShape;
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

/** The command's own input is all that it takes. */
interface DirectSignIn extends ConnectCommand {
  by: 'input';
  finish(config: Config, input: Record<string, unknown>): Promise<Grant>;
}

/** A failure that the member can mend is thrown as a `Refusal`. */
export type SignIn = BrowserSignIn | DirectSignIn;
