// Installs dependencies, generates the Prisma clients and bundles src/ into dist/, skipping whatever is up to date.
// It runs before anything is installed, so it and what it imports are plain JavaScript.
//   --generate-only  stop after the clients
//   --no-sqlite      leave SQLite's native module to whoever installs the package
//   --no-check       build without checking types
import { chmodSync, cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { withBuildLock } from './build-lock.js';
import { bundle } from './bundle.js';
import { installDependencies, installSqlite } from './install.js';
import { filesUnder, fingerprintOf, moveInto, root, runTool, textOf } from './project.js';
import { PROVIDERS, readSchema, schemaFor } from './schemas.js';
import { ADAPTER, DRIVER, linkSqliteAdapter } from './sqlite-adapter.js';

const STAMP = '.fingerprint';

/** @param {string} scratch */
async function generate(scratch) {
  const target = join(root, 'src', 'platform', 'generated');
  const fingerprint = fingerprintOf([
    'prisma/schema.prisma',
    'scripts/schemas.js',
    'scripts/sqlite-adapter.js',
    DRIVER,
    'node_modules/prisma/package.json',
    `node_modules/${ADAPTER}/package.json`,
  ]);
  if (textOf(join(target, STAMP)) === fingerprint) return true;
  for (const provider of PROVIDERS) {
    const schema = join(scratch, `${provider}.prisma`);
    writeFileSync(schema, schemaFor(readSchema(), provider));
    if (!runTool('prisma', 'prisma', ['generate', '--no-hints', '--schema', schema])) return false;
  }
  await linkSqliteAdapter(join(scratch, 'generated'));
  moveInto(join(scratch, 'generated'), target);
  writeFileSync(join(target, STAMP), fingerprint);
  return true;
}

/**
 * @param {string} scratch
 * @param {boolean} check
 */
async function compile(scratch, check) {
  const dist = join(root, 'dist');
  const sources = filesUnder(join(root, 'src'));
  const fingerprint = fingerprintOf([
    'package.json',
    'tsconfig.json',
    'scripts/build.js',
    'scripts/bundle.js',
    ...sources.map((file) => join('src', file)),
  ]);
  const stamp = check ? `${fingerprint} checked` : fingerprint;
  if (textOf(join(dist, STAMP))?.startsWith(stamp)) return true;
  const output = join(scratch, 'dist');
  if (check && !runTool('typescript', 'tsc', ['--noEmit'])) return false;
  mkdirSync(output);
  await bundle(output);
  for (const file of sources.filter((name) => !/\.(tsx?|json)$|^platform.generated/.test(name))) {
    cpSync(join(root, 'src', file), join(output, file));
  }
  chmodSync(join(output, 'main.js'), 0o755);
  moveInto(output, dist);
  writeFileSync(join(dist, STAMP), stamp);
  return true;
}

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Renewals needs Node 20.19 or newer, and this is ${process.version}. See https://nodejs.org.`);
  process.exit(1);
}

const flag = /** @type {const} */ ({ type: 'boolean' });
const { values } = parseArgs({ options: { 'generate-only': flag, 'no-check': flag, 'no-sqlite': flag } });
await withBuildLock(async (scratch) => {
  let built = installDependencies() && (await generate(scratch));
  if (!values['generate-only'])
    built &&= (values['no-sqlite'] || installSqlite()) && (await compile(scratch, !values['no-check']));
  if (!built) process.exitCode = 1;
});
