// npm run dev: serves the samples from a throwaway data folder, and restarts when a source file changes.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { root } from './project.js';

/** The samples have decisions to make on this day. */
const SAMPLES_DAY = '2026-12-21T09:00:00Z';

// It runs away from .env and with no setting but the port, so it reaches no real ledger, chat or mailbox.
const cwd = mkdtempSync(join(tmpdir(), 'renewals-dev-'));
process.on('exit', () => rmSync(cwd, { recursive: true, force: true }));
const env = {
  PATH: process.env['PATH'],
  PORT: process.env['PORT'],
  RENEWALS_DATA_DIR: cwd,
  RENEWALS_NOW: SAMPLES_DAY,
  TSX_TSCONFIG_PATH: join(root, 'tsconfig.json'),
};

/** @param {string[]} words */
function renewals(...words) {
  return execFileSync(process.execPath, [join(root, 'dist/main.js'), ...words], { cwd, env, encoding: 'utf8' });
}

renewals('settings', 'set', 'currency', 'USD');
renewals('import', join(root, 'fixtures/samples'));
console.log(`Sign in, once it is running: ${JSON.parse(renewals('login', '--json')).url}`);

const tsx = fileURLToPath(import.meta.resolve('tsx/cli'));
const watch = ['watch', '--clear-screen=false', '--include', join(root, 'src/**/*.{css,js,svg,txt}')];
const service = spawn(process.execPath, [tsx, ...watch, join(root, 'src/main.ts'), 'serve'], {
  cwd,
  env,
  stdio: 'inherit',
});
for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM'])) process.on(signal, () => service.kill(signal));
await once(service, 'close');
