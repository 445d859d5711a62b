import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openServices } from '../../src/app/open-services.js';
import { tick } from '../../src/app/tick.js';
import { writeLedger, type Writing } from '../../src/ledger/ledger.js';
import { loadConfig } from '../../src/platform/config/config.js';
import { seedLargeHousehold } from '../support/large-household.js';
import { spawnService } from '../support/program.js';
import { percentile, type Figure } from './figure.js';

const GOAL_MS = 100;

const BARE_SERVER = `
const server = require('node:http').createServer((request, response) => response.end('x'.repeat(Number(request.url.slice(1)))));
server.listen(0, '127.0.0.1', () => console.log(server.address().port));
`;

export interface LargeService {
  url: string;
  /** Answers `/N` with N bytes, and does nothing else. */
  bareUrl: string;
  size: Awaited<ReturnType<typeof seedLargeHousehold>>;
}

export function latencyFigure(name: string, times: number[], bareTimes: number[], bytes: number): Figure {
  const p95 = percentile(times, 0.95);
  return {
    name,
    measured: `p95 ${p95.toFixed(1)} ms, median ${percentile(times, 0.5).toFixed(1)} ms`,
    baseline: `p95 ${percentile(bareTimes, 0.95).toFixed(1)} ms for the same ${bytes} bytes from a bare HTTP server`,
    goal: `p95 under ${GOAL_MS} ms`,
    met: p95 < GOAL_MS,
  };
}

async function seed<T>(env: Record<string, string>, folder: string, prepare: (writing: Writing) => Promise<T>) {
  const services = await openServices(loadConfig(env, join(folder, 'no.env')));
  try {
    const size = await seedLargeHousehold(services);
    // So that the service starts with nothing left to do.
    await tick(services, [], 'system');
    return { size, prepared: await writeLedger(services, prepare) };
  } finally {
    await services.database.close();
  }
}

/** The built program serving the large household, beside a bare server for the baseline. */
export async function withLargeService<T>(
  prepare: (writing: Writing) => Promise<T>,
  measure: (service: LargeService, prepared: T) => Promise<Figure[]>,
): Promise<Figure[]> {
  const folder = mkdtempSync(join(tmpdir(), 'renewals-bench-'));
  const env = { RENEWALS_DATA_DIR: folder, RENEWALS_LOG_LEVEL: 'warn', RENEWALS_NOW: '2027-03-02T12:00:00Z' };
  const bare = spawn(process.execPath, ['-e', BARE_SERVER]);
  try {
    const bareUrl = `http://127.0.0.1:${String((await once(bare.stdout, 'data'))[0]).trim()}`;
    const { size, prepared } = await seed(env, folder, prepare);
    const service = await spawnService(env);
    return await measure({ url: service.url, bareUrl, size }, prepared).finally(() => service.stop());
  } finally {
    bare.kill();
    rmSync(folder, { recursive: true, force: true });
  }
}
