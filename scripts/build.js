// Installs dependencies, generates the Prisma clients and bundles src/ into dist/, skipping whatever is up to date.
// It runs before anything is installed, so it and what it imports are plain JavaScript.
//   --generate-only  stop after the clients
//   --no-sqlite      leave SQLite's native module to whoever installs the package
//   --no-check       build without checking types
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { parseArgs } from 'node:util';
import { withBuildLock } from './build-lock.js';
import { installDependencies, installSqlite } from './install.js';
import { filesUnder, fingerprintOf, moveInto, root, runTool, textOf } from './project.js';
import { PROVIDERS, readSchema, schemaFor } from './schemas.js';
import { ADAPTER, DRIVER, linkSqliteAdapter } from './sqlite-adapter.js';

const STAMP = '.fingerprint';

/**
 * A bundled source file finds its data files, which are copied to dist/, from where it would have stood.
 * @type {import('esbuild').Plugin}
 */
const keepPlaces = {
  name: 'keep-places',
  setup(build) {
    build.onLoad({ filter: /\.tsx?$/ }, ({ path }) => {
      const place = relative(join(root, 'src'), path).replaceAll(sep, '/');
      const url = `new URL('${place}', import.meta.url).href`;
      return { contents: readFileSync(path, 'utf8').replaceAll('import.meta.url', url), loader: 'default' };
    });
  },
};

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
    ...sources.map((file) => join('src', file)),
  ]);
  const stamp = check ? `${fingerprint} checked` : fingerprint;
  if (textOf(join(dist, STAMP))?.startsWith(stamp)) return true;
  const output = join(scratch, 'dist');
  if (check && !runTool('typescript', 'tsc', ['--noEmit'])) return false;
  // Node takes longer to link our hundreds of small modules than to run a command. Packages stay in node_modules.
  const { build } = await import('esbuild');
  await build({
    absWorkingDir: root,
    entryPoints: ['./src/main.ts'],
    outdir: output,
    bundle: true,
    packages: 'external',
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    plugins: [keepPlaces],
  });
  for (const file of sources.filter((name) => !/\.(tsx?|json)$|^platform.generated/.test(name))) {
    cpSync(join(root, 'src', file), join(output, file));
  }
  cpSync(join(root, 'node_modules', ADAPTER, 'LICENSE'), join(output, 'LICENSE-prisma-sqlite-adapter.txt'));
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
