import { BlockList, isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';

const LOCAL_V4 = `0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24
  192.168.0.0/16 198.18.0.0/15 224.0.0.0/3`;
/** With the tunnels, which can carry any IPv4 address. */
const LOCAL_V6 = '::/96 64:ff9b:1::/48 2001::/32 2002::/16 fc00::/7 fe80::/9 ff00::/8';

const subnetsIn = (text: string): [string, number][] =>
  text.split(/\s+/).map((subnet) => [subnet.replace(/\/.*/, ''), Number(subnet.replace(/.*\//, ''))]);

const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIPv6(address) ? 'ipv6' : 'ipv4');

/** Whether an IP address leads to this machine or into a private network. */
export function isLocalAddress(address: string): boolean {
  const local = new BlockList();
  for (const [start, bits] of subnetsIn(LOCAL_V6)) local.addSubnet(start, bits, 'ipv6');
  for (const [start, bits] of subnetsIn(LOCAL_V4)) {
    local.addSubnet(start, bits, 'ipv4');
    // The same, as a network with only IPv6 translates it.
    local.addSubnet(`64:ff9b::${start}`, 96 + bits, 'ipv6');
  }
  for (const own of Object.values(networkInterfaces()).flatMap((all) => all ?? []))
    local.addAddress(own.address, familyOf(own.address));
  return local.check(address.replace(/%.*/, ''), familyOf(address));
}
