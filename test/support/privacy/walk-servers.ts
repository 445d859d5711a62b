import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { SCOPES } from '../../../src/ledger/members/assistants.js';
import { writeLedger } from '../../../src/ledger/ledger.js';
import { issueToken, type TokenPurpose } from '../../../src/ledger/members/tokens.js';
import { startHttpServer } from '../../../src/platform/http/server.js';
import { FEED_PATH } from '../../../src/commands/access/addresses.js';
import { mcpRoutes } from '../../../src/surfaces/mcp/routes.js';
import { PAGES } from '../../../src/surfaces/web/pages/show-page.js';
import { pageRoutes } from '../page-routes.js';
import { ordinaryInputs, variationsOf, type Input, type Schema } from './inputs.js';
import type { Sandbox } from './sandbox.js';
import type { Transcript } from './transcript.js';
import { privateValuesFor } from './walk-commands.js';

async function tokenFor({ home }: Transcript, { services }: Sandbox, name: string, purpose: TokenPurpose) {
  const memberId = (await home.member(name)).id;
  return (await writeLedger(services, (writing) => issueToken(writing, { purpose, memberId }))).token;
}

/** Runs `work` with the page and the assistants' endpoint served on loopback, and takes back what it wrote. */
export async function withServers({ services, tryOut }: Sandbox, work: (origin: string) => Promise<unknown>) {
  const routes = [...mcpRoutes(services), ...pageRoutes(services)];
  const server = await startHttpServer({ host: '127.0.0.1', port: 0, routes, log: services.log });
  await tryOut(() => work(`http://127.0.0.1:${server.port}`)).finally(() => server.close());
}

/** Every page that the routes list or that a page links to, also with private values in its path and its query. */
export async function walkPages(transcript: Transcript, sandbox: Sandbox, origin: string, name: string) {
  const headers = { cookie: `renewals=${await tokenFor(transcript, sandbox, name, 'session')}` };
  const secrets = transcript.resolve(privateValuesFor(transcript, 'bill')).map(encodeURIComponent);
  const feed = `${FEED_PATH}${await tokenFor(transcript, sandbox, name, 'calendar')}.ics`;
  const paths = Object.keys(PAGES).flatMap((path) =>
    path.endsWith(':id') ? secrets.map((value) => path.replace(':id', value)) : path,
  );
  const queue = new Set([...paths, feed]);
  const parameters = new Set<string>();
  const statuses = new Map<string, number>();
  for (const path of queue) {
    const response = await fetch(origin + path, { headers, redirect: 'manual' });
    const html = await response.text();
    statuses.set(path, response.status);
    transcript.note(`${name} on the page: ${transcript.plain(path)}`, `${response.status} ${html}`);
    const links = [...html.matchAll(/<a [^>]*?href="(\/[^"#]*)/g)].map(([, href]) => href!.replaceAll('&amp;', '&'));
    const searches = [...html.matchAll(/<input [^>]*?type="search"[^>]*>/g)].map(
      ([tag]) => `?${/name="(\w+)"/.exec(tag)?.[1]}=`,
    );
    for (const link of [...links, ...searches]) {
      const { pathname, searchParams } = new URL(link, origin + path);
      if (searchParams.size === 0) queue.add(pathname);
      // A calendar links on without end, so each parameter of a section is followed once.
      for (const parameter of searchParams.keys()) {
        const key = `${pathname.split('/')[1]} ${parameter}`;
        if (parameters.has(key)) continue;
        parameters.add(key);
        queue.add(`${pathname}?${searchParams}`);
        for (const value of secrets) queue.add(`${pathname}?${parameter}=${value}`);
      }
    }
  }
  return statuses;
}

/** Every tool that a client of either scope is offered, with inputs from the schema that the client is given. */
export async function walkTools(transcript: Transcript, sandbox: Sandbox, origin: string, name: string) {
  const answered = new Map<string, boolean>();
  for (const scope of SCOPES) {
    const headers = { authorization: `Bearer ${await tokenFor(transcript, sandbox, name, scope)}` };
    const client = new Client({ name: 'walker', version: '1.0.0' });
    await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', origin), { requestInit: { headers } }));
    for (const tool of (await client.listTools()).tools) {
      const call = (input: Input) =>
        sandbox.tryOut(async () => {
          const result = await client.callTool({ name: tool.name, arguments: transcript.resolve(input) });
          transcript.note(`${name} with ${scope}: ${tool.name} ${JSON.stringify(input)}`, result);
          answered.set(tool.name, answered.get(tool.name) || !result.isError);
        });
      const schema = tool.inputSchema as Schema;
      const [base = {}] = ordinaryInputs(schema, schema.required ?? [], '');
      const { ordinary, prying } = variationsOf(schema, base, (field) => privateValuesFor(transcript, field));
      for (const input of [base, ...ordinary, ...prying]) await call(input);
    }
    await client.close();
  }
  return answered;
}
