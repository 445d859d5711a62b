import { bareHost } from '../../platform/http/host-guard.js';
import { Refusal } from '../../values/refusal.js';

export type Protocol = 'imap' | 'smtp';

export interface Server {
  host: string;
  port: number;
  /** TLS from the first byte, as opposed to STARTTLS. */
  isSecure: boolean;
}

const PORTS = { imap: { secure: 993, plain: 143 }, smtp: { secure: 465, plain: 587 } };

/** From a URL, or from a bare host with or without its port. */
export function parseServer(protocol: Protocol, typed: string): Server {
  const { secure, plain } = PORTS[protocol];
  const isPlainPort = typed.endsWith(`:${plain}`) || typed.endsWith(':25');
  const full = typed.includes('://') ? typed : `${protocol}${isPlainPort ? '' : 's'}://${typed}`;
  const url = URL.canParse(full) ? new URL(full) : null;
  const isSecure = url?.protocol === `${protocol}s:`;
  if (url?.username || url?.password)
    throw new Refusal(`--${protocol} must hold no user name or password. --user gives the name.`);
  // Read as a web address, a host is put in its one true spelling.
  const web = `http://${url?.hostname}`;
  if (!url || !(isSecure || url.protocol === `${protocol}:`) || url.pathname.length > 1 || !URL.canParse(web))
    throw new Refusal(`--${protocol} must be an address such as ${protocol}s://${protocol}.example.com:${secure}.`);
  return { host: bareHost(new URL(web).hostname), port: Number(url.port || (isSecure ? secure : plain)), isSecure };
}

export function nameOf({ host, port }: Server): string {
  return `${host.includes(':') ? `[${host}]` : host}:${port}`;
}

export function urlOf(protocol: Protocol, server: Server): string {
  return `${protocol}${server.isSecure ? 's' : ''}://${nameOf(server)}`;
}
