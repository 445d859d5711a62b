import type { Calendar } from '../../../ports/calendar.js';
import { googleCalendar } from '../calendar.js';
import { GmailApi, Quota, UNITS_PER_MINUTE } from '../gmail/api.js';
import { gmailReader, type GmailReader } from '../gmail/reader.js';
import { gmailWriter, type GmailWriter } from '../gmail/writer.js';
import type { GoogleSettings } from './oauth-client.js';
import { Session, type Patience, type Token } from './session.js';

export interface GoogleAccount {
  gmail: GmailReader & GmailWriter;
  calendar: Calendar;
}

export interface AccountOptions extends Partial<Patience> {
  now?: () => Date;
  unitsPerMinute?: number;
}

/** Loads and calls nothing until it is used. Keep one per token: it holds the access token and counts the quota. */
export function openGoogleAccount(settings: GoogleSettings, token: Token, options: AccountOptions = {}): GoogleAccount {
  const {
    now = (): Date => new Date(),
    unitsPerMinute = UNITS_PER_MINUTE,
    timeoutMs = 30_000,
    pauseMs = 500,
  } = options;
  const session = new Session(settings, token, { timeoutMs, pauseMs });
  const api = new GmailApi(session, new Quota(unitsPerMinute));
  return { gmail: { ...gmailReader(api), ...gmailWriter(api, now) }, calendar: googleCalendar(session) };
}
