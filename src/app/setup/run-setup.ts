import { hostname } from 'node:os';
import { dirname } from 'node:path';
import type { Terminal } from '../../commands/command.js';
import type { Config } from '../../platform/config/config.js';
import { isLoopback } from '../../platform/http/loopback.js';
import { newSecretKey } from '../../platform/secrets/secrets.js';
import { openServices } from '../open-services.js';
import { save } from '../../platform/setup/checked-answers.js';
import { storedPartsOnDisk } from '../../platform/setup/stored-settings.js';
import { householdStep } from './household-step.js';
import { mendSettings, type TerminalSetup } from './mend-settings.js';
import { SETUP_PARTS } from './parts.js';
import type { TeamsSetup } from './teams-step.js';

function sayWhatIsNext({ dialogue, settings }: TerminalSetup, { host, port, publicUrl }: Config): void {
  dialogue.step('Done');
  dialogue.say(
    `The settings are in ${settings.path}, so run these in ${dirname(settings.path)}:`,
    '  renewals serve     starts the bot. If it is running, restart it.',
    '  renewals doctor    checks everything again.',
    '  renewals login     gives a link that signs you in to the page.',
  );
  if (publicUrl) {
    const proxied = isLoopback(host) ? `Have a proxy on this machine pass it to port ${port}.` : '';
    return dialogue.say(`The page is at ${publicUrl}/. ${proxied}`);
  }
  dialogue.say(
    `The page is at http://127.0.0.1:${port}/. From another machine, run this there and open the same address:`,
  );
  dialogue.show(`ssh -N -L ${port}:127.0.0.1:${port} ${hostname()}`);
}

/** Each step is saved as it ends, so stopping loses only the one in hand. */
export async function runSetup(
  setup: TerminalSetup & TeamsSetup,
  terminal: Terminal,
  actingAs: string | undefined,
): Promise<void> {
  const { dialogue, settings } = setup;
  dialogue.say(`Every part is optional. Answers are checked as you give them, and saved in ${settings.path}.`);
  // Broken settings are mended below, and until then name no ledger.
  settings.stored = await Promise.resolve()
    .then(() => storedPartsOnDisk(settings.config()))
    .catch(() => []);
  for (const part of SETUP_PARTS) await part.run(setup);
  const { databaseUrl, secretKey } = await mendSettings(setup);
  if (databaseUrl && !secretKey) {
    save(setup, { RENEWALS_SECRET_KEY: newSecretKey() });
    dialogue.say('I made RENEWALS_SECRET_KEY. Give every process on this database the same one.');
  }
  const services = await openServices({ ...settings.config(), logLevel: 'silent' });
  try {
    await services.database.write(({ db }) => db.setting.deleteMany({ where: { part: { in: settings.replaced } } }));
    await householdStep({ dialogue, services, terminal, actingAs });
  } finally {
    await services.database.close();
  }
  sayWhatIsNext(setup, services.config);
}
