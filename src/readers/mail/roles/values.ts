import { readAmounts, type Amount } from './amount-roles.js';
import { findCadences, type Cadence } from './cadences.js';
import { labelledPeriods, readDates, readPeriods, type Dated, type Period } from './date-roles.js';
import type { MailText } from '../text/mail-text.js';
import type { Span } from '../../language/span.js';

/** Every value of a mail with its role, before any is chosen. */
export interface Values {
  mail: MailText;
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

export function readValues(mail: MailText): Values {
  const periods = readPeriods(mail);
  const dates = readDates(mail, periods);
  return {
    mail,
    amounts: readAmounts(mail),
    dates,
    periods: [...periods, ...labelledPeriods(dates)],
    cadences: findCadences(mail),
  };
}
