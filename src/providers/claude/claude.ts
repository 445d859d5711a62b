import { z } from 'zod';
import type { Config } from '../../platform/config/config.js';
import { examine, fine, type Diagnosis } from '../../platform/setup/diagnosis.js';
import type { Model } from '../../ports/model.js';
import type { ModelProvider } from '../../ports/provider.js';
import { claudeStep } from './setup-step.js';

function openClaude({ claude: settings }: Config): Model | null {
  if (!settings) return null;
  let connected: Promise<Model['ask']> | undefined;
  return {
    title: 'Claude',
    id: settings.model,
    // The SDK is loaded on first use.
    ask: async (question) =>
      (await (connected ??= import('./ask.js').then(({ connect }) => connect(settings))))(question),
  };
}

/** Proves the key, the credit and the model with one very small request. */
async function examineClaude(config: Config): Promise<Diagnosis[]> {
  const model = openClaude(config);
  if (!model) return [];
  return examine('Claude', async () => {
    const answer = z.object({ ok: z.boolean() });
    // A few tokens are not worth a write to a ledger that may be the very thing at fault.
    await model.ask({ instructions: 'This is a connection test.', input: 'Set ok to true.', answer });
    return fine('Claude', `The key works with ${model.id}.`);
  });
}

export const claude = {
  open: openClaude,
  examine: examineClaude,
  setUp: {
    name: 'claude',
    title: 'Claude',
    purpose: 'The text of mail that looks like a bill is sent to Anthropic to be read, up to a monthly cap.',
    yieldsTo: ['ANTHROPIC_API_KEY', 'RENEWALS_LOCAL_MODEL_URL'],
    isOn: (config) => config.claude !== null,
    run: (setup) => claudeStep(setup, examineClaude),
  },
} satisfies ModelProvider;
