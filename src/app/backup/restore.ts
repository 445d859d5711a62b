import { join, resolve } from 'node:path';
import { countOf, plainCard } from '../../cards/blocks.js';
import type { Reply } from '../../commands/command.js';
import { kindOfFile } from '../../platform/backup/read-backup.js';
import { stageBackup, stageLedgerCopy } from '../../platform/backup/stage-backup.js';
import type { Clock } from '../../platform/clock.js';
import type { Config } from '../../platform/config/config.js';
import { openDatabase } from '../../platform/database/database.js';
import { asFault } from '../../platform/database/faults.js';
import { makeDataFolder } from '../../platform/files/data-folder.js';
import { asFileFault } from '../../platform/files/file-faults.js';
import { openScratch } from '../../platform/files/scratch.js';
import { keyFileOf } from '../../platform/secrets/key-file.js';
import { loadSecrets, sealedTokenFault } from '../../platform/secrets/secrets.js';
import { replaceLedger, type Replaced } from './replace-ledger.js';

type Unpacked = Replaced & { madeAt: string | null };

async function unpackAndReplace(config: Config, clock: Clock, file: string, force: boolean): Promise<Unpacked> {
  const kind = await kindOfFile(file).catch((error: unknown) => Promise.reject(asFileFault(error, file, 'read')));
  makeDataFolder(config.dataDir);
  const scratch = openScratch(config.dataDir);
  try {
    const staged = join(scratch.folder, 'staged.db');
    if (kind === 'sqlite') await stageLedgerCopy(file, staged);
    const madeAt = kind === 'sqlite' ? null : (await stageBackup(file, staged)).madeAt;
    return { madeAt, ...(await replaceLedger({ config, clock, staged, madeAt, force }, scratch.folder)) };
  } finally {
    scratch.remove();
  }
}

function keyAdvice({ secretKey, databaseUrl, dataDir }: Config): string {
  const where =
    secretKey || databaseUrl
      ? 'Set RENEWALS_SECRET_KEY to the key that the backed-up ledger used (with SQLite, the line in its secret.key)'
      : `Copy the backed-up ledger's secret.key to ${keyFileOf(dataDir)}, or set RENEWALS_SECRET_KEY to the key that it used`;
  return `The stored tokens do not open with the secret key here. ${where}. If that key is lost, reconnect each under Connections on the page.`;
}

export async function restore(config: Config, clock: Clock, typed: string, force: boolean): Promise<Reply> {
  const file = resolve(typed);
  const restored = await unpackAndReplace(config, clock, file, force).catch((error: unknown) =>
    Promise.reject(asFault(error)),
  );
  const { madeAt, kept, mailsInDoubt, mailsPlanned } = restored;
  const database = await openDatabase(config);
  const { read } = database;
  const [bills, connections, settings] = await Promise.all([
    read.bill.count({ where: { state: 'live' } }),
    read.connection.findMany({ where: { revokedAt: null } }),
    read.setting.findMany(),
  ]).finally(() => database.close());
  const secrets = loadSecrets(config);
  const sealed = [...connections.map((row) => row.sealedSecret), ...settings.map((row) => row.sealedValues)];
  const keyFits = sealed.every((each) => sealedTokenFault(secrets, each) === null);
  const lines = [
    kept && `The ledger that it replaced is kept in ${kept}.`,
    !keyFits && keyAdvice(config),
    mailsInDoubt > 0 &&
      `${countOf(mailsInDoubt, 'mail')} may have left after the backup. None is sent again: each is looked for in Sent, and else its owner is asked.`,
    mailsPlanned > 0 && `${countOf(mailsPlanned, 'mail')} planned for a later day will still be sent.`,
    'Mailboxes catch up by themselves. Whatever members did after the backup must be done again, revoking a rule or a token too.',
  ].filter((line) => typeof line === 'string');
  const origin = madeAt ? `the backup of ${madeAt.slice(0, 16).replace('T', ' ')} UTC` : file;
  return {
    card: plainCard(`Restored ${countOf(bills, 'bill')} from ${origin}`, ...lines),
    data: { file, bills, keyFits, ...restored },
  };
}
