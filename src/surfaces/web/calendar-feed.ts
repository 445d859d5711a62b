import ical, { ICalAlarmType, ICalEventTransparency } from 'ical-generator';
import { feedSecretIn } from '../../commands/access/addresses.js';
import { calendarEntriesFor } from '../../ledger/history/calendar-entries.js';
import { readLedger } from '../../ledger/ledger.js';
import { tokenHolder } from '../../ledger/members/tokens.js';
import { hashOf } from '../../platform/ids.js';
import { addDays } from '../../values/dates.js';
import type { PageContext } from './site.js';

const REFRESH_SECONDS = 3600;
/** An all-day event starts at midnight, so this is 9:00 on the day before. */
const ALARM_SECONDS_AHEAD = 15 * 3600;

/** A member's deadlines and Later reminders as iCalendar. The secret in the address is all that a calendar app can give. */
export async function sendFeed(c: PageContext): Promise<Response> {
  const ledger = await readLedger(c.var.site.services);
  const holder = await tokenHolder(ledger, feedSecretIn(new URL(c.req.url)), ['calendar']);
  if (!holder) return c.text('There is no such feed. The command "calendar" gives your address.\n', 404);

  const calendar = ical({ name: 'Renewals', prodId: '//Renewals//Deadlines//EN', ttl: REFRESH_SECONDS });
  const entries = await calendarEntriesFor(ledger, holder.member, { memberId: holder.member.id });
  for (const { key, date, title, description } of entries) {
    calendar.createEvent({
      id: `${hashOf(key)}@renewals`,
      stamp: ledger.now,
      allDay: true,
      start: new Date(`${date}T00:00:00Z`),
      end: new Date(`${addDays(date, 1)}T00:00:00Z`),
      summary: title,
      description: description || null,
      transparency: ICalEventTransparency.TRANSPARENT,
      alarms: [{ type: ICalAlarmType.display, trigger: ALARM_SECONDS_AHEAD }],
    });
  }
  return c.body(`${calendar.toString()}\r\n`, 200, { 'content-type': 'text/calendar; charset=utf-8' });
}
