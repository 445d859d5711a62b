import type { PubSub } from '@google-cloud/pubsub';
import { Refusal } from '../../../values/refusal.js';

export interface PubSubAccess {
  emulatorHost: string | null;
  /** A service account's key. Without one, the machine's default credentials are used. */
  keyFile?: string | null;
}

/** `resource` is the full name of a topic or subscription, which names the project. */
export async function openPubSub(resource: string, { emulatorHost, keyFile }: PubSubAccess): Promise<PubSub> {
  const { PubSub } = await import('@google-cloud/pubsub');
  const projectId = resource.split('/')[1];
  if (emulatorHost !== null) {
    // Given no client, the SDK hunts for credentials even for an emulator, and probes the cloud's metadata address.
    const { auth } = await import('googleapis/build/src/apis/gmail/index.js');
    const authClient = new auth.OAuth2();
    return new PubSub({ projectId, apiEndpoint: emulatorHost, emulatorMode: true, authClient });
  }
  const pubsub = new PubSub({ projectId, keyFilename: keyFile ?? undefined });
  // Left to its first call, the SDK reports missing credentials as an unhandled rejection.
  await pubsub.auth.getClient().catch(() => {
    throw new Refusal(
      'Pub/Sub needs Google Cloud credentials, and none could be loaded. Set GOOGLE_APPLICATION_CREDENTIALS to a ' +
        'service account\'s key file, or run "gcloud auth application-default login".',
    );
  });
  return pubsub;
}
