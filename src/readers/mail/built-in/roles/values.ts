import { readAmounts, type Amount } from './amount-roles.js';
import { findCadences, type Cadence } from './cadences.js';
import { labelledPeriods, readDates, readPeriods, type Dated, type Period } from './date-roles.js';
import type { MailText } from '../page/page.js';
import type { Span } from '../page/span.js';

/** Every value of a mail with its role, before any is chosen. */
export interface Values {
  page: MailText;
  amounts: Amount[];
  dates: Dated[];
  periods: Period[];
  cadences: Cadence[];
}

/** A chosen value, and where it was read. */
export interface Read<T> {
  value: T;
  evidence: Span;
}

export function readValues(page: MailText): Values {
  const periods = readPeriods(page);
  const dates = readDates(page, periods);
  return {
    page,
    amounts: readAmounts(page),
    dates,
    periods: [...periods, ...labelledPeriods(dates)],
    cadences: findCadences(page),
  };
}
