import { request } from 'node:http';
import { describe, expect, it } from 'vitest';
import { testHousehold } from '../../support/household.js';
import { REVISIONS, serveMcp, withAssistants } from '../../support/mcp.js';
import { withPriceRise } from '../../support/situations.js';

const READERS = ['list_upcoming_renewals', 'get_renewal_detail', 'list_proposals'];
const LIST_TOOLS = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' });

/** `fetch` would not let a test set the Host header. */
function send(url: URL, headers: Record<string, string>, { method = 'POST', body = LIST_TOOLS } = {}) {
  const usual = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
  return new Promise<{ status?: number; challenge?: string }>((resolve, reject) => {
    request(url, { method, agent: false, headers: { ...usual, ...headers } }, (response) => {
      resolve({ status: response.statusCode, challenge: response.headers['www-authenticate'] });
      response.resume();
    })
      .on('error', reject)
      .end(method === 'POST' ? body : undefined);
  });
}

describe.each(REVISIONS)('over HTTP, revision %s', (revision) => {
  it('briefs and proposes, is refused its own approval, and the owner approves', async () => {
    const { home } = await withPriceRise();
    const mcp = await serveMcp(home);
    const robin = await mcp.connect('advise', { revision });
    const phone = await mcp.connect('approve', { revision });
    expect(robin.client.getNegotiatedProtocolVersion()).toBe(revision);
    expect(robin.tools.map(({ name }) => name).toSorted()).toEqual([...READERS, 'propose_decision'].toSorted());
    expect(phone.tools.map(({ name }) => name).toSorted()).toEqual([...READERS, 'record_decision'].toSorted());
    for (const { name, annotations, outputSchema } of [...robin.tools, ...phone.tools]) {
      expect(annotations).toMatchObject({
        readOnlyHint: READERS.includes(name),
        destructiveHint: name === 'record_decision',
      });
      expect(outputSchema?.['required']).toContain('speech');
    }

    const { speech, bills } = await robin.call('list_upcoming_renewals');
    expect(speech).toBe(
      '1 bill comes up in the next 30 days, costing 15.49 US dollars a month. Next is Streamly, in 24 days. There is 1 decision waiting.',
    );
    expect(bills).toMatchObject([
      { vendor: 'Streamly', monthlyCostMinor: 1549, daysLeft: 24, findings: ['price_rise'] },
    ]);
    const { billId } = bills[0];
    expect(await robin.call('get_renewal_detail', { billId })).toMatchObject({
      priceHistory: [{ amountMinor: 1549 }, { from: '2026-03-25', amountMinor: 1799 }],
      charges: [{ date: '2025-12-25' }, { date: '2026-01-25' }, { date: '2026-02-25' }],
      decision: { recommendation: { choice: 'keep' } },
      choices: ['keep', 'cancel', 'negotiate', 'downgrade'],
    });

    const advice = { billId, choice: 'cancel', reason: 'It rose by 16%.' };
    const { proposalId } = await robin.call('propose_decision', advice);
    await expect(robin.call('record_decision', { proposalId, approve: true })).rejects.toMatchObject({ code: -32602 });
    await expect(phone.call('propose_decision', advice)).rejects.toMatchObject({ code: -32602 });
    await home.settle();
    expect(await home.sentBy('Alex')).toEqual([]);

    expect(await phone.call('list_proposals')).toMatchObject({
      speech: 'One proposal is waiting: Robin proposes to cancel Streamly. Also on its card: a price rise.',
      proposals: [{ proposalId, billId, assistant: 'Robin', alsoAnswers: [{ kind: 'price_rise' }], needsCard: null }],
    });
    expect(await phone.call('record_decision', { proposalId, approve: true })).toMatchObject({
      outcome: 'decided',
      nextStep: 'mail',
      speech: expect.stringContaining('That also answers: a price rise.'),
    });
    await home.settle();
    expect(await home.sentBy('Alex')).toHaveLength(1);
    expect(home.openCards()).toEqual([]);
  });
});

describe('a bad request', () => {
  it('gets 401 without a working token, and 403 from a foreign origin or host', async () => {
    const home = await testHousehold();
    const { mcp, robin } = await withAssistants(home);
    const { url } = mcp;
    const authorization = `Bearer ${robin.token}`;
    const invalid = { status: 401, challenge: 'Bearer realm="renewals", error="invalid_token"' };
    expect(await send(url, { authorization, origin: url.origin })).toMatchObject({ status: 200 });
    expect(await send(url, {})).toEqual({ status: 401, challenge: 'Bearer realm="renewals"' });
    expect(await send(url, {}, { method: 'GET' })).toMatchObject({ status: 401 });
    expect(await send(new URL(`?access_token=${robin.token}`, url), {})).toMatchObject({ status: 401 });
    for (const wrong of [`${authorization}x`, `Bearer ${robin.id}`, `Basic ${robin.token}`, 'Bearer'])
      expect(await send(url, { authorization: wrong })).toEqual(invalid);
    for (const foreign of [{ origin: 'https://other.example' }, { origin: 'null' }, { host: 'other.example' }])
      expect(await send(url, { authorization, ...(foreign as object) })).toMatchObject({ status: 403 });
    expect(await send(url, { authorization }, { method: 'GET' })).toMatchObject({ status: 405 });
    expect(await send(url, { authorization }, { body: '{"jsonrpc":' })).toMatchObject({ status: 400 });
    expect(await send(url, { authorization }, { body: ' '.repeat(70_000) })).toMatchObject({ status: 413 });

    await home.run(`token revoke ${robin.id}`);
    expect(await send(url, { authorization })).toEqual(invalid);
    const leaver = await mcp.connect('advise', { as: 'Sam' });
    await home.services.database.write(({ db }) =>
      db.member.updateMany({ where: { name: 'Sam' }, data: { leftAt: new Date() } }),
    );
    expect(await send(url, { authorization: `Bearer ${leaver.token}` })).toEqual(invalid);
  });

  it('gets a tool error that names the field', async () => {
    const home = await testHousehold();
    const { id: billId } = await home.json('add Gym --amount 30 --every P1M --next 2026-03-15');
    const { robin, phone } = await withAssistants(home);
    const advice = { billId, choice: 'cancel', reason: 'Unused.' };
    for (const [by, tool, input, field] of [
      [robin, 'list_upcoming_renewals', { days: -1 }, 'days'],
      [robin, 'list_upcoming_renewals', { days: 'soon' }, 'days'],
      [robin, 'list_upcoming_renewals', { days: 1e9 }, 'days'],
      [robin, 'get_renewal_detail', {}, 'billId'],
      [robin, 'get_renewal_detail', { billId: 'nothing' }, 'billId'],
      [robin, 'get_renewal_detail', { billId: 'a\0b' }, 'billId'],
      [robin, 'propose_decision', { ...advice, choice: 'pay' }, 'choice'],
      [robin, 'propose_decision', { ...advice, choice: 'dispute' }, 'choice'],
      [robin, 'propose_decision', { ...advice, reason: ' \u200B ' }, 'reason'],
      [robin, 'propose_decision', { ...advice, reason: 'x'.repeat(501) }, 'reason'],
      [robin, 'propose_decision', { ...advice, assistant: 'Sam' }, 'assistant'],
      [phone, 'record_decision', { proposalId: 'nothing', approve: true }, 'proposalId'],
      [phone, 'record_decision', { proposalId: 'nothing', approve: 'false' }, 'approve'],
    ] as const) {
      await expect(by.call(tool, input)).rejects.toThrow(new RegExp(`^Tool error: .*\\b${field}\\b`));
    }
    expect(await home.json('proposals')).toEqual([]);
  });
});
