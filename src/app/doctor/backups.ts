import { countOf } from '../../cards/blocks.js';
import type { Ledger } from '../../ledger/ledger.js';
import { checkBackup } from '../../platform/backup/read-backup.js';
import type { Config } from '../../platform/config/config.js';
import { backupsFolderOf } from '../../platform/files/data-folder.js';
import { daysBetween, formatDate } from '../../values/dates.js';
import { messageOf } from '../../values/refusal.js';
import { listDailyBackups } from '../backup/daily-backups.js';
import { fault, fine, warning, type Diagnosis } from '../../platform/setup/diagnosis.js';

const NAME = 'Backups';
const MAKE_ONE = 'Start "renewals serve" or run "renewals tick", which make one each day.';
/** A machine may be off for a few days, and then nothing changes in its ledger. */
const MOST_DAYS_OFF = 7;

async function damageIn(file: string): Promise<string | null> {
  return checkBackup(file).then(() => null, messageOf);
}

/** For a ledger that cannot be opened: what there is to restore. */
export async function latestWholeBackup({ dataDir }: Config): Promise<Diagnosis[]> {
  for (const { file } of (await listDailyBackups(dataDir, () => true)).toReversed())
    if ((await damageIn(file)) === null) return [fine(NAME, `The latest whole one is ${file}.`)];
  return [];
}

export async function examineBackups(
  { dataDir, dailyBackup }: Config,
  { today, household }: Ledger,
): Promise<Diagnosis> {
  if (!dailyBackup) return warning(NAME, 'RENEWALS_DAILY_BACKUP is false, so backing up is left to you.');
  const { dailyPassOn, setUpOn } = household;
  const backups = await listDailyBackups(dataDir, (day) => day <= today);
  const latest = backups.at(-1);
  if (!latest) {
    const isNew = dailyPassOn === null && daysBetween(setUpOn, today) <= 1;
    return (isNew ? warning : fault)(NAME, `There is no daily backup in ${backupsFolderOf(dataDir)}. ${MAKE_ONE}`);
  }
  const damage = await damageIn(latest.file);
  if (damage) return fault(NAME, `${latest.file} cannot be restored. ${damage} Delete it, and run "renewals tick".`);
  const age = daysBetween(latest.day, today);
  if (age <= 1)
    return fine(NAME, `${latest.file} is whole, and the latest of ${countOf(backups.length, 'daily backup')}.`);
  const wasMissed = age > MOST_DAYS_OFF || (dailyPassOn !== null && daysBetween(latest.day, dailyPassOn) > 1);
  return (wasMissed ? fault : warning)(NAME, `The latest is from ${formatDate(latest.day)}. ${MAKE_ONE}`);
}
