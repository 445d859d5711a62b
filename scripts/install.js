import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { root, textOf } from './project.js';

/** @param {string[]} args */
function npm(args) {
  const program = process.env['npm_execpath'];
  const [command, ...lead] = program?.endsWith('npm-cli.js') ? [process.execPath, program] : ['npm'];
  // Under `npm install -g` or `npm pack --dry-run`, those flags would be inherited.
  const flags = ['--global=false', '--dry-run=false', '--no-audit', '--no-fund', '--loglevel=error'];
  // So would `--allow-scripts`, which npm refuses inside a project: there, package.json says which may run.
  const env = { JOBS: 'max', ...process.env, npm_config_allow_scripts: undefined };
  return spawnSync(command, [...lead, ...args, ...flags], { cwd: root, env, stdio: [0, 2, 2] }).status === 0;
}

function matchesLockfile() {
  const { packages } = JSON.parse(textOf(join(root, 'package-lock.json')) ?? '{"packages":{}}');
  return Object.entries(packages).every(([path, { version, optional }]) => {
    return path === '' || optional || JSON.parse(textOf(join(root, path, 'package.json')) ?? '{}').version === version;
  });
}

/** Installs what the lockfile names, unless it is there. No package's install script runs. */
export function installDependencies() {
  if (matchesLockfile()) return true;
  console.error('Installing dependencies...');
  // `npm ci` would delete a SQLite that took minutes to compile.
  const verb = existsSync(join(root, 'node_modules', 'better-sqlite3')) ? ['install', '--no-save'] : ['ci'];
  return npm([...verb, '--include=dev', '--ignore-scripts']);
}

function sqliteLoads() {
  const probe = `import('./src/platform/generated/sqlite-adapter.js')
    .then(({ PrismaBetterSqlite3 }) => new PrismaBetterSqlite3({ url: ':memory:' }).connect())`;
  return spawnSync(process.execPath, ['-e', probe], { cwd: root }).status === 0;
}

/** The one native module. Only an older Node, or a rare processor, has no ready binary among the packages. */
export function installSqlite() {
  if (sqliteLoads()) return true;
  console.error('Setting up SQLite. Where no binary can be downloaded it is compiled, which takes a few minutes...');
  if (npm(['rebuild', 'better-sqlite3']) && sqliteLoads()) return true;
  console.error(
    'SQLite could not be set up. It needs a compiler (on Debian: apt-get install build-essential python3),\n' +
      'and leave to run its install script: npm rebuild better-sqlite3 --ignore-scripts=false',
  );
  return false;
}
