import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { MAIN } from '../support/program.js';

/** A whole `renewals import` into an empty ledger under `folder`, from the start of the process to its end. */
export async function timedImport(file: string, folder: string) {
  const data = mkdtempSync(join(folder, 'data-'));
  const peakFile = join(data, 'peak');
  const notePeak = `import { writeFileSync } from 'node:fs'; process.on('exit', () => writeFileSync(${JSON.stringify(peakFile)}, String(process.resourceUsage().maxRSS)));`;
  const options = {
    cwd: data,
    env: {
      PATH: process.env.PATH,
      TZ: 'America/New_York',
      RENEWALS_DATA_DIR: data,
      RENEWALS_NOW: '2026-12-01T12:00:00Z',
    },
    maxBuffer: 1 << 28,
  };
  const run = (...words: string[]) => promisify(execFile)(process.execPath, words, options);
  const started = performance.now();
  await run('--import', `data:text/javascript,${encodeURIComponent(notePeak)}`, MAIN, 'import', file, '--json');
  const seconds = (performance.now() - started) / 1000;
  const bills = JSON.parse((await run(MAIN, 'list', '--all', '--json')).stdout).length as number;
  if (bills === 0) throw new Error('The import made no bills, so its speed means nothing.');
  return { seconds, bills, peakMb: Math.round(Number(readFileSync(peakFile, 'utf8')) / 1024) };
}
