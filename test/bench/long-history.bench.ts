import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { addDays } from '../../src/values/dates.js';
import { buildMail, buildMbox } from '../support/mail-builder.js';
import { MAIN } from '../support/program.js';
import { percentile, type Figure } from './figure.js';

const RUNS = 5;
const MOST_TIMES_SLOWER = 2;

/** A receipt a day, each for another amount. */
function receiptOf(daysAgo: number) {
  const amount = (5 + (((daysAgo + RUNS) * 7919) % 9000) / 100).toFixed(2);
  return buildMail({
    from: 'Cloudpost <billing@cloudpost.example>',
    date: addDays('2026-11-20', -daysAgo),
    subject: 'Your Cloudpost receipt',
    text: `Thank you for your payment for your monthly subscription.\n\nAmount paid: $${amount}`,
  });
}

/** The median of whole `renewals import` runs of one mail, in milliseconds. */
function oneMoreAfter(count: number, folder: string) {
  const cwd = mkdtempSync(join(folder, 'data-'));
  const env = {
    PATH: process.env.PATH,
    RENEWALS_DATA_DIR: cwd,
    RENEWALS_NOW: '2026-12-01T12:00:00Z',
    TZ: 'America/New_York',
  };
  const timed = (content: Buffer) => {
    writeFileSync(join(cwd, 'mail'), content);
    const started = performance.now();
    execFileSync(process.execPath, [MAIN, 'import', 'mail'], { cwd, env });
    return performance.now() - started;
  };
  timed(buildMbox(Array.from({ length: count }, (_, index) => receiptOf(count - index))));
  const times = Array.from({ length: RUNS }, (_, index) => timed(receiptOf(-index)));
  const shown = JSON.parse(
    execFileSync(process.execPath, [MAIN, 'export', '--charges', '--json'], {
      cwd,
      env,
      maxBuffer: 1 << 26,
    }).toString(),
  );
  if (shown.charges.length !== count + RUNS)
    throw new Error('Not every receipt became a charge, so the speed means nothing.');
  return percentile(times, 0.5);
}

export default async function longHistory(): Promise<Figure[]> {
  const folder = mkdtempSync(join(tmpdir(), 'renewals-bench-'));
  try {
    const [short, long] = [oneMoreAfter(300, folder), oneMoreAfter(3000, folder)];
    return [
      {
        name: 'Import of one more mail after 3,000 receipts from its vendor',
        measured: `${Math.round(long)} ms: ${(long / short).toFixed(1)} times as long`,
        baseline: `${Math.round(short)} ms after 300`,
        goal: `at most ${MOST_TIMES_SLOWER} times as long`,
        met: long <= MOST_TIMES_SLOWER * short,
      },
    ];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
