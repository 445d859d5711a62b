import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { expect, test } from 'vitest';
import { pushEndpoint } from '../../../src/providers/google/pubsub/push.js';
import { scopeFor, USUAL_ABILITIES } from '../../../src/providers/google/account/scopes.js';
import { loadConfig } from '../../../src/platform/config/config.js';
import { testFolder } from '../../support/database.js';
import { installGcloud } from '../../support/google/gcloud.js';

const MANIFESTS = join(import.meta.dirname, '../../../manifests/google');

function setUp(words: string[], POLICY = '') {
  const folder = testFolder();
  const options = {
    cwd: folder,
    env: { PATH: installGcloud(folder), POLICY },
    encoding: 'utf8',
    stdio: 'pipe',
  } as const;
  const printed = execFileSync('/bin/sh', [join(MANIFESTS, 'pubsub.sh'), ...words], options);
  const env = {
    ...parseEnv(printed),
    GOOGLE_CLIENT_ID: 'id',
    GOOGLE_CLIENT_SECRET: 'secret',
    RENEWALS_DATA_DIR: folder,
  };
  return { config: loadConfig(env, join(folder, '.env')), calls: readFileSync(join(folder, 'calls'), 'utf8') };
}

test('the listed scopes are those that the code asks for', () => {
  const asked = [...USUAL_ABILITIES, 'read_calendar' as const].map(scopeFor);
  expect(readFileSync(join(MANIFESTS, 'scopes.txt'), 'utf8').trim().split('\n')).toEqual(asked);
});

test('the pull set-up prints settings that name what it made', () => {
  const { config, calls } = setUp(['household']);
  expect(calls).toContain(`subscriptions create ${config.pubsub?.subscription} --topic=${config.pubsub?.topic}`);
  // The new account is unknown at the first try.
  expect(calls.match(/(?<=roles\/pubsub\.)\S+/g)).toEqual(['publisher', 'subscriber', 'subscriber']);
});

test('the push set-up points at the route, signed as the account that the route expects', () => {
  const { config, calls } = setUp(['household', 'https://renewals.example/']);
  expect(calls).toContain(
    `--push-endpoint=${pushEndpoint(config.publicUrl!)} --push-auth-service-account=${config.pubsub?.pushServiceAccount}`,
  );
});

test.each(['members', 'keys'])('an organisation that forbids %s is told of both policies', (policy) => {
  expect(() => setUp(['household'], policy)).toThrow(/allowedPolicyMemberDomains[^]*disableServiceAccountKeyCreation/);
});
