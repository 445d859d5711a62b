import { issueLoginLink, LINK_MINUTES } from '../commands/access/login.js';
import { isLedgerEmpty } from '../commands/household/first-member.js';
import { readLedger } from '../ledger/ledger.js';
import type { Services } from '../ledger/services.js';
import { terminalMember } from '../ledger/members/terminal-member.js';
import { isLoopback } from '../platform/http/loopback.js';
import { messageOf } from '../values/refusal.js';

const HOW_TO = 'To sign in to the page, run "renewals login", or in a checkout "node dist/main.js login".';

/** Where `serve` prints, and who started it. */
export interface Audience {
  output: { isTTY?: boolean };
  actingAs: string | undefined;
}

/** A container's first processes may have a terminal too, but all that they print there is kept as its log. */
function isWatched(output: Audience['output']): boolean {
  return output.isTTY === true && process.ppid > 1;
}

/** What `serve` says about getting in. A link is a secret, so it is made only for a person who is watching. */
export async function signInLines(
  services: Services,
  { port, output, actingAs }: Audience & { port: number },
): Promise<string[]> {
  const { config } = services;
  const ledger = await readLedger(services);
  if (isLoopback(config.host) && config.publicUrl === null && (await isLedgerEmpty(ledger)))
    return ['Open that address in a browser to begin.'];
  if (!isWatched(output)) return [HOW_TO];
  try {
    const member = await terminalMember(ledger, actingAs ?? config.member);
    const { url } = await issueLoginLink({ ...services, config: { ...config, port } }, member);
    return [`This link signs a browser in as ${member.name}, once, for ${LINK_MINUTES} minutes:`, url];
  } catch (error) {
    return [`No sign-in link was made. ${messageOf(error)}`, HOW_TO];
  }
}
