import { z } from 'zod';
import type { Config } from '../../platform/config/config.js';
import { examine, fault, fine, type Diagnosis } from '../../platform/setup/diagnosis.js';
import type { Model } from '../../ports/model.js';
import type { ModelProvider } from '../../ports/provider.js';
import { connect } from './ask.js';
import { localModelStep } from './setup-step.js';

function openLocalModel({ localModel: settings, localHosts }: Config): Model | null {
  return settings && { title: settings.model, id: settings.model, ask: connect(settings, localHosts) };
}

/** Proves the address, the model and that it keeps to a schema, with one very small request. */
async function examineLocalModel(config: Config): Promise<Diagnosis[]> {
  const model = openLocalModel(config);
  if (!model) return [];
  const name = 'Local model';
  return examine(name, async () => {
    const { answer } = await model.ask({
      instructions: 'This is a connection test.',
      input: 'Set ok to true.',
      answer: z.object({ ok: z.boolean() }),
    });
    return answer
      ? fine(name, `${model.id} answers.`)
      : fault(name, `${model.id} answers, but not with the JSON that was asked for. Try another model.`);
  });
}

/** Any server that speaks OpenAI's chat completions, such as Ollama or llama.cpp. */
export const localModel = {
  open: openLocalModel,
  examine: examineLocalModel,
  setUp: {
    name: 'local-model',
    title: 'Local model',
    purpose:
      "The text of mail that looks like a bill is read by a server of your own, such as Ollama, in Claude's place.",
    yieldsTo: ['RENEWALS_LOCAL_MODEL_URL', 'RENEWALS_LOCAL_MODEL_KEY', 'ANTHROPIC_API_KEY'],
    isOn: (config) => config.localModel !== null,
    run: (setup) => localModelStep(setup, examineLocalModel),
  },
} satisfies ModelProvider;
