import type { PubSub } from '@google-cloud/pubsub';
import { z } from 'zod';
import { messageOf } from '../../../values/refusal.js';
import { openPubSub, type PubSubAccess } from './client.js';
import { pushEndpoint } from './push.js';

export interface PubSubPlan extends PubSubAccess {
  topic: string;
  /** Null for push whose subscription has no known name: then the topic's name with `-push` is used. */
  subscription: string | null;
  push: { serviceAccount: string; publicUrl: string } | null;
}

export interface PubSubCheck {
  part: 'credentials' | 'API' | 'topic' | 'grant' | 'subscription';
  /** `unknown`: these credentials may not look, which is normal for those that only pull. */
  state: 'ok' | 'created' | 'broken' | 'unknown';
  detail: string;
  /** A command that mends it. */
  mend: string | null;
}

const GMAIL = 'serviceAccount:gmail-api-push@system.gserviceaccount.com';
const PUBLISHER = 'roles/pubsub.publisher';
const GRPC = { notFound: 5, permissionDenied: 7, unimplemented: 12 };
/** It comes with the same code as a missing right. */
const API_IS_OFF = /is disabled|SERVICE_DISABLED/;
/** Somebody is waiting for the answer, and the SDK's own retries last ten minutes. */
const gaxOpts = { timeout: 15_000, retry: null };

interface Part {
  part: PubSubCheck['part'];
  name: string;
  mend: string;
  /** What is wrong with it: `missing`, another sentence's end, or null. */
  inspect(): Promise<string | null>;
  create(): Promise<unknown>;
}

const codeOf = (error: unknown): number | undefined => z.object({ code: z.number() }).safeParse(error).data?.code;

function withPolicy(said: string): string {
  return /permitted (customer|organization)|allowedPolicyMember/.test(said)
    ? `${said} The organisation's policy iam.allowedPolicyMemberDomains forbids it. Lift that for this project, or poll`
    : said;
}

function partsOf(pubsub: PubSub, plan: PubSubPlan): Part[] {
  const topic = pubsub.topic(plan.topic);
  const name = plan.subscription ?? `${plan.topic.replace('/topics/', '/subscriptions/')}-push`;
  const endpoint = plan.push ? pushEndpoint(plan.push.publicUrl) : '';
  const pushFlags = plan.push
    ? ` --push-endpoint=${endpoint} --push-auth-service-account=${plan.push.serviceAccount}`
    : '';
  return [
    {
      part: 'topic',
      name: `The topic ${plan.topic}`,
      mend: `gcloud pubsub topics create ${plan.topic}`,
      inspect: () => topic.getMetadata(gaxOpts).then(() => null),
      create: () => pubsub.createTopic(plan.topic, gaxOpts),
    },
    {
      part: 'grant',
      name: "Gmail's right to publish to the topic",
      mend: `gcloud pubsub topics add-iam-policy-binding ${plan.topic} --member=${GMAIL} --role=${PUBLISHER}`,
      async inspect() {
        const [{ bindings }] = await topic.iam.getPolicy(gaxOpts);
        return bindings?.some(({ role, members }) => role === PUBLISHER && members?.includes(GMAIL)) ? null : 'missing';
      },
      async create() {
        const [policy] = await topic.iam.getPolicy(gaxOpts);
        const bindings = [...(policy.bindings ?? []), { role: PUBLISHER, members: [GMAIL] }];
        await topic.iam.setPolicy({ ...policy, bindings }, gaxOpts);
      },
    },
    {
      part: 'subscription',
      name: `The subscription ${name}`,
      mend: `gcloud pubsub subscriptions create ${name} --topic=${plan.topic} --expiration-period=never${pushFlags}`,
      async inspect() {
        const [found] = await pubsub.subscription(name).getMetadata(gaxOpts);
        if (found.topic !== plan.topic) return `on another topic, ${found.topic}`;
        const pushesTo = found.pushConfig?.pushEndpoint ?? '';
        if (pushesTo !== endpoint) return pushesTo ? `set to push to ${pushesTo}` : 'set to pull, not push';
        const signer = found.pushConfig?.oidcToken?.serviceAccountEmail;
        return plan.push && signer !== plan.push.serviceAccount ? `not signed as ${plan.push.serviceAccount}` : null;
      },
      create: () =>
        pubsub.createSubscription(plan.topic, name, {
          gaxOpts,
          // With no time to live it is never removed for being idle.
          expirationPolicy: {},
          retryPolicy: { minimumBackoff: { seconds: 10 }, maximumBackoff: { seconds: 600 } },
          ...(plan.push && {
            pushConfig: { pushEndpoint: endpoint, oidcToken: { serviceAccountEmail: plan.push.serviceAccount } },
          }),
        }),
    },
  ];
}

async function checkPart(part: Part, project: string, mayCreate: boolean): Promise<PubSubCheck> {
  const result = (state: PubSubCheck['state'], detail: string, mend: string | null = null): PubSubCheck => ({
    part: part.part,
    state,
    detail: `${part.name} ${detail}.`,
    mend,
  });
  let fault: string | null;
  try {
    fault = await part.inspect();
  } catch (error) {
    if (API_IS_OFF.test(messageOf(error))) {
      const detail = `The Pub/Sub API is disabled in the project ${project}.`;
      return {
        part: 'API',
        state: 'broken',
        detail,
        mend: `gcloud services enable pubsub.googleapis.com --project=${project}`,
      };
    }
    const code = codeOf(error);
    const mayNotLook = code === GRPC.permissionDenied || code === GRPC.unimplemented;
    if (code !== GRPC.notFound) {
      return result(mayNotLook ? 'unknown' : 'broken', `could not be checked: ${messageOf(error)}`, part.mend);
    }
    fault = 'missing';
  }
  if (fault === null) return result('ok', 'is in place');
  if (fault !== 'missing') return result('broken', `is ${fault}. Delete it and make it anew`, part.mend);
  if (!mayCreate) return result('broken', 'is missing', part.mend);
  return part.create().then(
    () => result('created', 'was created'),
    (error: unknown) => result('broken', `could not be created: ${withPolicy(messageOf(error))}`, part.mend),
  );
}

/** Checks the topic, Gmail's grant and the subscription. With `create` it makes what is missing, and changes no more. */
export async function checkPubSub(plan: PubSubPlan, { create }: { create: boolean }): Promise<PubSubCheck[]> {
  let pubsub: PubSub;
  try {
    pubsub = await openPubSub(plan.topic, plan);
  } catch (error) {
    // Push needs no credentials to work, only to be checked.
    const state = plan.push && !create ? 'unknown' : 'broken';
    return [{ part: 'credentials', state, detail: messageOf(error), mend: 'gcloud auth application-default login' }];
  }
  try {
    const checks: PubSubCheck[] = [];
    for (const part of partsOf(pubsub, plan)) {
      const check = await checkPart(part, plan.topic.split('/')[1] ?? '', create);
      if (check.part === 'API') return [check];
      checks.push(check);
    }
    return checks;
  } finally {
    await pubsub.close();
  }
}
