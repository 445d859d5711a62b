import type { APIError } from '@anthropic-ai/sdk';
import { ModelUnavailable } from '../../ports/model.js';

const LONGEST_WAIT_MS = 3_600_000;
const NO_CREDIT = /credit balance|usage limit|spend(?:ing)? limit|billing/i;
const ABOUT_WORKSPACE = /workspace[- _]id/i;
const ABOUT_THIS_INPUT =
  /too long|too large|too many tokens|context (?:window|limit)|content filter|messages\.\d|not valid JSON/i;

function retryAfterMsOf(headers: Headers | undefined): number | undefined {
  const after = headers?.get('retry-after') ?? '';
  const asked = Number(headers?.get('retry-after-ms')) || Number(after) * 1000 || Date.parse(after) - Date.now();
  return asked > 0 ? Math.min(asked, LONGEST_WAIT_MS) : undefined;
}

function lasting(message: string): ModelUnavailable {
  return new ModelUnavailable(message, { lasting: true });
}

/** Null where the fault lies with this one input, so that asking again is useless and other inputs are fine. */
export function unavailabilityOf(
  { status, headers, apiMessage, errorCode }: APIError,
  model: string,
): ModelUnavailable | null {
  const said = (apiMessage ?? '').slice(0, 300);
  if (status === undefined) return new ModelUnavailable('Anthropic could not be reached.', { lasting: false });
  if (status === 401) return lasting('Anthropic does not accept the key. Check ANTHROPIC_API_KEY.');
  if (status < 429 && ABOUT_WORKSPACE.test(said))
    return lasting("The Anthropic key needs a workspace that it may use. Set ANTHROPIC_WORKSPACE_ID to that one's id.");
  // A spend limit comes as a 429, but holds until the month ends or somebody raises it.
  if (status === 402 || errorCode?.endsWith('spend_limit_reached') || (status === 400 && NO_CREDIT.test(said))) {
    return lasting('The Anthropic account is out of credit, or over its own limit. See its billing page.');
  }
  if (status === 403) return lasting(`The Anthropic key may not use ${model}. Check the key's workspace.`);
  if (status === 404)
    return lasting(`Anthropic has no model called ${model}. Check RENEWALS_MODEL and ANTHROPIC_BASE_URL.`);
  if (status === 413 || (status === 400 && ABOUT_THIS_INPUT.test(said))) return null;
  if (status === 400 || status === 422) return lasting(`Anthropic refuses the request for ${model}: ${said || status}`);
  const message =
    status === 429 ? "Anthropic's rate limit is reached." : `Anthropic is not answering (HTTP ${status}).`;
  return new ModelUnavailable(message, { lasting: false, retryAfterMs: retryAfterMsOf(headers) });
}
