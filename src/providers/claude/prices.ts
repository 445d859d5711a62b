import type { Usage } from '@anthropic-ai/sdk/resources/messages';

/** US dollars for a million tokens, which is also millionths of a dollar for one. */
interface Price {
  input: number;
  output: number;
}

const HIGHEST: Price = { input: 10, output: 50 };
const PRICES = new Map<string, Price>([
  ['claude-haiku-5-5', { input: 0.1, output: 0.5 }],
  ['claude-sonnet-5-5', { input: 2, output: 10 }],
  ['claude-sonnet-5-6', { input: 2, output: 10 }],
  ['claude-opus-5-5', { input: 4, output: 20 }],
  ['claude-opus-5-6', { input: 4, output: 20 }],
  ['claude-fable-5-1', HIGHEST],
]);
const CACHE = { read: 0.1, writeForMinutes: 1.25, writeForAnHour: 2 };

type Tokens = Pick<Usage, 'input_tokens' | 'output_tokens'> & Partial<Usage>;

/** Rounded up, and at the highest known price for an unknown model, so that the cap is reached early and not late. */
export function costInMicroUsd(model: string, usage: Tokens): number {
  const { input, output } = PRICES.get(model.replace(/-\d{8}$/, '')) ?? HIGHEST;
  const forAnHour = usage.cache_creation?.ephemeral_1h_input_tokens ?? 0;
  const forMinutes = Math.max(0, (usage.cache_creation_input_tokens ?? 0) - forAnHour);
  const inputTokens =
    usage.input_tokens +
    (usage.cache_read_input_tokens ?? 0) * CACHE.read +
    forMinutes * CACHE.writeForMinutes +
    forAnHour * CACHE.writeForAnHour;
  return Math.ceil(Number((inputTokens * input + usage.output_tokens * output).toFixed(3)));
}
