import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import type { RowEvidence } from '../../src/bills/evidence.js';
import { payeeName } from '../../src/bills/payee.js';
import { generateHousehold, LAST_DAY } from '../bills/household.js';
import { rebuild } from '../support/evidence.js';
import { percentile, type Figure } from './figure.js';

const RUNS = 9;
const SKIPPED = 'skipped: set ACTUAL_NODE to a Node 22 binary and ACTUAL_API to an installed @actual-app/api';

// Runs under Node 22, beside an installed copy of Actual Budget's API. Only its search is timed, not the import.
const ACTUAL_SCRIPT = `
const api = require(process.argv[1]);
(async () => {
  const transactions = JSON.parse(require('node:fs').readFileSync(0, 'utf8'));
  const budget = await api.init({ dataDir: process.argv[2] });
  await api.runImport('bench', async () => {
    await api.addTransactions(await api.createAccount({ name: 'Bank' }), transactions);
  });
  const times = [];
  for (let run = 0; run < ${RUNS}; run += 1) {
    const start = performance.now();
    await budget.send('schedule/discover');
    times.push(performance.now() - start);
  }
  console.log('\\n' + JSON.stringify(times));
  await api.shutdown();
})();
`;

/** Rows of generated households. Each call has its own seeds, so no payee is remembered from another. */
function rowsFrom(firstSeed: number, count: number): RowEvidence[] {
  const rows: RowEvidence[] = [];
  for (let seed = firstSeed; rows.length < count; seed += 1) rows.push(...generateHousehold(seed).rows);
  return rows.slice(0, count);
}

function timesFrom(program: string, args: string[], input: unknown): number[] {
  const output = execFileSync(program, args, { input: JSON.stringify(input), encoding: 'utf8', stdio: 'pipe' });
  return JSON.parse(output.split('\n').findLast((line) => /^\[\d/.test(line)) ?? '');
}

function inScratchFolder<T>(work: (folder: string) => T): T {
  const folder = mkdtempSync(join(tmpdir(), 'discovery-'));
  try {
    return work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Bundled as the product is, since tsx slows every closure down. Each module still finds its word lists. */
const bundle = await build({
  entryPoints: [fileURLToPath(new URL('discovery-process.ts', import.meta.url))],
  bundle: true,
  platform: 'node',
  format: 'esm',
  write: false,
  plugins: [
    {
      name: 'keep-places',
      setup: (bundler) =>
        bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
          contents: readFileSync(path, 'utf8').replaceAll('import.meta.url', JSON.stringify(pathToFileURL(path))),
          loader: 'ts',
        })),
    },
  ],
});

function timeRebuilds(rows: RowEvidence[], runs: number): number[] {
  return inScratchFolder((folder) => {
    const outfile = join(folder, 'rebuild.mjs');
    writeFileSync(outfile, bundle.outputFiles[0]!.text);
    return timesFrom(process.execPath, [outfile], { rows, today: LAST_DAY, runs });
  });
}

function timeActual(rows: RowEvidence[]): number[] | null {
  const { ACTUAL_NODE: node, ACTUAL_API: api } = process.env;
  if (!node || !api) return null;
  // It is given clean payees, since it groups by payee and leaves the cleaning to its users' rules.
  const transactions = rows.map(({ date, amountMinor, description }) => ({
    date,
    amount: amountMinor,
    payee_name: payeeName(description),
  }));
  return inScratchFolder((folder) => timesFrom(node, ['-e', ACTUAL_SCRIPT, api, folder], transactions));
}

/**
 * Each side searches the same rows several times in a new process. Ours is timed from raw text to finished bills, with
 * the rows in memory. Actual's is timed from clean payees to schedules, with the rows in its database.
 */
function againstActual(): Figure[] {
  const rows = rowsFrom(0, 2000);
  const ours = timeRebuilds(rows, RUNS);
  const theirs = timeActual(rows);
  const compare = (name: string, pick: (times: number[]) => number): Figure => ({
    name,
    measured: `${pick(ours).toFixed(0)} ms`,
    baseline: theirs ? `${pick(theirs).toFixed(0)} ms` : SKIPPED,
  });
  const median = (times: number[]) => percentile(times, 0.5);
  return [
    {
      ...compare(`Discovery on 2,000 raw rows, median of ${RUNS} runs`, median),
      goal: "at least 10 times as fast as Actual Budget's",
      met: theirs && median(ours) * 10 <= median(theirs),
    },
    compare('Discovery on 2,000 raw rows, first run of a process', (times) => times[0]!),
  ];
}

function growth(): Figure {
  const [small = 0] = timeRebuilds(rowsFrom(100, 10_000), 1);
  const [large = 0] = timeRebuilds(rowsFrom(200, 100_000), 1);
  return {
    name: 'Rebuilding bills from 100,000 rows',
    measured: `${large.toFixed(0)} ms`,
    baseline: `${small.toFixed(0)} ms for 10,000`,
    goal: 'at most 15 times as long',
    met: large <= small * 15,
  };
}

function accuracy(): Figure {
  const households = Array.from({ length: 70 }, (_, index) => generateHousehold(1000 + index));
  const counts = households.map(({ bills: planted, rows, coverage }) => {
    const { bills } = rebuild(LAST_DAY, { rows, coverage });
    const billOf = (one: (typeof planted)[number]) =>
      bills.find(({ evidenceIds }) => evidenceIds.includes(one.rows.at(-1)!.id));
    const active = planted.filter(({ isActive }) => isActive);
    const found = active.filter((one) => billOf(one)?.status === 'active' && billOf(one)?.interval === one.interval);
    return {
      active: active.length,
      found: found.length,
      wrong: bills.length - new Set(planted.map(billOf).filter(Boolean)).size,
    };
  });
  const total = (field: keyof (typeof counts)[number]) => counts.reduce((sum, count) => sum + count[field], 0);
  return {
    name: `Active bills found in ${households.length} generated households`,
    measured: `${total('found')}, and ${total('wrong')} false`,
    baseline: `${total('active')} planted`,
    goal: '90%, with at most one false bill a household',
    met: total('found') >= total('active') * 0.9 && counts.every(({ wrong }) => wrong <= 1),
  };
}

export default async (): Promise<Figure[]> => [...againstActual(), growth(), accuracy()];
