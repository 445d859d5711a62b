import type { Config } from '../../platform/config/config.js';
import { askChecked, keepsPresent, passes, save, wants, type Setup } from '../../platform/setup/checked-answers.js';
import type { Diagnosis } from '../../platform/setup/diagnosis.js';
import type { Question } from '../../platform/setup/dialogue.js';

export async function claudeStep(setup: Setup, examineClaude: (trial: Config) => Promise<Diagnosis[]>): Promise<void> {
  const { dialogue } = setup;
  dialogue.step('Claude (optional)');
  if (await keepsPresent(setup, ['ANTHROPIC_API_KEY', 'ANTHROPIC_WORKSPACE_ID'], examineClaude)) return;
  dialogue.say(
    'With a key, the text of mail that looks like a bill is sent to Anthropic to be read, up to a monthly cap.',
    'Without one, the built-in reader reads it on this machine.',
  );
  if (!(await wants(setup, 'Use an Anthropic API key?', false)))
    return save(setup, { ANTHROPIC_API_KEY: null, ANTHROPIC_WORKSPACE_ID: null });
  dialogue.show('https://console.anthropic.com/settings/keys');
  const questions: Record<string, Question> = { ANTHROPIC_API_KEY: { message: 'API key', secret: true } };
  const answers = await askChecked(setup, questions, (given) =>
    passes(setup, given, async (trial) => {
      const found = await examineClaude(trial);
      // Few keys need it, so it is asked for only once Anthropic has.
      if (found.some(({ detail }) => detail.includes('ANTHROPIC_WORKSPACE_ID')))
        questions['ANTHROPIC_WORKSPACE_ID'] = { message: 'Workspace id', optional: true };
      return found;
    }),
  );
  if (answers) save(setup, answers);
}
