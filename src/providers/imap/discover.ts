import { Resolver } from 'node:dns/promises';
import { z } from 'zod';
import { guardedFetch } from '../../platform/http/guarded-fetch.js';
import { OtherSignIn } from '../../ports/sign-in.js';
import { MICROSOFT, presetOfHost } from './presets.js';
import type { Protocol } from './servers.js';

const TIMEOUT_MS = 5000;
/** Nobody can register a name under these, so nothing is asked about one. */
const RESERVED = /(^|\.)(example|invalid|test|localhost|example\.(com|net|org))$/;

export interface Found {
  imap: string;
  smtp?: string;
  user?: string;
}

/** What a domain says of itself. Each gives nothing where it fails. */
export interface Directory {
  page(url: string): Promise<string>;
  /** The most preferred first. */
  exchangers(domain: string): Promise<string[]>;
  services(name: string): Promise<{ name: string; port: number }[]>;
}

const byPriority = <Record extends { priority: number }>(records: Record[]): Record[] =>
  records.toSorted((a, b) => a.priority - b.priority);

export function publicDirectory(localHosts: readonly string[]): Directory {
  const dns = new Resolver({ timeout: TIMEOUT_MS, tries: 1 });
  return {
    page: (url) =>
      guardedFetch(url, {}, { localHosts, timeoutMs: TIMEOUT_MS }).then(
        (reply) => (reply.ok ? reply.text() : ''),
        () => '',
      ),
    exchangers: async (domain) => byPriority(await dns.resolveMx(domain).catch(() => [])).map((mx) => mx.exchange),
    services: async (name) => byPriority(await dns.resolveSrv(name).catch(() => [])),
  };
}

const listedServers = z
  .array(
    z
      .object({
        type: z.string(),
        hostname: z.string().regex(/^[\w.%-]+$/),
        port: z.string().regex(/^\d+$/),
        socketType: z.enum(['SSL', 'STARTTLS']),
        username: z.string().max(200).optional(),
      })
      .nullable()
      .catch(null),
  )
  .catch([]);

const autoconfig = z.object({
  clientConfig: z.object({ emailProvider: z.object({ incomingServer: listedServers, outgoingServer: listedServers }) }),
});

/** Mozilla's format. A server with no encryption is passed over. */
async function fromAutoconfig(xml: string, address: string): Promise<Found | null> {
  const { XMLParser, XMLValidator } = await import('fast-xml-parser');
  if (xml.length > 100_000 || xml.includes('<!DOCTYPE') || XMLValidator.validate(xml) !== true) return null;
  const isArray = (tag: string): boolean => tag.endsWith('Server');
  const parser = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: '', parseTagValue: false, isArray });
  const listed = autoconfig.safeParse(parser.parse(xml)).data?.clientConfig.emailProvider;
  const [local = '', domain = ''] = address.split('@');
  const filled = (text: string): string =>
    text.replace(/%EMAIL(ADDRESS|LOCALPART|DOMAIN)%/g, (_, part) =>
      part === 'ADDRESS' ? address : part === 'DOMAIN' ? domain : local,
    );
  const [imap, smtp] = (['imap', 'smtp'] as const).map((protocol) => {
    const server = [...(listed?.incomingServer ?? []), ...(listed?.outgoingServer ?? [])].find(
      (one) => one?.type === protocol,
    );
    return (
      server && {
        ...server,
        url: `${protocol}${server.socketType === 'SSL' ? 's' : ''}://${filled(server.hostname)}:${server.port}`,
      }
    );
  });
  return imap ? { imap: imap.url, smtp: smtp?.url, user: imap.username && filled(imap.username) } : null;
}

async function fromServices(directory: Directory, domain: string): Promise<Found | null> {
  const find = async (service: string, scheme: `${Protocol}${'s' | ''}`): Promise<string | undefined> => {
    const [record] = await directory.services(`_${service}._tcp.${domain}`);
    // A record with no host says that there is no such service.
    return record && record.name.length > 1 ? `${scheme}://${record.name}:${record.port}` : undefined;
  };
  const [imap, secure, plain] = await Promise.all([
    find('imaps', 'imaps'),
    find('submissions', 'smtps'),
    find('submission', 'smtp'),
  ]);
  return imap ? { imap, smtp: secure ?? plain } : null;
}

export function refuseMicrosoft(domainOrHost: string): void {
  if (MICROSOFT.test(domainOrHost)) throw new OtherSignIn('Microsoft takes no password for mail.', 'outlook');
}

/** Asks only the address's own domain, and tells it nothing of the address. */
export async function discoverServers(address: string, directory: Directory): Promise<Found | null> {
  const domain = address.replace(/.*@/, '');
  if (RESERVED.test(domain)) return null;
  const places = [`autoconfig.${domain}`, `${domain}/.well-known/autoconfig`];
  const [pages, [exchanger = ''], advertised] = await Promise.all([
    Promise.all(places.map((place) => directory.page(`https://${place}/mail/config-v1.1.xml`))),
    directory.exchangers(domain),
    fromServices(directory, domain),
  ]);
  for (const page of pages) {
    const found = await fromAutoconfig(page, address);
    if (found) return found;
  }
  refuseMicrosoft(exchanger.toLowerCase());
  const preset = presetOfHost(exchanger.toLowerCase());
  return preset ? { imap: preset.imap, smtp: preset.smtp } : advertised;
}
