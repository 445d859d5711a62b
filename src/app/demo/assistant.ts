import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { z } from 'zod';
import { runCommand } from '../../commands/run-command.js';
import type { Scope } from '../../ledger/members/assistants.js';
import { readLedger } from '../../ledger/ledger.js';
import { actingMember, type Member } from '../../ledger/members/members.js';
import type { Services } from '../../ledger/services.js';
import { startHttpServer } from '../../platform/http/server.js';
import { mcpRoutes } from '../../surfaces/mcp/routes.js';
import { messageOf } from '../../values/refusal.js';

type Print = (line: string) => void;

const DAYS_AHEAD = 30;
const NAMES: Record<Scope, string> = { advise: 'Demo assistant', approve: 'Demo phone' };

const spoken = z.object({ speech: z.string() });
const briefing = spoken.extend({
  bills: z.array(
    z.object({
      billId: z.string(),
      owner: z.string(),
      price: z.string().nullable(),
      monthlyCostMinor: z.number().nullable(),
      findings: z.array(z.string()),
    }),
  ),
});

async function call<T>(client: Client, name: string, input: Record<string, unknown>, shape: z.ZodType<T>): Promise<T> {
  const { isError, content, structuredContent } = await client.callTool({ name, arguments: input });
  if (isError) throw new Error(content.map((block) => (block.type === 'text' ? block.text : '')).join(' '));
  return shape.parse(structuredContent);
}

/** The member's dearest bill that has no card yet and can be bargained over. */
async function propose(assistant: Client, member: Member, print: Print): Promise<string | null> {
  const { speech, bills } = await call(assistant, 'list_upcoming_renewals', { days: DAYS_AHEAD }, briefing);
  print(`The assistant briefs ${member.name}: "${speech}"`);
  const candidates = bills
    .filter(({ owner, price, findings }) => owner === member.name && price !== null && findings.length === 0)
    .toSorted((a, b) => (b.monthlyCostMinor ?? 0) - (a.monthlyCostMinor ?? 0));
  for (const { billId, price } of candidates) {
    const detail = await call(
      assistant,
      'get_renewal_detail',
      { billId },
      spoken.extend({ choices: z.array(z.string()) }),
    );
    if (!detail.choices.includes('negotiate')) continue;
    print(`It looks closer: "${detail.speech}"`);
    const advice = { billId, choice: 'negotiate', reason: `At ${price}, a better price is worth asking for.` };
    const filed = await call(assistant, 'propose_decision', advice, spoken.extend({ proposalId: z.string() }));
    print(`It proposes: "${filed.speech}"`);
    return filed.proposalId;
  }
  return null;
}

async function play(connect: (scope: Scope) => Promise<Client>, member: Member, print: Print): Promise<void> {
  const assistant = await connect('advise');
  const proposalId = await propose(assistant, member, print);
  if (!proposalId) return print(`It finds nothing to propose on ${member.name}'s bills.`);
  const approval = { proposalId, approve: true };
  const refusal = await call(assistant, 'record_decision', approval, spoken).then(() => null, messageOf);
  if (refusal === null) throw new Error('An advising token was allowed to record a decision.');
  print(`It tries to approve that itself, and the server refuses: ${refusal}`);
  const phone = await connect('approve');
  print(
    `${member.name} opens the tray with an approving token: "${(await call(phone, 'list_proposals', {}, spoken)).speech}"`,
  );
  print(`${member.name} says yes: "${(await call(phone, 'record_decision', approval, spoken)).speech}"`);
}

/** Plays the first admin's assistant against the real route, with the official client. Its tokens end with it. */
export async function playAssistant(services: Services, print: Print): Promise<void> {
  const member = await actingMember(await readLedger(services), undefined);
  const owner = { services, member, surface: 'terminal' as const };
  const server = await startHttpServer({ host: '127.0.0.1', port: 0, routes: mcpRoutes(services), log: services.log });
  const endings: (() => Promise<unknown>)[] = [() => server.close()];
  const connect = async (scope: Scope): Promise<Client> => {
    const made = await runCommand(owner, { command: 'token create', input: { scope, name: NAMES[scope] } });
    const { id, token } = z.object({ id: z.string(), token: z.string() }).parse(made.data);
    const client = new Client({ name: 'renewals-demo', version: '1.0.0' }, { versionNegotiation: { mode: 'auto' } });
    endings.push(
      () => runCommand(owner, { command: 'token revoke', input: { id } }),
      () => client.close(),
    );
    const requestInit = { headers: { authorization: `Bearer ${token}` } };
    await client.connect(
      new StreamableHTTPClientTransport(new URL(`http://127.0.0.1:${server.port}/mcp`), { requestInit }),
    );
    return client;
  };
  try {
    await play(connect, member, print);
  } finally {
    for (const end of endings.toReversed()) await end();
  }
}
