import type { Calendar } from '../../ports/calendar.js';
import type { Mailbox } from '../../ports/mailbox.js';
import { GmailApi } from './gmail/api.js';
import { gmailReader } from './gmail/reader.js';
import { gmailWriter } from './gmail/writer.js';
import { googleCalendar } from './calendar.js';
import type { GoogleSettings } from './account/oauth-client.js';
import { Quota, UNITS_PER_MINUTE } from './gmail/quota.js';
import { Session, type Patience } from './account/session.js';
import type { Grant } from './account/sign-in.js';

export interface GoogleAccount {
  mailbox: Mailbox;
  calendar: Calendar;
}

export interface AccountOptions extends Partial<Patience> {
  now?: () => Date;
  unitsPerMinute?: number;
}

/** Loads and calls nothing until it is used. Keep one per grant: it holds the access token and counts the quota. */
export function openGoogleAccount(settings: GoogleSettings, grant: Grant, options: AccountOptions = {}): GoogleAccount {
  const {
    now = (): Date => new Date(),
    unitsPerMinute = UNITS_PER_MINUTE,
    timeoutMs = 30_000,
    pauseMs = 500,
  } = options;
  const session = new Session(settings, grant, { timeoutMs, pauseMs });
  const api = new GmailApi(session, new Quota(unitsPerMinute));
  return {
    mailbox: { receiver: 'mx.google.com', ...gmailReader(api), ...gmailWriter(api, now) },
    calendar: googleCalendar(session),
  };
}
