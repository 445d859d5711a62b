import { expect, test } from 'vitest';
import { z } from 'zod';
import { configFrom } from '../../../src/platform/config/config.js';
import { localModel } from '../../../src/providers/local-model/local-model.js';
import { claudeReads, startClaude } from '../../support/claude.js';
import { testHousehold } from '../../support/household.js';
import { startLocalModel, type LocalReply } from '../../support/local-model.js';
import { receipt } from '../../support/vendor-mails.js';

const question = { instructions: 'Count.', input: 'one two', answer: z.object({ count: z.number().max(9) }) };

async function asked(reply: LocalReply, env = {}) {
  const server = await startLocalModel();
  server.replies.push(reply);
  const outcome = await localModel
    .open(configFrom({ ...server.env, ...env }))!
    .ask(question)
    .catch((error: unknown) => error);
  return { outcome, requests: server.requests };
}

test('it asks for the schema, repeats it in the prompt, and costs nothing', async () => {
  const { outcome, requests } = await asked({ json: { count: 2 } }, { RENEWALS_LOCAL_MODEL_KEY: 'a-key-for-tests' });
  expect(outcome).toEqual({ answer: { count: 2 }, microUsd: 0 });
  expect(requests).toMatchObject([
    {
      key: 'Bearer a-key-for-tests',
      system: expect.stringMatching(/^Count\.[^]*"count"/),
      input: 'one two',
      body: { model: 'tiny:1b', response_format: { json_schema: { schema: { required: ['count'] } } } },
    },
  ]);
});

test.each<[LocalReply, unknown]>([
  [{ text: '<think>{"count": 7}</think>\n```json\n{"count": 2}\n```' }, { count: 2 }],
  [{ json: { count: 12 } }, null],
  [{ text: 'There are two.' }, null],
  [{ json: { count: 2 }, finishReason: 'length' }, null],
  [{ status: 400, body: '{"error":{"message":"the request exceeds the available context size"}}' }, null],
])('%j gives %j', async (reply, answer) => {
  expect((await asked(reply)).outcome).toEqual({ answer, microUsd: 0 });
});

test.each<[LocalReply, boolean, string]>([
  [{ status: 404 }, true, 'no model called tiny:1b'],
  [{ status: 401 }, true, 'RENEWALS_LOCAL_MODEL_KEY'],
  [{ status: 307, headers: { location: '/v1/chat/completions' } }, true, 'redirects'],
  [{ status: 503 }, false, 'not answering'],
  [{ status: 200, body: '<html>' }, false, 'no chat completion'],
  ['hang_up', false, 'dropped the connection'],
])('%j is an outage, asked once', async (reply, lasting, words) => {
  const { outcome, requests } = await asked(reply);
  expect(outcome).toMatchObject({ lasting, message: expect.stringContaining(words) });
  expect(requests).toHaveLength(1);
});

test('doctor tells a model that keeps to a schema from one that does not', async () => {
  const server = await startLocalModel();
  server.replies.push({ text: 'Sure!' });
  const examined = async () => (await localModel.examine(configFrom(server.env)))[0]?.state;
  expect([await examined(), await examined()]).toEqual(['fault', 'ok']);
  expect(() => configFrom({ RENEWALS_LOCAL_MODEL_URL: server.url })).toThrow('RENEWALS_LOCAL_MODEL is missing');
});

test("it takes Claude's place, and a value that the mail does not hold is dropped", async () => {
  const [server, claude] = await Promise.all([startLocalModel(), startClaude()]);
  server.otherwise = () => claudeReads({ amount: { value: '99.00', quote: 'Total: $99.00' } });
  const env = { ...server.env, ANTHROPIC_API_KEY: 'sk-ant-for-tests', ANTHROPIC_BASE_URL: claude.url };
  const home = await testHousehold({ env });
  await home.import([receipt('Streamly', '2026-02-25', '15.49')]);
  await claude.close();
  expect([server.requests.length, claude.requests.length]).toEqual([1, 0]);
  expect(await home.json('list')).toMatchObject([{ vendor: 'Streamly', amountMinor: 1549 }]);
});
