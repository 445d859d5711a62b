import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { isModelCapReached } from '../../ledger/history/model-spend.js';
import { readLedger } from '../../ledger/ledger.js';
import type { Services } from '../../ledger/services.js';
import { ModelUnavailable } from '../../ports/model.js';
import type { ReadTerms } from '../../readers/contracts/read-terms.js';
import { findDates } from '../../readers/language/dates.js';
import { intervalOf, isInterval, splitInterval } from '../../values/cadence.js';

const PROMPT = new URL('contract-prompt.txt', import.meta.url);
const MOST_SENT = 60_000;

const quoted = z.object({ value: z.string(), quote: z.string() }).nullable();
const ContractAnswer = z.object({
  termStart: quoted,
  termEnd: quoted,
  termLength: quoted,
  renewsFor: quoted,
  noticePeriod: quoted,
});

function plain(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** The value, if its quote bears it out. A length in words can only be held to having no other number beside it. */
function checked(field: string, value: string, quote: string): string | null {
  if (field === 'termStart' || field === 'termEnd')
    return (['dmy', 'mdy'] as const).some((order) => findDates(quote, null, order).some(({ date }) => date === value))
      ? value
      : null;
  if (!isInterval(value)) return null;
  const { count, unit } = splitInterval(value);
  const numbers = (quote.match(/\d+/g) ?? []).map(Number);
  return numbers.length === 0 || numbers.includes(count) || (unit === 'Y' && numbers.includes(12 * count))
    ? intervalOf(count, unit)
    : null;
}

/** Where there is a model, it fills in what the built-in reader did not find. It never names an address. */
export async function helpedByModel(
  services: Services,
  text: string,
  { terms, quotes }: ReadTerms,
): Promise<ReadTerms> {
  const { model } = services;
  if (!model || (terms.noticePeriod && terms.termEnd) || (await isModelCapReached(await readLedger(services))))
    return { terms, quotes };
  const question = {
    instructions: await readFile(PROMPT, 'utf8'),
    input: JSON.stringify({ contract: text.slice(0, MOST_SENT) }),
    answer: ContractAnswer,
  };
  const { answer } = await model.ask(question).catch((error: unknown) => {
    if (error instanceof ModelUnavailable) return { answer: null };
    throw error;
  });
  const whole = plain(text);
  const found = Object.entries(answer ?? {}).flatMap(([field, one]) => {
    const quote = plain(one?.quote ?? '');
    const value = one && quote.length > 3 && whole.includes(quote) ? checked(field, one.value, quote) : null;
    return value ? [{ field, value, quote: quote.slice(0, 300) }] : [];
  });
  return {
    terms: { ...Object.fromEntries(found.map(({ field, value }) => [field, value])), ...terms },
    quotes: { ...Object.fromEntries(found.map(({ field, quote }) => [field, quote])), ...quotes },
  };
}
