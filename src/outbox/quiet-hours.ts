import type { Ledger } from '../ledger/ledger.js';
import { timeInZone } from '../values/time-zones.js';

export function inQuietHours({ household, now }: Ledger): boolean {
  const [from, to] = household.quietHours?.split('-') ?? [];
  if (!from || !to) return false;
  const time = timeInZone(now, household.timezone);
  return from < to ? time >= from && time < to : time >= from || time < to;
}
