import { z } from 'zod';
import type { Config } from '../../platform/config/config.js';
import { examine, fault, fine, type Diagnosis } from '../../platform/setup/diagnosis.js';
import type { Model } from '../../ports/model.js';
import type { ModelProvider } from '../../ports/provider.js';
import { connect } from './ask.js';
import { localModelStep } from './setup-step.js';

function openLocalModel({ localModel: settings }: Config): Model | null {
  return settings && { title: settings.model, id: settings.model, ask: connect(settings) };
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
  setUp: (setup) => localModelStep(setup, examineLocalModel),
} satisfies ModelProvider;
