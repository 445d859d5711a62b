import { readdirSync } from 'node:fs';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { describe, expect, it } from 'vitest';
import { testFolder } from '../../support/database.js';
import { testHousehold } from '../../support/household.js';
import { connectClient, REVISIONS } from '../../support/mcp.js';
import { programJson, runProgram, spawnProgram } from '../../support/program.js';

const RENEWALS_NOW = '2026-03-01T13:00:00Z';

describe('renewals mcp', () => {
  it.each(REVISIONS)('advises, and cannot decide, in revision %s', async (revision) => {
    const home = await testHousehold();
    await home.run('add Gym --amount 30 --every P1M --next 2026-03-15 --owner Sam');
    await home.run('add Therapy --amount 90 --every P1M --next 2026-03-10 --private');
    const { command, args, env } = (await programJson(home.env, 'mcp', '--print-config', '--as', 'Sam')).mcpServers
      .renewals;
    // As a desktop client starts it.
    const transport = new StdioClientTransport({ command, args, cwd: '/', env: { ...env, PATH: '', RENEWALS_NOW } });
    const { client, tools, call } = await connectClient(transport, revision);
    expect(client.getNegotiatedProtocolVersion()).toBe(revision);
    expect(tools.map(({ name }) => name)).toEqual([
      'list_upcoming_renewals',
      'get_renewal_detail',
      'propose_decision',
      'list_proposals',
    ]);
    const { bills } = await call('list_upcoming_renewals');
    expect(bills).toMatchObject([{ vendor: 'Gym' }]);
    const { proposalId } = await call('propose_decision', {
      billId: bills[0].billId,
      choice: 'cancel',
      reason: 'Unused.',
    });
    await expect(call('record_decision', { proposalId, approve: true })).rejects.toMatchObject({ code: -32602 });
    await home.settle();
    expect(home.postsTo('Sam')).toEqual([expect.stringContaining("Sam's assistant proposes to cancel Gym")]);
  });

  it('makes no ledger where there is none, and says how to point it at the real one', async () => {
    const folder = testFolder();
    expect(await runProgram({ RENEWALS_DATA_DIR: folder }, 'mcp')).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('--print-config'),
    });
    expect(readdirSync(folder)).toEqual([]);
  });

  it('prints nothing but protocol, outlives a broken line, and ends with its input', async () => {
    const home = await testHousehold();
    const { child, printed, ended } = spawnProgram({ ...home.env, RENEWALS_NOW, RENEWALS_LOG_LEVEL: 'debug' }, ['mcp']);
    const hello = { protocolVersion: REVISIONS[0], capabilities: {}, clientInfo: { name: 'test', version: '1' } };
    child.stdin.write('not JSON\n');
    for (const message of [
      { id: 1, method: 'initialize', params: hello },
      { method: 'notifications/initialized' },
      { id: 2, method: 'tools/call', params: { name: 'list_proposals', arguments: {} } },
    ])
      child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
    await printed(/No proposals are waiting/);
    child.stdin.end();
    const { code, stdout } = await ended;
    expect(code).toBe(0);
    expect(
      stdout
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).toMatchObject([{ id: 1 }, { id: 2 }]);
  });
});
