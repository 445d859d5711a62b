import type { Config } from '../config/config.js';
import type { EnvChanges } from '../config/env-file.js';
import { examine, warning, type Diagnosis } from './diagnosis.js';
import type { Dialogue, Question } from './dialogue.js';
import type { Settings } from './settings.js';

export interface Setup {
  dialogue: Dialogue;
  settings: Settings;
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

/** The page never uses a stored secret, or changing only a host would send it there. */
async function askAll(
  { dialogue, settings }: Setup,
  questions: Record<string, Question>,
  earlier: EnvChanges,
): Promise<EnvChanges> {
  const filled = Object.entries(questions).map(([name, question]): [string, Question] => {
    const stored = question.secret && settings.isOnPage ? null : settings.get(name);
    return [name, { ...question, present: earlier[name] ?? stored ?? question.present }];
  });
  const together = await dialogue.askTogether?.(Object.fromEntries(filled));
  const answers: EnvChanges = {};
  for (const [name, question] of filled)
    answers[name] = (together ? together[name] : await dialogue.ask(question)) || null;
  return answers;
}

/** Questions by the variable that each sets. Null where the person gives this part up. */
export async function askChecked(
  setup: Setup,
  questions: Record<string, Question>,
  check: (answers: EnvChanges) => Promise<boolean>,
): Promise<EnvChanges | null> {
  const { dialogue, settings } = setup;
  let answers: EnvChanges = {};
  let next = 'retype';
  while (next === 'retype' || next === 'recheck') {
    if (next === 'retype') answers = await askAll(setup, questions, answers);
    if (await check(answers)) return answers;
    // Its form comes back filled in, so sending it again checks again.
    if (settings.isOnPage) continue;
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
  if (setup.settings.isOnPage || !Object.values(present).some(Boolean)) return false;
  return setup.dialogue.confirm('Keep these settings as they are?', await passes(setup, present, check));
}

export async function wants({ dialogue, settings }: Setup, offer: string, initially: boolean): Promise<boolean> {
  return settings.isOnPage || dialogue.confirm(offer, initially);
}

export function save({ dialogue, settings }: Setup, changes: EnvChanges): void {
  settings.save(changes);
  const lost = Object.keys(changes).filter(
    (name) => settings.isOverridden(name) && settings.get(name) !== changes[name],
  );
  if (lost.length > 0)
    dialogue.report(
      warning('Saved', `The environment also sets ${lost.join(', ')}, and wins over .env. Unset it there.`),
    );
}
