import type { Config } from '../../platform/config/config.js';
import { askChecked, keepsPresent, passes, save, wants, type Setup } from '../../platform/setup/checked-answers.js';
import type { Diagnosis } from '../../platform/setup/diagnosis.js';
import type { Question } from '../../platform/setup/dialogue.js';

const QUESTIONS: Record<string, Question> = {
  RENEWALS_LOCAL_MODEL_URL: { message: "The server's address", present: 'http://127.0.0.1:11434/v1' },
  RENEWALS_LOCAL_MODEL: { message: "The model's name" },
  RENEWALS_LOCAL_MODEL_KEY: { message: 'Its key, if it wants one', secret: true, optional: true },
};

export async function localModelStep(setup: Setup, examine: (trial: Config) => Promise<Diagnosis[]>): Promise<void> {
  const { dialogue } = setup;
  const names = Object.keys(QUESTIONS);
  dialogue.step('A local model (optional)');
  if (await keepsPresent(setup, names, examine)) return;
  dialogue.say(
    'A server of your own, such as Ollama or llama.cpp, can read mail and understand questions in any wording.',
    'It then takes the place of Claude, so that no mail leaves the house.',
  );
  if (!(await wants(setup, 'Use a local model?', false)))
    return save(setup, Object.fromEntries(names.map((name) => [name, null])));
  if (setup.settings.isOnPage)
    dialogue.say(
      'A server on this machine or its network must be listed in RENEWALS_LOCAL_HOSTS by whoever runs Renewals.',
    );
  const answers = await askChecked(setup, QUESTIONS, (given) => passes(setup, given, examine));
  if (answers) save(setup, answers);
}
