import type { z } from 'zod';
import type { Card, Form } from '../ports/card.js';
import type { Member } from '../ledger/members/members.js';
import type { Services } from '../ledger/services.js';
import { Refusal } from '../values/refusal.js';

export type Surface = 'terminal' | 'slack' | 'teams' | 'web';

/** What only a terminal can do while a command runs. All of it stays off standard output under `--json`. */
export interface Terminal {
  print(line: string): void;
  /** Null when input ends, or when `signal` aborts. */
  readLine(signal: AbortSignal): Promise<string | null>;
  /** Asks with nothing shown. With no person there it reads all input if `isPiped`, and is null otherwise. */
  readSecret?(label: string, isPiped: boolean): Promise<string | null>;
  /** A person is there to answer a question. */
  isAttended?: boolean;
  /** `share` runs from 0 to 1. */
  progress(label: string, share: number): void;
}

export interface Call {
  services: Services;
  member: Member;
  surface: Surface;
  terminal?: Terminal;
}

/** Seen only by whoever asked. */
export interface Reply {
  card: Card;
  /** What `--json` prints. */
  data: unknown;
  /** Shown in place of the card wherever a form can be. */
  form?: Form;
  /** Part of the work was refused, so a terminal exits with 1. */
  failed?: boolean;
  /** The card that was pressed turns into the outcome by itself, so a chat need not show this reply as well. */
  shownOnCard?: boolean;
  /** What happened, for a surface that shows its own page in place of the card. */
  summary?: string;
  /** A last line for a terminal, kept apart from the JSON. */
  afterword?: string;
}

export interface Command<Input extends z.ZodObject = z.ZodObject> {
  /** One or two words. */
  name: string;
  summary: string;
  /** Fields that are typed bare, in order. One that ends in `...` takes all the words that the others leave. */
  arguments?: string[];
  /** Every other field is a flag: `termEnd` is `--term-end`. `describe` gives its help, and a flag without help is hidden. */
  input: Input;
  /** The field that holds a password or a token. Only a form may fill it. */
  secret?: string;
  who: 'member' | 'admin';
  /** It reads this machine's files or shows a secret, so no other surface may run it. */
  terminalOnly?: boolean;
  /** It must leave the ledger as it is, and make none where there is none. */
  storesNothing?: boolean;
  /** It shows and does nothing personal, so a terminal need not know which admin is typing. */
  sameForAll?: boolean;
  /** Only buttons and forms run it, so help leaves it out. */
  unlisted?: boolean;
  run(call: Call, input: z.output<Input>): Promise<Reply>;
}

export function defineCommand<Input extends z.ZodObject>(command: Command<Input>): Command<Input> {
  return command;
}

/** The words do not make a command, as opposed to a command that is refused. */
export class WrongUsage extends Refusal {}
