import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import type { PubSubAccess } from '../../../../src/providers/google/pubsub/client.js';
import { startPull, type Pull } from '../../../../src/providers/google/pubsub/pull.js';
import { checkPubSub } from '../../../../src/providers/google/pubsub/check.js';
import { startPubSub, SUBSCRIPTION, TOPIC, type PubSubStandIn } from '../../../support/google/pubsub.js';

const notification = { emailAddress: 'Ada@household.example', historyId: 12 };
let pubsub: PubSubStandIn;
let pull: Pull | undefined;
let warnings: string[];

beforeEach(async () => {
  pubsub = await startPubSub();
  warnings = [];
});
afterEach(async () => {
  await pull?.stop();
  pubsub.close();
});

const until = (check: () => void) => vi.waitFor(check, { timeout: 30_000, interval: 10 });

function open(notified: (address: string) => Promise<void>, access: PubSubAccess = { emulatorHost: pubsub.host }) {
  const warn = (problem: string) => warnings.push(problem);
  pull = startPull({ subscription: SUBSCRIPTION, ...access, notified, warn, firstPauseMs: 10 });
}

test('acknowledges rubbish at once, and a notification only when it is stored', async () => {
  const heard: string[] = [];
  let store = () => {};
  open(async (address) => {
    if (heard.push(address) === 1) throw new Error('disk full');
    await new Promise<void>((resolve) => (store = resolve));
  });
  pubsub.publish(notification);
  await until(() => expect(heard).toEqual(['ada@household.example', 'ada@household.example']));
  pubsub.publish('{not json');
  await until(() => expect(pubsub.unacknowledged()).toBe(1));
  store();
  await until(() => expect(pubsub.unacknowledged()).toBe(0));
  expect(pubsub.state.streamsOpened).toBe(1);
  expect(warnings).toEqual([expect.stringContaining('disk full')]);
});

test('reopens after a missing subscription and after a broken stream', async () => {
  pubsub.subscriptions.clear();
  const notified = vi.fn(async () => {});
  open(notified);
  await until(() => expect(warnings[0]).toContain('not found'));
  pubsub.subscriptions.set(SUBSCRIPTION, { name: SUBSCRIPTION });
  await until(() => expect(pubsub.openStreams()).toBe(1));
  pubsub.breakStreams();
  pubsub.publish(notification);
  await until(() => expect(notified).toHaveBeenCalledOnce());
  await pull?.stop();
  expect(pubsub.unacknowledged()).toBe(0);
  await until(() => expect(pubsub.openStreams()).toBe(0));
});

test('names missing credentials', async () => {
  open(async () => {}, { emulatorHost: null, keyFile: `${import.meta.dirname}/no-such-key.json` });
  await until(() => expect(warnings[0]).toContain('GOOGLE_APPLICATION_CREDENTIALS'));
});

test('set-up makes what is missing, once, and keeps other grants', async () => {
  const empty = await startPubSub({ empty: true });
  empty.policies.set(TOPIC, { bindings: [{ role: 'roles/viewer', members: ['user:ada@household.example'] }] });
  const plan = { topic: TOPIC, subscription: SUBSCRIPTION, push: null, emulatorHost: empty.host };
  const states = async (create: boolean) => (await checkPubSub(plan, { create })).map(({ state }) => state);
  expect(await states(false)).toEqual(['broken', 'broken', 'broken']);
  expect(await states(true)).toEqual(['created', 'created', 'created']);
  expect(await states(true)).toEqual(['ok', 'ok', 'ok']);
  expect(empty.policies.get(TOPIC)?.bindings).toHaveLength(2);
  expect(empty.subscriptions.get(SUBSCRIPTION)).toMatchObject({ expirationPolicy: { ttl: null } });
  empty.state.deniesAdmin = true;
  expect(await states(true)).toEqual(['unknown', 'unknown', 'unknown']);
  empty.state.isApiDisabled = true;
  expect(await checkPubSub(plan, { create: true })).toMatchObject([
    { state: 'broken', mend: 'gcloud services enable pubsub.googleapis.com --project=household' },
  ]);
  empty.close();
});

test('set-up signs a push subscription, and finds one that points elsewhere', async () => {
  const push = { serviceAccount: 'push@household.example', publicUrl: 'https://renewals.household.example/' };
  const plan = { topic: TOPIC, subscription: null, push, emulatorHost: pubsub.host };
  await checkPubSub(plan, { create: true });
  expect((await checkPubSub(plan, { create: false })).at(-1)?.state).toBe('ok');
  const moved = { ...plan, push: { ...push, publicUrl: 'https://new.household.example' } };
  expect((await checkPubSub(moved, { create: true })).at(-1)).toMatchObject({
    state: 'broken',
    detail: expect.stringContaining('https://renewals.household.example/pubsub/gmail'),
  });
});
