import type { Config } from '../../../platform/config/config.js';
import type { Listener, Listening } from '../../../ports/provider.js';
import { Refusal } from '../../../values/refusal.js';
import type { GoogleSettings } from '../account/oauth-client.js';
import { startPull } from './pull.js';
import { pushRoute } from './push.js';

/** By push or by streaming pull, whichever is configured. */
export function listenToPubSub({ pubsub, publicUrl }: Config, google: GoogleSettings, listener: Listener): Listening {
  if (!pubsub?.pushServiceAccount) {
    const pull = pubsub?.subscription ? startPull({ ...pubsub, subscription: pubsub.subscription, ...listener }) : null;
    return { routes: [], stop: async () => pull?.stop() };
  }
  if (!publicUrl)
    throw new Refusal('PUBSUB_PUSH_SERVICE_ACCOUNT needs RENEWALS_PUBLIC_URL, the address that Pub/Sub pushes to.');
  const route = pushRoute({ google, serviceAccount: pubsub.pushServiceAccount, publicUrl, ...listener });
  return { routes: [route], stop: () => Promise.resolve() };
}
