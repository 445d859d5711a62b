import { WrongSettings, type Config } from '../../platform/config/config.js';
import { Refusal } from '../../values/refusal.js';
import { fault } from '../../platform/setup/diagnosis.js';
import { save, type Setup } from '../../platform/setup/checked-answers.js';
import type { SettingsFile } from '../../platform/setup/settings-file.js';

export interface TerminalSetup extends Setup {
  settings: SettingsFile;
}

/** Variables that are of no use without each other. */
const GROUPS = [
  ['SLACK_BOT_TOKEN', 'SLACK_CHANNEL', 'SLACK_APP_TOKEN', 'SLACK_SIGNING_SECRET'],
  ['TEAMS_APP_ID', 'TEAMS_APP_PASSWORD', 'TEAMS_TENANT_ID'],
  ['PUBSUB_TOPIC', 'PUBSUB_SUBSCRIPTION', 'PUBSUB_PUSH_SERVICE_ACCOUNT'],
  ['GOOGLE_CLIENT_ID', 'GOOGLE_CLIENT_SECRET', 'PUBSUB_TOPIC'],
];

async function mend(setup: TerminalSetup, problem: string): Promise<void> {
  const { dialogue, settings } = setup;
  const [name = ''] = problem.split(' ');
  const group = settings.get(name) ? [name] : (GROUPS.find((names) => names.includes(name)) ?? [name]);
  if (group.some((each) => settings.isOverridden(each)))
    throw new Refusal(`${problem} That comes from the environment, not from ${settings.path}, so mend it there.`);
  dialogue.report(fault('Settings', problem));
  const value = await dialogue.ask({
    message: `A value for ${name} (Enter removes ${group.join(', ')})`,
    optional: true,
    secret: /TOKEN|SECRET|PASSWORD|KEY|DATABASE_URL/.test(name),
  });
  save(setup, value ? { [name]: value } : Object.fromEntries(group.map((each) => [each, null])));
}

/** Asks about each setting that is still wrong, until none is. */
export async function mendSettings(setup: TerminalSetup): Promise<Config> {
  for (;;) {
    try {
      return setup.settings.config();
    } catch (error) {
      if (!(error instanceof WrongSettings)) throw error;
      await mend(setup, error.problems[0] ?? '');
    }
  }
}
