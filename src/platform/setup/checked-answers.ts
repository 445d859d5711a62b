import type { Config } from '../config/config.js';
import type { EnvChanges } from '../config/env-file.js';
import { examine, warning, type Diagnosis } from './diagnosis.js';
import type { Dialogue, Question } from './dialogue.js';
import type { SettingsFile } from './settings-file.js';

export interface Setup {
  dialogue: Dialogue;
  settings: SettingsFile;
}

/** Asks the service itself about these answers, and shows what it said. */
export async function passes(
  { dialogue, settings }: Setup,
  answers: EnvChanges,
  check: (trial: Config) => Promise<Diagnosis[]>,
): Promise<boolean> {
  const found = await examine('Settings', () => check(settings.trial(answers)));
  for (const diagnosis of found) dialogue.report(diagnosis);
  return found.every(({ state }) => state !== 'fault');
}

/** Questions by the variable that each sets. Null where the person gives this part up. */
export async function askChecked(
  setup: Setup,
  questions: Record<string, Question>,
  check: (answers: EnvChanges) => Promise<boolean>,
): Promise<EnvChanges | null> {
  const { dialogue, settings } = setup;
  const answers: EnvChanges = {};
  let next = 'retype';
  while (next === 'retype' || next === 'recheck') {
    for (const [name, question] of next === 'retype' ? Object.entries(questions) : []) {
      const present = answers[name] ?? settings.get(name) ?? question.present;
      answers[name] = (await dialogue.ask({ ...question, present })) || null;
    }
    if (await check(answers)) return answers;
    next = await dialogue.choose('That did not work. What now?', [
      ['retype', 'Type it again'],
      ['recheck', 'Check again: I have mended it'],
      ['keep', 'Keep it anyway'],
      ['skip', 'Leave this part for later'],
    ]);
  }
  return next === 'keep' ? answers : null;
}

/** True where this part is set up, works, and is to stay as it is. */
export async function keepsPresent(
  setup: Setup,
  names: readonly string[],
  check: (trial: Config) => Promise<Diagnosis[]>,
): Promise<boolean> {
  const present = setup.settings.pick(names);
  if (!Object.values(present).some(Boolean)) return false;
  return setup.dialogue.confirm('Keep these settings as they are?', await passes(setup, present, check));
}

export function save({ dialogue, settings }: Setup, changes: EnvChanges): void {
  settings.save(changes);
  const lost = Object.keys(changes).filter(
    (name) => settings.isOverridden(name) && settings.get(name) !== changes[name],
  );
  if (lost.length > 0)
    dialogue.report(
      warning('Saved', `The environment also sets ${lost.join(', ')}, and wins over ${settings.path}. Unset it there.`),
    );
}
