import type { Config } from '../../../platform/config/config.js';
import { examine, fault, fine, warning, type Diagnosis } from '../../../platform/setup/diagnosis.js';
import { checkClient } from '../account/sign-in.js';
import { checkPubSub, type PubSubCheck } from '../pubsub/check.js';

export async function examineGoogleClient({ google }: Config): Promise<Diagnosis[]> {
  if (!google) return [];
  return examine('Google client', async () => {
    await checkClient(google);
    return fine('Google client', 'Google accepts its id and secret.');
  });
}

function fromPubSubCheck({ part, state, detail, mend }: PubSubCheck): Diagnosis {
  const name = `Pub/Sub ${part}`;
  if (state === 'broken') return fault(name, `${detail} To mend it: ${mend}`);
  return state === 'unknown'
    ? warning(name, `${detail} That is normal without the rights of an administrator.`)
    : fine(name, detail);
}

export async function examinePubSub(
  { pubsub, publicUrl }: Config,
  { create }: { create: boolean },
): Promise<Diagnosis[]> {
  if (!pubsub) return [];
  const { subscription, pushServiceAccount: serviceAccount } = pubsub;
  const push = !subscription && serviceAccount && publicUrl ? { serviceAccount, publicUrl } : null;
  if (!subscription && !push)
    return [
      fault('Pub/Sub', 'Push needs an address to push to. Set RENEWALS_PUBLIC_URL, or pull with PUBSUB_SUBSCRIPTION.'),
    ];
  return examine('Pub/Sub', async () => {
    return (await checkPubSub({ ...pubsub, push }, { create })).map(fromPubSubCheck);
  });
}
