import { accessSync, constants, existsSync, statfsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Config } from '../../platform/config/config.js';
import { keyFileOf } from '../../platform/secrets/key-file.js';
import { fault, fine, warning, type Diagnosis } from '../../platform/setup/diagnosis.js';

const MB = 1024 ** 2;
const FULL_UNDER_MB = 20;
const LOW_UNDER_MB = 500;
const PROBE_TIMEOUT_MS = 5000;

function nearestFolder(path: string): string {
  return existsSync(path) || dirname(path) === path ? path : nearestFolder(dirname(path));
}

/** With PostgreSQL too, since backups and uploads go there. */
export function examineDisk({ dataDir }: Config): Diagnosis {
  const folder = nearestFolder(dataDir);
  try {
    accessSync(folder, constants.W_OK);
  } catch {
    return fault('Disk', `This user cannot write to ${folder}. Change its owner, or set RENEWALS_DATA_DIR.`);
  }
  const { bavail, bsize } = statfsSync(folder);
  const freeMb = Math.floor((bavail * bsize) / MB);
  const free = `${freeMb.toLocaleString('en-US')} MB are free for ${dataDir}.`;
  if (freeMb < FULL_UNDER_MB) return fault('Disk', `The disk is full: ${free} Free some space.`);
  return freeMb < LOW_UNDER_MB ? warning('Disk', `Only ${free} Free some space soon.`) : fine('Disk', free);
}

export function examineSecretFiles({ dataDir }: Config): Diagnosis[] {
  if (process.platform === 'win32') return [];
  return [resolve('.env'), keyFileOf(dataDir)].flatMap((file) => {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats?.isFile() || (stats.mode & 0o004) === 0) return [];
    return warning('Secrets', `Every user of this machine may read ${file}. Run: chmod 600 ${file}`);
  });
}

/** Null where nothing answers. */
async function statusOf(url: string): Promise<number | null> {
  const response = await fetch(url, { signal: AbortSignal.timeout(PROBE_TIMEOUT_MS), redirect: 'manual' }).catch(
    () => null,
  );
  await response?.body?.cancel();
  return response?.status ?? null;
}

async function examinePublicAddress(publicUrl: string): Promise<Diagnosis> {
  const name = 'Public address';
  const status = await statusOf(`${publicUrl}/readyz`);
  if (status === 200) return fine(name, `${publicUrl} answers.`);
  return status === null || status >= 500
    ? fault(name, `${publicUrl} does not reach the service. Check its DNS name, its certificate and the proxy.`)
    : warning(name, `${publicUrl}/readyz gives ${status}. That is fine if the proxy hides that path on purpose.`);
}

export async function examineService({ host, port, publicUrl }: Config): Promise<Diagnosis[]> {
  if (port === 0) return [];
  const reachable = { '0.0.0.0': '127.0.0.1', '::': '::1' }[host] ?? host;
  const local = `http://${reachable.includes(':') ? `[${reachable}]` : reachable}:${port}`;
  const status = await statusOf(`${local}/readyz`);
  if (status === null)
    return [
      warning(
        'Service',
        `Nothing answers at ${local}. Start "renewals serve", unless it runs elsewhere or you use "tick".`,
      ),
    ];
  if (status === 503)
    return [fault('Service', 'It runs, but cannot use its ledger or run jobs. Its log has the cause.')];
  if (status !== 200) return [warning('Service', `Another program answers at ${local}. Set PORT to a free port.`)];
  const running = fine('Service', `It is running at ${local}.`);
  return publicUrl ? [running, await examinePublicAddress(publicUrl)] : [running];
}
