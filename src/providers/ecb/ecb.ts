import { z } from 'zod';
import type { Config } from '../../platform/config/config.js';
import { guardedFetch } from '../../platform/http/guarded-fetch.js';
import type { RateFeed } from '../../ports/rate-feed.js';
import { isCalendarDate } from '../../values/dates.js';
import type { DayRates } from '../../values/exchange-rates.js';

const ORIGIN = 'https://www.ecb.europa.eu';
const LAST_90_DAYS = '/stats/eurofxref/eurofxref-hist-90d.xml';
const TIMEOUT_MS = 20_000;
const MOST_DAYS = 200;

const rate = z.object({ currency: z.string(), rate: z.string() });
const day = z.object({ time: z.string().refine(isCalendarDate), Cube: z.array(rate) });
const reply = z.object({
  Envelope: z.object({ Cube: z.tuple([z.object({ Cube: z.array(day).min(1).max(MOST_DAYS) })]) }),
});

async function daysIn(xml: string): Promise<DayRates[]> {
  const { XMLParser } = await import('fast-xml-parser');
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: '',
    removeNSPrefix: true,
    processEntities: false,
    isArray: (name) => name === 'Cube',
  });
  const days = reply.safeParse(parser.parse(xml)).data?.Envelope.Cube[0].Cube;
  if (!days) throw new Error('The ECB answered with something other than its exchange rates.');
  return days.map(({ time, Cube: rates }) => {
    const quoted = rates.map((one) => [one.currency, Number(one.rate)] as const);
    return {
      date: time,
      perEuro: Object.fromEntries(quoted.filter(([, units]) => Number.isFinite(units) && units > 0)),
    };
  });
}

/** The European Central Bank's reference rates, which it publishes on working days. */
export function ecbRates({ ecbApiUrl }: Config): RateFeed {
  return {
    async recent(signal) {
      const url = new URL(LAST_90_DAYS, ecbApiUrl ?? ORIGIN);
      const response = await guardedFetch(
        url,
        { signal },
        { localHosts: ecbApiUrl ? [url.host] : [], timeoutMs: TIMEOUT_MS },
      );
      if (!response.ok) throw new Error(`${url.host} answered ${response.status} when asked for exchange rates.`);
      return daysIn(await response.text());
    },
  };
}
