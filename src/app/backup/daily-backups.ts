import { existsSync } from 'node:fs';
import { mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { readLedger } from '../../ledger/ledger.js';
import { mondayOf } from '../../reports/quietness.js';
import type { Services } from '../../ledger/services.js';
import { checkBackup, headerOfBackup } from '../../platform/backup/read-backup.js';
import { backupsFolderOf } from '../../platform/files/data-folder.js';
import { asFileFault } from '../../platform/files/file-faults.js';
import type { JobKind } from '../../platform/jobs/job.js';
import type { CalendarDate } from '../../values/dates.js';

const NAME = /^daily-(\d{4}-\d{2}-\d{2})(?:-\d+)?\.backup$/;

/** Counted among the days that have a backup, so that a machine that was off for months loses none by it. */
const KEPT: [periodOf: (day: CalendarDate) => string, count: number][] = [
  [(day) => day, 7],
  [mondayOf, 5],
  [(day) => day.slice(0, 7), 13],
];

export interface DailyBackup {
  file: string;
  day: CalendarDate;
}

/** The first of each recent day, week and month. */
export function daysToKeep(days: readonly CalendarDate[]): Set<CalendarDate> {
  const newestFirst = days.toSorted().toReversed();
  return new Set(
    KEPT.flatMap(([periodOf, count]) =>
      [...new Map(newestFirst.map((day) => [periodOf(day), day])).values()].slice(0, count),
    ),
  );
}

/** Oldest first. A file counts only if its name and its header both say that it is that day's, so nobody else's does. */
export async function listDailyBackups(
  dataDir: string,
  isWanted: (day: CalendarDate) => boolean,
): Promise<DailyBackup[]> {
  const folder = backupsFolderOf(dataDir);
  const found: DailyBackup[] = [];
  for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
    const [file, day] = [join(folder, entry.name), NAME.exec(entry.name)?.[1]];
    if (day && isWanted(day) && entry.isFile() && (await headerOfBackup(file))?.dailyOn === day)
      found.push({ file, day });
  }
  return found.toSorted((a, b) => a.day.localeCompare(b.day));
}

function freeName(folder: string, day: CalendarDate, attempt: number = 1): string {
  const file = join(folder, `daily-${day}${attempt > 1 ? `-${attempt}` : ''}.backup`);
  return existsSync(file) ? freeName(folder, day, attempt + 1) : file;
}

async function dayOwed(services: Services): Promise<CalendarDate | null> {
  if (!services.config.dailyBackup) return null;
  const { today } = await readLedger(services);
  return (await listDailyBackups(services.config.dataDir, (day) => day === today)).length === 0 ? today : null;
}

async function backUpAndThin({ config, clock }: Services, today: CalendarDate): Promise<void> {
  const folder = backupsFolderOf(config.dataDir);
  await mkdir(folder, { recursive: true, mode: 0o700 }).catch((error: unknown) =>
    Promise.reject(asFileFault(error, folder, 'written')),
  );
  const fresh = freeName(folder, today);
  await (await import('./back-up.js')).backUpTo(config, fresh, clock(), today);
  // No older one goes until this one has been read back.
  await checkBackup(fresh).catch(async (error: unknown) => {
    await rm(fresh);
    throw error;
  });
  // One from a later day was made under a wrong clock, and must not push the others out.
  const backups = await listDailyBackups(config.dataDir, (day) => day <= today);
  const kept = daysToKeep(backups.map(({ day }) => day));
  for (const { file, day } of backups) if (!kept.has(day)) await rm(file, { force: true });
}

export function dailyBackupJob(services: Services): JobKind {
  return {
    name: 'backup.daily',
    async run() {
      const today = await dayOwed(services);
      if (today) await backUpAndThin(services, today);
    },
    pending: async () => ((await dayOwed(services)) ? ['all'] : []),
  };
}
