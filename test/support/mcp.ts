import { Client, StreamableHTTPClientTransport, type Transport } from '@modelcontextprotocol/client';
import { onTestFinished } from 'vitest';
import { startHttpServer } from '../../src/platform/http/server.js';
import { mcpRoutes } from '../../src/surfaces/mcp/routes.js';
import type { TestHousehold } from './household.js';

export const REVISIONS = ['2025-11-25', '2026-07-28'] as const;

/** The official client. It lists the tools first, which makes it check every result against its tool's schema. */
export async function connectClient(transport: Transport, revision: (typeof REVISIONS)[number]) {
  const mode = revision === '2025-11-25' ? 'legacy' : { pin: revision };
  const client = new Client({ name: 'Name of its own choosing', version: '1.0.0' }, { versionNegotiation: { mode } });
  await client.connect(transport);
  onTestFinished(() => client.close());
  const { tools } = await client.listTools();
  return {
    client,
    tools,
    /** The structured result. A tool error is thrown. */
    call: async (name: string, input: Record<string, unknown> = {}): Promise<any> => {
      const { isError, content, structuredContent } = await client.callTool({ name, arguments: input });
      if (isError)
        throw new Error(`Tool error: ${content.map((block) => ('text' in block ? block.text : '')).join(' ')}`);
      return structuredContent;
    },
  };
}

/** Serves `/mcp` for a household, on loopback. */
export async function serveMcp(home: TestHousehold) {
  const { services } = home;
  const server = await startHttpServer({ host: '127.0.0.1', port: 0, routes: mcpRoutes(services), log: services.log });
  onTestFinished(() => server.close());
  const url = new URL(`http://127.0.0.1:${server.port}/mcp`);
  return {
    url,
    async connect(
      scope: 'advise' | 'approve',
      {
        as = 'Alex',
        name = scope === 'advise' ? 'Robin' : 'Phone',
        revision = REVISIONS[1] as (typeof REVISIONS)[number],
      } = {},
    ) {
      const { id, token } = await home.json(`token create --scope ${scope} --name ${name}`, as);
      const requestInit = { headers: { authorization: `Bearer ${token}` } };
      return { id, token, ...(await connectClient(new StreamableHTTPClientTransport(url, { requestInit }), revision)) };
    },
  };
}

/** An advising and an approving client, both Alex's. */
export async function withAssistants(home: TestHousehold) {
  const mcp = await serveMcp(home);
  const [robin, phone] = [await mcp.connect('advise'), await mcp.connect('approve')];
  return {
    mcp,
    robin,
    phone,
    propose: async (billId: string, choice: string, by = robin): Promise<string> =>
      (await by.call('propose_decision', { billId, choice, reason: 'Nobody has been since January.' })).proposalId,
    answer: (proposalId: string, approve: boolean, by = phone) => by.call('record_decision', { proposalId, approve }),
  };
}
