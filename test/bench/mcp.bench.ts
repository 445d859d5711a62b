import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { PROPOSALS_A_DAY } from '../../src/decisions/proposals/proposals.js';
import type { Writing } from '../../src/ledger/ledger.js';
import { listMembers } from '../../src/ledger/members/members.js';
import { issueToken } from '../../src/ledger/members/tokens.js';
import type { Figure } from './figure.js';
import { latencyFigure, withLargeService, type LargeService } from './large-service.js';

/** Each member gets both tokens, and as many of their own bills as they may propose on in a day. */
async function prepare(writing: Writing) {
  const members = [];
  for (const { id: memberId } of await listMembers(writing)) {
    members.push({
      advise: (await issueToken(writing, { purpose: 'advise', memberId })).token,
      approve: (await issueToken(writing, { purpose: 'approve', memberId })).token,
      bills: await writing.db.bill.findMany({ where: { ownerId: memberId, state: 'live' }, take: PROPOSALS_A_DAY }),
    });
  }
  return members;
}

async function connect(url: string, token: string) {
  const client = new Client({ name: 'bench', version: '1.0.0' }, { versionNegotiation: { mode: 'auto' } });
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit }));
  return client;
}

/** One call straight after another, with no warm-up, so each waits for the background work of the last. */
async function time<T, R>(items: readonly T[], call: (item: T, index: number) => Promise<R>) {
  const times: number[] = [];
  const results: R[] = [];
  for (const [index, item] of items.entries()) {
    const start = performance.now();
    results.push(await call(item, index));
    times.push(performance.now() - start);
  }
  return { results, times };
}

async function measure({ url, bareUrl, size }: LargeService, members: Awaited<ReturnType<typeof prepare>>) {
  const turns: { advise: Client; approve: Client; billId: string }[] = [];
  for (const member of members) {
    const [advise, approve] = [await connect(url, member.advise), await connect(url, member.approve)];
    turns.push(...member.bills.map(({ id }) => ({ advise, approve, billId: id })));
  }
  const figures: Figure[] = [];
  async function run(
    name: string,
    scope: 'advise' | 'approve',
    input: (billId: string, index: number) => Record<string, unknown>,
  ): Promise<any[]> {
    const { results, times } = await time(turns, (turn, index) =>
      turn[scope].callTool({ name, arguments: input(turn.billId, index) }),
    );
    const failed = results.find(({ isError }) => isError);
    if (failed) throw new Error(`${name} failed: ${JSON.stringify(failed.content)}`);
    const bytes = Buffer.byteLength(JSON.stringify(results.at(-1)));
    const bare = await time(turns, async () => (await fetch(`${bareUrl}/${bytes}`, { method: 'POST' })).text());
    const title = `${name}, ${turns.length} calls at ${size.bills} bills and ${size.charges} charges`;
    const { goal, met, ...figure } = latencyFigure(title, times, bare.times, bytes);
    // An approval carries the decision out, and has no goal.
    figures.push(scope === 'approve' ? figure : { ...figure, goal, met });
    return results.map(({ structuredContent }) => structuredContent);
  }

  await run('list_upcoming_renewals', 'advise', () => ({ days: 60 }));
  await run('get_renewal_detail', 'advise', (billId) => ({ billId }));
  const filed = await run('propose_decision', 'advise', (billId) => ({ billId, choice: 'cancel', reason: 'Unused.' }));
  await run('list_proposals', 'advise', () => ({}));
  const answers = await run('record_decision', 'approve', (_, index) => ({
    proposalId: filed[index].proposalId,
    approve: true,
  }));
  if (!answers.every(({ approved }) => approved)) throw new Error('Not every approval was carried out.');
  return figures;
}

export default function mcp(): Promise<Figure[]> {
  return withLargeService(prepare, measure);
}
