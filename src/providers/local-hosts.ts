import { bareHost } from '../platform/http/host-guard.js';
import type { Asker } from '../ports/sign-in.js';

/**
 * The hosts that a connection may reach on this machine or its network, beside those that the settings list: the ones
 * typed in a terminal, now or when it was last connected. Each holds for its one port.
 */
export function vouchedHosts(
  { isAtTerminal }: Asker,
  typed: readonly { host: string; port: number }[],
  before: readonly string[] = [],
): string[] {
  const named = typed.map(({ host, port }) => `${host.includes(':') ? `[${bareHost(host)}]` : bareHost(host)}:${port}`);
  return named.filter((each) => isAtTerminal || before.includes(each));
}

export function hostAndPort({ hostname, port, protocol }: URL): { host: string; port: number } {
  return { host: hostname, port: Number(port || (protocol === 'http:' ? 80 : 443)) };
}
