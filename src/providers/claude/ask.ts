import Anthropic, { APIError } from '@anthropic-ai/sdk';
import { zodOutputFormat } from '@anthropic-ai/sdk/helpers/zod';
import type { Message } from '@anthropic-ai/sdk/resources/messages';
import type { z } from 'zod';
import type { Config } from '../../platform/config/config.js';
import { ModelUnavailable, type Model, type ModelAnswer, type ModelQuestion } from '../../ports/model.js';
import { unavailabilityOf } from './errors.js';
import { costInMicroUsd } from './prices.js';

// Some models always think first, and thinking comes out of the same allowance.
const MAX_TOKENS = 8000;
const TIMEOUT_MS = 120_000;

function answerIn<T>({ stop_reason: stopReason, content }: Message, answer: z.ZodType<T>): T | null {
  // Cut off, refused, past the context window or off the schema: even text that parses is not to be trusted.
  if (stopReason !== 'end_turn') return null;
  const text = content.map((block) => (block.type === 'text' ? block.text : '')).join('');
  try {
    return answer.parse(JSON.parse(text));
  } catch {
    return null;
  }
}

function isMessage(reply: Partial<Message> | null | undefined): reply is Message {
  return (
    Array.isArray(reply?.content) &&
    Number.isFinite(reply.usage?.input_tokens) &&
    Number.isFinite(reply.usage?.output_tokens)
  );
}

export function connect({ apiKey, model, baseUrl, workspaceId }: NonNullable<Config['claude']>): Model['ask'] {
  // The SDK would sleep for as long as a reply asks. Retrying is the job queue's work, where it survives a restart.
  const client = new Anthropic({
    apiKey,
    authToken: null,
    baseURL: baseUrl ?? null,
    defaultHeaders: workspaceId ? { 'anthropic-workspace-id': workspaceId } : {},
    maxRetries: 0,
    timeout: TIMEOUT_MS,
    logLevel: 'off',
  });

  return async <T>({ instructions, input, answer, signal }: ModelQuestion<T>): Promise<ModelAnswer<T>> => {
    const format = zodOutputFormat(answer);
    let reply: Message;
    try {
      // Not `messages.parse`, which throws on a cut-off reply and so hides its stop reason and its cost.
      reply = await client.messages.create(
        {
          model,
          max_tokens: MAX_TOKENS,
          system: instructions,
          messages: [{ role: 'user', content: input.replace(/\p{Surrogate}/gu, '') }],
          output_config: { format },
        },
        { signal },
      );
    } catch (error) {
      if (!(error instanceof APIError)) throw new ModelUnavailable("Anthropic's reply broke off.", { lasting: false });
      const unavailable = unavailabilityOf(error, model);
      if (unavailable) throw unavailable;
      return { answer: null, microUsd: 0 };
    }
    if (!isMessage(reply)) {
      throw new ModelUnavailable('The reply did not come from Anthropic. Check ANTHROPIC_BASE_URL and any proxy.', {
        lasting: false,
      });
    }
    return { answer: answerIn(reply, answer), microUsd: costInMicroUsd(model, reply.usage) };
  };
}
