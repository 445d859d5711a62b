import { z } from 'zod';
import { vetHost } from '../../platform/http/host-guard.js';
import { describeNetworkFault } from '../../platform/http/network-fault.js';
import { AccessRevoked } from '../../ports/connection.js';
import { FieldsNeeded, type Asker, type Briefing, type DirectSignIn, type Grant } from '../../ports/sign-in.js';
import { isMailAddress } from '../../values/addresses.js';
import { messageOf, Refusal } from '../../values/refusal.js';
import { vouchedHosts } from '../local-hosts.js';
import { discoverServers, publicDirectory, refuseMicrosoft, type Found } from './discover.js';
import { listFolders } from './folders.js';
import { cursorsOf } from './listing.js';
import { ANY_HOST_HELP, presetOfDomain, presetOfHost } from './presets.js';
import { nameOf, parseServer, urlOf, type Server } from './servers.js';
import { PATIENCE, Session, type Patience } from './session.js';
import { checkSmtp } from './smtp.js';
import { accountOf, presetFor, stateOf, type ImapState } from './state.js';

const word = z
  .string()
  .trim()
  .max(254, 'is too long')
  .regex(/^\P{Cc}+$/u, 'must be one line');

const fields = z.object({
  address: word
    .toLowerCase()
    .refine(isMailAddress, 'is not a mail address')
    .meta({ title: 'Mail address', description: "the mailbox's address" }),
  imap: word
    .optional()
    .meta({ title: 'IMAP server', description: 'such as imaps://mail.example.com, if it is not found by itself' }),
  smtp: word
    .optional()
    .meta({ title: 'SMTP server', description: 'such as smtps://mail.example.com, to send through' }),
  user: word.optional().meta({ title: 'User name', description: 'if it is not the address' }),
  receiver: word
    .toLowerCase()
    .regex(/^(\*\.)?[\w.-]+$/, 'must be a name such as mx.example.com')
    .optional()
    .meta({ title: 'Trusted receiver', description: 'the name under which your server writes Authentication-Results' }),
});

type Typed = z.output<typeof fields>;

export const describeMissing = ({ smtp }: Pick<ImapState, 'smtp'>): string[] =>
  smtp ? [] : ['send mail, for want of an SMTP server'];

function earlierState({ earlier }: Asker, address: string): ImapState | undefined {
  const known = earlier.find(({ name }) => name === address);
  return known && stateOf(known.state);
}

/** What needs no looking up: what was typed, what this mailbox had before, or a provider that we know. */
function knownServers({ address, imap }: Typed, before: ImapState | undefined): Found | undefined {
  const typed = imap === undefined ? undefined : parseServer('imap', imap);
  if (before && (!typed || urlOf('imap', typed) === before.imap)) return { ...before, smtp: before.smtp ?? undefined };
  if (typed) return { imap: urlOf('imap', typed), smtp: presetOfHost(typed.host)?.smtp };
  return presetOfDomain(address.replace(/.*@/, ''));
}

function localHostsFor(asker: Asker, servers: Server[], before: ImapState | undefined): string[] {
  return vouchedHosts(asker, servers, before?.vouchedHosts);
}

async function brief(asker: Asker, input: Record<string, unknown>): Promise<Briefing> {
  const typed = fields.parse(input);
  const { address } = typed;
  const [localPart = '', domain = ''] = address.split('@');
  const before = earlierState(asker, address);
  const known = knownServers(typed, before);
  if (!known) refuseMicrosoft(domain);
  const found = known ?? (await discoverServers(address, publicDirectory(asker.config.localHosts)));
  if (!found) throw new FieldsNeeded(`The mail servers of ${domain} were not found.`, ['imap', 'smtp']);
  const imap = parseServer('imap', found.imap);
  refuseMicrosoft(imap.host);
  const smtpUrl = typed.smtp ?? found.smtp;
  const smtp = smtpUrl === undefined ? null : parseServer('smtp', smtpUrl);
  const servers = smtp ? [imap, smtp] : [imap];
  // A host that a stranger's DNS named was not typed by anybody.
  const localHosts = [...asker.config.localHosts, ...(known ? localHostsFor(asker, servers, before) : [])];
  for (const server of servers) {
    await vetHost(server.host, server.port, localHosts).catch((error: unknown) => {
      throw error instanceof Refusal ? error : new Refusal(describeNetworkFault(server.host, error));
    });
  }
  const preset = presetFor(address, imap);
  const user =
    typed.user ?? found.user ?? (preset?.isUserLocalPart && preset.domains.test(domain) ? localPart : address);
  const receiver = typed.receiver ?? (before?.imap === urlOf('imap', imap) ? before.receiver : preset?.receiver);
  return {
    input: {
      address,
      imap: urlOf('imap', imap),
      user,
      ...(smtp && { smtp: urlOf('smtp', smtp) }),
      ...(receiver && { receiver }),
    },
    hosts: [...new Set(servers.map(nameOf))],
    isDiscovered: !known,
    help: preset?.help ?? ANY_HOST_HELP,
  };
}

/** Signs in to both servers, and notes where each folder stands. */
export async function signInToImap(
  asker: Asker,
  input: Record<string, unknown>,
  patience: Patience = PATIENCE,
): Promise<Grant> {
  const { address, imap = '', smtp = null, user = address, receiver = '' } = fields.parse(input);
  const password = z.string().parse(input['password']);
  const servers = [parseServer('imap', imap), ...(smtp ? [parseServer('smtp', smtp)] : [])];
  const settings = {
    imap,
    smtp,
    user,
    receiver,
    vouchedHosts: localHostsFor(asker, servers, earlierState(asker, address)),
  };
  const account = accountOf(asker.config, { name: address, state: settings, secret: () => password });
  try {
    const session = new Session(account.imap, { ...patience, silenceMs: 2 * patience.greetingMs });
    const { folders, canIdle } = await session.run(async (client) => ({
      folders: cursorsOf(await listFolders(client)),
      canIdle: client.capabilities.has('IDLE') || client.capabilities.has('IMAP4rev2'),
    }));
    if (account.smtp) await checkSmtp(account.smtp, patience);
    return {
      name: address,
      login: `${user.toLowerCase()} at ${nameOf(account.imap.server)}`,
      secret: password,
      remember: (state) => ({ folders, ...state, ...settings, canIdle }),
      missing: describeMissing(settings),
      ...(!receiver && {
        remark: 'I cannot tell which of its mail is really from its sender, since no trusted receiver is named for it.',
      }),
    };
  } catch (error) {
    const help = error instanceof AccessRevoked ? ` ${(account.preset?.help ?? ANY_HOST_HELP).steps}` : '';
    throw new Refusal(messageOf(error) + help);
  }
}

export const connectImap: DirectSignIn = {
  word: 'imap',
  summary: 'Connect a mailbox of yours with its address and an app password, or reconnect one',
  arguments: ['address'],
  fields: fields.shape,
  again: ({ name }) => ({ address: name }),
  by: 'input',
  secret: { name: 'password', label: 'App password', brief },
  finish: signInToImap,
};
