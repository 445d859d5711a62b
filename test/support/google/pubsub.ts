import { createRequire } from 'node:module';
import { promisify } from 'node:util';
import * as grpc from '@grpc/grpc-js';
import { fromJSON } from '@grpc/proto-loader';

export const TOPIC = 'projects/household/topics/renewals-gmail';
export const SUBSCRIPTION = 'projects/household/subscriptions/renewals-gmail';

export type PubSubStandIn = Awaited<ReturnType<typeof startPubSub>>;

interface Acks {
  subscription: string;
  ackIds: string[];
  ackDeadlineSeconds?: number;
}
type Stream = grpc.ServerDuplexStream<Acks, object>;
type Resource = { name: string } & Record<string, unknown>;

const require = createRequire(import.meta.url);
const fail = (code: grpc.status, details: string) => Object.assign(new Error(details), { code, details });

function loadServices() {
  const client = require.resolve('@google-cloud/pubsub');
  const pubsub = require(client.replace(/src[\\/]index\.js$/, 'protos/protos.json'));
  const iam = createRequire(client)(
    createRequire(client)
      .resolve('google-gax')
      .replace(/src[\\/]index\.js$/, 'protos/iam_service.json'),
  );
  const definitions = { ...fromJSON(iam, { defaults: true }), ...fromJSON(pubsub, { defaults: true }) };
  return (name: string) => definitions[name] as grpc.ServiceDefinition;
}

/** Pub/Sub over gRPC on loopback, with one queue. `empty` starts it with no topic or subscription. */
export async function startPubSub({ empty = false } = {}) {
  const topics = new Map<string, Resource>(empty ? [] : [[TOPIC, { name: TOPIC }]]);
  const subscriptions = new Map<string, Resource>(empty ? [] : [[SUBSCRIPTION, { name: SUBSCRIPTION, topic: TOPIC }]]);
  const policies = new Map<string, { bindings: { role: string; members: string[] }[] }>();
  const unacknowledged = new Map<string, { data: Buffer; heldBy: Stream | null }>();
  const streams = new Set<Stream>();
  const state = { published: 0, streamsOpened: 0, deniesAdmin: false, isApiDisabled: false };

  function flush() {
    const stream = [...streams].at(-1);
    for (const [ackId, entry] of unacknowledged) {
      if (!stream || entry.heldBy) continue;
      entry.heldBy = stream;
      const publishTime = { seconds: Math.floor(Date.now() / 1000) };
      stream.write({ receivedMessages: [{ ackId, message: { data: entry.data, messageId: ackId, publishTime } }] });
    }
  }

  function drop(stream: Stream) {
    streams.delete(stream);
    for (const entry of unacknowledged.values()) if (entry.heldBy === stream) entry.heldBy = null;
    flush();
  }

  function streamingPull(stream: Stream) {
    stream.once('data', ({ subscription }: Acks) => {
      state.streamsOpened++;
      if (!subscriptions.has(subscription))
        return void stream.emit('error', fail(grpc.status.NOT_FOUND, 'Resource not found'));
      streams.add(stream);
      flush();
    });
    stream.on('cancelled', () => drop(stream)).on('end', () => stream.end());
  }

  const unary =
    <T>(answer: (request: T) => object | undefined, isAdmin = true): grpc.handleUnaryCall<T, object> =>
    ({ request }, done) => {
      if (state.isApiDisabled)
        return done(
          fail(
            grpc.status.PERMISSION_DENIED,
            'Cloud Pub/Sub API has not been used in project 42 before or it is disabled.',
          ),
        );
      if (isAdmin && state.deniesAdmin) return done(fail(grpc.status.PERMISSION_DENIED, 'User not authorized'));
      const reply = answer(request);
      done(reply ? null : fail(grpc.status.NOT_FOUND, 'Resource not found'), reply);
    };

  const service = loadServices();
  const server = new grpc.Server();
  server.addService(service('google.pubsub.v1.Subscriber'), {
    streamingPull,
    acknowledge: unary(({ ackIds }: Acks) => {
      for (const id of ackIds) unacknowledged.delete(id);
      return {};
    }, false),
    modifyAckDeadline: unary(({ ackIds, ackDeadlineSeconds }: Acks) => {
      for (const [id, entry] of unacknowledged)
        if (ackDeadlineSeconds === 0 && ackIds.includes(id)) entry.heldBy = null;
      flush();
      return {};
    }, false),
    getSubscription: unary(({ subscription }: Acks) => subscriptions.get(subscription)),
    createSubscription: unary((made: Resource) => subscriptions.set(made.name, made).get(made.name)),
  });
  server.addService(service('google.pubsub.v1.Publisher'), {
    getTopic: unary(({ topic }: { topic: string }) => topics.get(topic)),
    createTopic: unary((made: Resource) => topics.set(made.name, made).get(made.name)),
  });
  server.addService(service('google.iam.v1.IAMPolicy'), {
    getIamPolicy: unary(({ resource }: { resource: string }) =>
      topics.has(resource) ? (policies.get(resource) ?? {}) : undefined,
    ),
    setIamPolicy: unary(({ resource, policy }: { resource: string; policy: { bindings: [] } }) =>
      policies.set(resource, policy).get(resource),
    ),
  });
  const port = await promisify(server.bindAsync.bind(server))('127.0.0.1:0', grpc.ServerCredentials.createInsecure());
  const host = `127.0.0.1:${port}`;

  return {
    host,
    env: { PUBSUB_EMULATOR_HOST: host, PUBSUB_TOPIC: TOPIC, PUBSUB_SUBSCRIPTION: SUBSCRIPTION },
    state,
    subscriptions,
    policies,
    publish(data: object | string) {
      const bytes = Buffer.from(typeof data === 'string' ? data : JSON.stringify(data));
      unacknowledged.set(String(++state.published), { data: bytes, heldBy: null });
      flush();
    },
    unacknowledged: () => unacknowledged.size,
    openStreams: () => streams.size,
    /** Ends each stream with a status that the SDK does not retry. */
    breakStreams() {
      for (const stream of streams) {
        stream.emit('error', fail(grpc.status.PERMISSION_DENIED, 'User not authorized'));
        drop(stream);
      }
    },
    close: () => server.forceShutdown(),
  };
}
