import { z } from 'zod';
import type { Config } from '../../platform/config/config.js';
import type { Connection, ConnectionState } from '../../ports/connection.js';
import { presetOfDomain, presetOfHost, type Preset } from './presets.js';
import { parseServer, type Server } from './servers.js';

const imapState = z.object({
  imap: z.string(),
  /** Null for a mailbox that is only read. */
  smtp: z.string().nullable(),
  user: z.string(),
  receiver: z.string(),
  vouchedHosts: z.array(z.string()),
  canIdle: z.boolean().default(false),
  /** By path: the folder's UIDVALIDITY, and the first UID that is not known yet. */
  folders: z.array(z.tuple([z.string(), z.object({ validity: z.string(), next: z.number() })])).default([]),
});

export type ImapState = z.output<typeof imapState>;

export function stateOf(stored: ConnectionState): ImapState {
  return imapState.parse(stored);
}

/** All that it takes to sign in to one server. */
export interface Login {
  server: Server;
  user: string;
  password: string;
  localHosts: readonly string[];
}

export interface Account {
  imap: Login;
  smtp: Login | null;
  preset: Preset | undefined;
}

/** Who really keeps the mail is told by the server. Only Proton's Bridge has no name of its own. */
export function presetFor(address: string, { host }: Server): Preset | undefined {
  const own = presetOfDomain(address.replace(/.*@/, ''));
  return presetOfHost(host) ?? (own && parseServer('imap', own.imap).host === host ? own : undefined);
}

export function accountOf(
  config: Config,
  { name, state, secret }: Pick<Connection, 'name' | 'state' | 'secret'>,
): Account {
  const { imap, smtp, user, vouchedHosts } = stateOf(state);
  const server = parseServer('imap', imap);
  const preset = presetFor(name, server);
  const login = { server, user, password: secret(), localHosts: [...config.localHosts, ...vouchedHosts] };
  // Those that want half the address for reading want all of it for sending.
  const sender = preset?.isUserLocalPart && name.startsWith(`${user}@`) ? name : user;
  return { imap: login, smtp: smtp ? { ...login, server: parseServer('smtp', smtp), user: sender } : null, preset };
}
