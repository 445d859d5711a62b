import { startPull, type Pull } from '../../providers/google/pubsub/pull.js';
import { pushRoute } from '../../providers/google/pubsub/push.js';
import type { Services } from '../../ledger/services.js';
import type { Routes } from '../../platform/http/routes.js';
import { Refusal } from '../../values/refusal.js';
import { SYNC_JOB } from './job-names.js';

/** Resolves once the wake-up is stored. A notification for an unknown or paused mailbox is dropped. */
async function mailboxNotified({ database }: Services, address: string): Promise<void> {
  const where = { revokedAt: null, source: { kind: 'gmail', key: address } };
  const mailbox = await database.read.mailbox.findFirst({ where, select: { sourceId: true } });
  if (mailbox) await database.write(({ enqueue }) => enqueue(SYNC_JOB, mailbox.sourceId));
}

function listenerOf(services: Services): { notified(address: string): Promise<void>; warn(problem: string): void } {
  return { notified: (address) => mailboxNotified(services, address), warn: (problem) => services.log.warn(problem) };
}

/** The push route, where push is configured. */
export function notificationRoutes(services: Services): Routes[] {
  const { google, pubsub, publicUrl } = services.config;
  if (!google || !pubsub?.pushServiceAccount) return [];
  if (!publicUrl) {
    throw new Refusal('PUBSUB_PUSH_SERVICE_ACCOUNT needs RENEWALS_PUBLIC_URL, the address that Pub/Sub pushes to.');
  }
  return [pushRoute({ google, serviceAccount: pubsub.pushServiceAccount, publicUrl, ...listenerOf(services) })];
}

/** Starts streaming pull, where pull is configured. */
export function pullNotifications(services: Services): Pull | null {
  const { pubsub } = services.config;
  if (!pubsub?.subscription || pubsub.pushServiceAccount) return null;
  return startPull({ ...pubsub, subscription: pubsub.subscription, ...listenerOf(services) });
}
