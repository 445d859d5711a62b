import type { PubSubCheck } from '../../providers/google/pubsub/check.js';
import type { Config } from '../../platform/config/config.js';
import type { MicrosoftCloud } from '../../surfaces/teams/microsoft-token.js';
import { examine, fault, fine, fromChecks, warning, type Diagnosis } from './diagnosis.js';

export async function examineSlack({ slack }: Config): Promise<Diagnosis[]> {
  if (!slack) return [];
  return examine('Slack', async () =>
    fromChecks(await (await import('../../surfaces/slack/check-slack.js')).checkSlack(slack)),
  );
}

export async function examineTeams({ teams }: Config, cloud?: MicrosoftCloud): Promise<Diagnosis[]> {
  if (!teams) return [];
  return examine('Teams', async () =>
    fromChecks(await (await import('../../surfaces/teams/check-teams.js')).checkTeams(teams, cloud)),
  );
}

export async function examineGoogleClient({ google }: Config): Promise<Diagnosis[]> {
  if (!google) return [];
  return examine('Google client', async () => {
    await (await import('../../providers/google/account/sign-in.js')).checkClient(google);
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
    const { checkPubSub } = await import('../../providers/google/pubsub/check.js');
    return (await checkPubSub({ ...pubsub, push }, { create })).map(fromPubSubCheck);
  });
}

export async function examineClaude({ claude }: Config): Promise<Diagnosis[]> {
  if (!claude) return [];
  return examine('Claude', async () => {
    const { createClaude } = await import('../../providers/claude/claude.js');
    // A few tokens are not worth a write to a ledger that may be the very thing at fault.
    await createClaude(claude, { onUsage: async () => {} }).check();
    return fine('Claude', `The key works with ${claude.model}.`);
  });
}

export async function examineOutsideServices(config: Config): Promise<Diagnosis[]> {
  const found = await Promise.all([
    examineSlack(config),
    examineTeams(config),
    examineGoogleClient(config),
    examinePubSub(config, { create: false }),
    examineClaude(config),
  ]);
  const absent = [
    !config.slack &&
      !config.teams &&
      warning('Chat', 'None is connected, so cards show only on the page. "renewals setup" connects Slack or Teams.'),
    !config.google &&
      warning('Google client', 'None is set, so only files can be imported. "renewals setup" connects Gmail.'),
  ];
  return [...found.flat(), ...absent.filter((each) => each !== false)];
}
