import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Config } from '../../../platform/config/config.js';
import type { EnvChanges } from '../../../platform/config/env-file.js';
import type { Diagnosis } from '../../../platform/setup/diagnosis.js';
import { examinePubSub } from './examine.js';
import { askChecked, keepsPresent, passes, save, type Setup } from '../../../platform/setup/checked-answers.js';
import { matching, type Question } from '../../../platform/setup/dialogue.js';

const VARIABLES = ['PUBSUB_TOPIC', 'PUBSUB_SUBSCRIPTION', 'PUBSUB_PUSH_SERVICE_ACCOUNT'];
const CLIENT = ['GOOGLE_CLIENT_ID', 'GOOGLE_CLIENT_SECRET'];
const KEY_FILE = 'GOOGLE_APPLICATION_CREDENTIALS';
const SCRIPT = fileURLToPath(new URL('../../../../manifests/google/pubsub.sh', import.meta.url));

const keyQuestion: Question = {
  message: "A service account's key file (Enter to use this machine's gcloud sign-in)",
  optional: true,
  objection: (file) => (existsSync(file) ? null : 'There is no such file.'),
};

const accountQuestion = (project: string): Question => ({
  message: 'The service account that signs each push',
  present: `renewals-push@${project}.iam.gserviceaccount.com`,
  objection: matching(/^[^@\s]+@[^@\s]+$/, 'It is a mail address.'),
});

export async function pubSubStep(setup: Setup): Promise<void> {
  const { dialogue, settings } = setup;
  const client = settings.pick(CLIENT);
  if (!Object.values(client).every(Boolean)) return;
  dialogue.step('Notice of new mail');
  const withPresent = (): Promise<Diagnosis[]> =>
    examinePubSub(settings.trial({ ...client, ...settings.pick([...VARIABLES, KEY_FILE]) }), { create: false });
  if (settings.get('PUBSUB_TOPIC') && (await keepsPresent(setup, CLIENT, withPresent))) return;

  const publicUrl = settings.get('RENEWALS_PUBLIC_URL');
  const push: ['push', string][] = publicUrl ? [['push', `Pub/Sub, pushed to ${publicUrl}`]] : [];
  const way = await dialogue.choose<'poll' | 'pull' | 'push'>('How should Renewals learn of new mail?', [
    ['poll', 'Look every minute: nothing to set up'],
    ['pull', 'Pub/Sub, pulled: within seconds'],
    ...push,
  ]);
  const none: EnvChanges = Object.fromEntries(VARIABLES.map((name) => [name, null]));
  if (way === 'poll') return save(setup, none);

  const project = await dialogue.ask({
    message: 'The id of the Cloud project that holds the OAuth client',
    present: settings.get('PUBSUB_TOPIC')?.split('/')[1],
    objection: matching(/^[a-z][a-z\d.:-]{4,60}$/, 'An id has lower-case letters, digits and hyphens.'),
  });
  const names = {
    ...none,
    PUBSUB_TOPIC: `projects/${project}/topics/renewals-gmail`,
    PUBSUB_SUBSCRIPTION: way === 'pull' ? `projects/${project}/subscriptions/renewals-gmail` : null,
  };
  dialogue.say(
    "I create the topic, Gmail's grant and the subscription if the credentials allow it.",
    'Or run this wherever gcloud is signed in. It also makes the service account, with no more rights than it needs.',
  );
  dialogue.show(`sh ${SCRIPT} ${project}${way === 'push' ? ` ${publicUrl}` : ''}`);
  const questions = {
    ...(way === 'push' && { PUBSUB_PUSH_SERVICE_ACCOUNT: accountQuestion(project) }),
    [KEY_FILE]: keyQuestion,
  };
  const create = (trial: Config): Promise<Diagnosis[]> => examinePubSub(trial, { create: true });
  const answers = await askChecked(setup, questions, (given) =>
    passes(setup, { ...client, ...names, ...given }, create),
  );
  const keyFile = answers?.[KEY_FILE];
  // A topic in .env needs its client there too, though that may have been given on the page.
  const own = settings.isOverridden('GOOGLE_CLIENT_ID') ? {} : client;
  if (answers) save(setup, { ...own, ...names, ...answers, [KEY_FILE]: keyFile ? resolve(keyFile) : null });
}
