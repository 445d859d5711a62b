import { z } from 'zod';
import type { Config } from '../../platform/config/config.js';
import { withDeadline } from '../../platform/http/deadline.js';
import { guardedFetch } from '../../platform/http/guarded-fetch.js';
import { describeNetworkFault } from '../../platform/http/network-fault.js';
import { ModelUnavailable, type Model, type ModelAnswer, type ModelQuestion } from '../../ports/model.js';
import { messageOf, Refusal } from '../../values/refusal.js';

type Settings = NonNullable<Config['localModel']>;

const MAX_TOKENS = 4000;
/** A small machine may first have to load the model, and then reads slowly. */
const TIMEOUT_MS = 240_000;
const LARGEST_REPLY = 1024 * 1024;
const ABOUT_THIS_INPUT = /too long|too large|too many tokens|context[ _](?:size|length|window)/i;

const completion = z.object({
  choices: z.array(
    z.object({ finish_reason: z.string().nullish(), message: z.object({ content: z.string().nullish() }) }),
  ),
});

function parsed<T>(schema: z.ZodType<T>, json: string): T | null {
  try {
    return schema.parse(JSON.parse(json));
  } catch {
    return null;
  }
}

/** A server that does not enforce the schema lets its model think aloud first, or fence the JSON. */
function bareJson(content: string): string {
  return (content.split('</think>').at(-1) ?? '').trim().replace(/^```(?:json)?|```$/g, '');
}

/** Null where the fault lies with this one input. */
function unavailabilityOf({ url, model }: Settings, status: number, said: string): ModelUnavailable | null {
  const { host } = new URL(url);
  const lasting = (message: string): ModelUnavailable => new ModelUnavailable(message, { lasting: true });
  if (status === 413 || ABOUT_THIS_INPUT.test(said)) return null;
  if (status < 400) return lasting(`${host} redirects elsewhere. Put the final address in RENEWALS_LOCAL_MODEL_URL.`);
  if (status === 401 || status === 403) return lasting(`${host} wants another key. Check RENEWALS_LOCAL_MODEL_KEY.`);
  if (status === 404)
    return lasting(`${host} has no model called ${model}. Check RENEWALS_LOCAL_MODEL and RENEWALS_LOCAL_MODEL_URL.`);
  if (status < 500 && status !== 408 && status !== 429)
    return lasting(`${host} refuses the request for ${model} (HTTP ${status}). It must take a JSON schema.`);
  return new ModelUnavailable(`${host} is not answering (HTTP ${status}).`, { lasting: false });
}

async function post(
  { url, apiKey, isFromPage }: Settings,
  localHosts: readonly string[],
  body: object,
  signal: AbortSignal,
): Promise<[number, string]> {
  const address = `${url}/chat/completions`;
  const request = {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...(apiKey && { authorization: `Bearer ${apiKey}` }) },
    body: JSON.stringify(body),
    // Mail goes to the host that was named, and to no other.
    redirect: 'manual' as const,
    signal,
  };
  const response = await (isFromPage
    ? guardedFetch(address, request, { localHosts, timeoutMs: TIMEOUT_MS })
    : fetch(address, request));
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    if ((size += chunk.length) > LARGEST_REPLY) break;
    chunks.push(chunk);
  }
  return [response.status, Buffer.concat(chunks).toString()];
}

export function connect(settings: Settings, localHosts: readonly string[]): Model['ask'] {
  const { host } = new URL(settings.url);
  return async <T>({ instructions, input, answer, signal }: ModelQuestion<T>): Promise<ModelAnswer<T>> => {
    const schema = z.toJSONSchema(answer);
    const request = {
      model: settings.model,
      temperature: 0,
      max_tokens: MAX_TOKENS,
      messages: [
        // These servers hold the output to the schema, but do not show it to the model.
        { role: 'system', content: `${instructions}\n\nAnswer with JSON of this schema:\n${JSON.stringify(schema)}` },
        { role: 'user', content: input.replace(/\p{Surrogate}/gu, '') },
      ],
      response_format: { type: 'json_schema', json_schema: { name: 'answer', schema } },
    };
    const [status, body] = await withDeadline(TIMEOUT_MS, signal, (late) =>
      post(settings, localHosts, request, late),
    ).catch((error: unknown) => {
      const cause = settings.isFromPage ? messageOf(error) : describeNetworkFault(host, error);
      throw new ModelUnavailable(cause, { lasting: error instanceof Refusal });
    });
    if (status !== 200) {
      const unavailable = unavailabilityOf(settings, status, body);
      if (unavailable) throw unavailable;
      return { answer: null, microUsd: 0 };
    }
    const [choice] = parsed(completion, body)?.choices ?? [];
    if (!choice)
      throw new ModelUnavailable(`${host} gave no chat completion. Check RENEWALS_LOCAL_MODEL_URL.`, {
        lasting: false,
      });
    // Cut off or filtered: even text that parses is not to be trusted.
    const isWhole = (choice.finish_reason ?? 'stop') === 'stop';
    return { answer: isWhole ? parsed(answer, bareJson(choice.message.content ?? '')) : null, microUsd: 0 };
  };
}
