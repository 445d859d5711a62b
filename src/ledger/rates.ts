import type { Rates } from '../bills/home-money.js';
import type { CalendarDate } from '../values/dates.js';
import type { DayRates } from '../values/exchange-rates.js';
import type { Ledger } from './ledger.js';
import { parseStored } from './stored.js';

async function publishedRates({ db }: Ledger, since: CalendarDate): Promise<DayRates[]> {
  const first = await db.dayRates.findFirst({ where: { date: { lte: since } }, orderBy: { date: 'desc' } });
  const rows = await db.dayRates.findMany({ where: { date: { gte: first?.date } }, orderBy: { date: 'asc' } });
  return rows.map(({ date, perEuro }) => ({ date, perEuro: parseStored<DayRates['perEuro']>(perEuro) }));
}

/** For today's prices, and for the charges from `since` on. */
export async function loadRates(ledger: Ledger, since: CalendarDate = ledger.today): Promise<Rates> {
  const { currency, currencyFrom, rates } = ledger.household;
  return { currency, isHome: currencyFrom !== null, published: rates ? await publishedRates(ledger, since) : [] };
}
