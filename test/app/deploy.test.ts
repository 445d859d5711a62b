import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { configFrom } from '../../src/platform/config/config.js';
import { testFolder } from '../support/database.js';
import { installGcloud } from '../support/google/gcloud.js';

const ROOT = join(import.meta.dirname, '../..');
const textOf = (...path: string[]) => readFileSync(join(ROOT, ...path), 'utf8');

test('the Cloud Run script deploys settings that Renewals accepts, with no secret in the open and no wide role', () => {
  const folder = testFolder();
  const secrets = {
    DATABASE_URL: 'postgresql://renewals:pass@localhost/renewals?host=/cloudsql/home:europe-west1:db',
    RENEWALS_SECRET_KEY: 'a key with spaces & $igns',
    GOOGLE_CLIENT_ID: 'the-client',
    GOOGLE_CLIENT_SECRET: 'the-client-secret',
  };
  const lines = Object.entries(secrets).map(([name, value]) => `${name}='${value}'`);
  writeFileSync(
    join(folder, 'cloud.env'),
    ['# mine', 'PORT=1', 'PUBSUB_SUBSCRIPTION=pull', 'EMPTY=', ...lines].join('\n'),
  );
  const words = [
    join(ROOT, 'manifests/deploy/cloud-run/deploy.sh'),
    'home',
    'europe-west1',
    'db',
    'registry.example/renewals:1',
    'cloud.env',
  ];
  execFileSync('/bin/sh', words, { cwd: folder, env: { PATH: installGcloud(folder) } });

  const read = (name: string) => readFileSync(join(folder, name), 'utf8');
  const [service, calls] = [read('service.yaml'), read('calls')];
  const plain = [...service.matchAll(/- name: (\w+)\n +value: '?([^'\n]*)/g)].map(([, name, value]) => [name, value]);
  const stored = [...service.matchAll(/- name: (\w+)\n.*\n.*name: (\S+), key: '7'/g)].map(([, name, secret]) => [
    name,
    read(secret!),
  ]);
  expect(Object.fromEntries(stored)).toEqual(secrets);
  for (const secret of Object.values(secrets)) expect(service + calls).not.toContain(secret);
  expect(service.replace(/^#.*/, '')).not.toContain('__');

  const { publicUrl, pubsub } = configFrom(Object.fromEntries([...plain, ...stored]));
  expect(calls).toContain(`--topic=${pubsub?.topic}`);
  expect(calls).toContain(
    `--push-endpoint=${publicUrl}/pubsub/gmail --push-auth-service-account=${pubsub?.pushServiceAccount}`,
  );
  const granted = calls.split('\n').filter((call) => call.includes('--member=serviceAccount:renewals-run@'));
  expect(
    new Set(granted.map((call) => /(\S+) add-iam-policy-binding.*--role=(\S+)/.exec(call)?.slice(1).join(' '))),
  ).toEqual(new Set(['projects roles/cloudsql.client', 'secrets roles/secretmanager.secretAccessor']));
});

test('the image holds all that the package does', () => {
  const { files } = JSON.parse(textOf('package.json')) as { files: string[] };
  const folders = files.filter((entry) => !/^[!.]/.test(entry)).map((entry) => entry.replace(/\/\*.*/, ''));
  for (const folder of folders)
    expect(textOf('manifests/deploy/Dockerfile')).toContain(`COPY --from=build /app/${folder} /app/${folder}`);
});

test('slimming the image keeps each Google API that the source imports', () => {
  const sources = readdirSync(join(ROOT, 'src/providers/google'), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.ts'))
    .map((file) => textOf('src/providers/google', file));
  const imported = new Set(sources.join().match(/(?<=googleapis\/build\/src\/apis\/)\w+/g));
  expect(new Set(textOf('manifests/deploy/slim.sh').match(/(?<=! -name )\w+/g))).toEqual(imported);
});
