import { lookup as resolve } from 'node:dns/promises';
import type { LookupFunction } from 'node:net';
import { Refusal } from '../../values/refusal.js';
import { isLocalAddress } from './local-address.js';
import { isLoopback } from './loopback.js';

/** A host that may be dialled. */
export interface Destination {
  /** Gives only the addresses that were checked, so that a second answer from DNS cannot lead elsewhere. */
  lookup: LookupFunction;
  isLoopback: boolean;
}

/** As it is compared and dialled: in lower case, with no brackets and no last dot. */
export function bareHost(host: string): string {
  return host.toLowerCase().replace(/^\[(.*)\]$|\.$/, '$1');
}

function isListed(localHosts: readonly string[], host: string, port: number): boolean {
  const withPort = `${host.includes(':') ? `[${host}]` : host}:${port}`;
  return localHosts.some((listed) => [host, withPort].includes(bareHost(listed)));
}

/**
 * Every connection to a host that a member named begins here. `localHosts` are those that may lead to this machine or
 * its network, each with or without a port.
 */
export async function vetHost(named: string, port: number, localHosts: readonly string[]): Promise<Destination> {
  const host = bareHost(named);
  const addresses = await resolve(host, { all: true });
  const [first] = addresses;
  if (!first) throw new Error(`${host} has no address.`);
  if (addresses.some(({ address }) => isLocalAddress(address)) && !isListed(localHosts, host, port)) {
    throw new Refusal(
      `${host} is on this machine or a private network. It works only when it is typed in a terminal on this machine, or listed in RENEWALS_LOCAL_HOSTS.`,
    );
  }
  return {
    lookup: (_host, { all }, done) =>
      process.nextTick(() => (all ? done(null, addresses) : done(null, first.address, first.family))),
    isLoopback: addresses.every(({ address }) => isLoopback(address)),
  };
}
