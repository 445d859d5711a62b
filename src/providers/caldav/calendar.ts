import type { Clock } from '../../platform/clock.js';
import { hashOf } from '../../platform/ids.js';
import type { AllDayEvent, Calendar } from '../../ports/calendar.js';
import { NotGranted } from '../../ports/connection.js';
import { addDays } from '../../values/dates.js';
import { fetchAs, type Login } from './server.js';

/** An all-day event starts at midnight, so this is 09:00 on the day before. */
const ALARM_SECONDS_AHEAD = 15 * 3600;

/** It is the event's UID and its file's name, so that putting it again can only replace it. */
const uidOf = (key: string): string => `renewals-${hashOf(key)}`;

async function icsOf({ key, date, title, description }: AllDayEvent, now: Date): Promise<string> {
  const { default: ical, ICalAlarmType, ICalEventClass, ICalEventTransparency } = await import('ical-generator');
  const calendar = ical({ prodId: '//Renewals//Deadlines//EN' });
  calendar.createEvent({
    id: uidOf(key),
    stamp: now,
    // Some servers take a changed event only under a higher number.
    sequence: Math.floor(now.getTime() / 60_000),
    allDay: true,
    start: new Date(`${date}T00:00:00Z`),
    end: new Date(`${addDays(date, 1)}T00:00:00Z`),
    summary: title,
    description: description || null,
    class: ICalEventClass.PRIVATE,
    transparency: ICalEventTransparency.TRANSPARENT,
    alarms: [{ type: ICalAlarmType.display, trigger: ALARM_SECONDS_AHEAD }],
  });
  return `${calendar.toString()}\r\n`;
}

function failure(calendarUrl: string, status: number | undefined): Error {
  const { host } = new URL(calendarUrl);
  if (status === 404 || status === 409 || status === 410)
    return new Error(`The calendar is no longer at ${host}. "reconnect" finds or makes another.`);
  return new Error(
    status === 403 ? `${host} does not allow writing to the calendar.` : `${host} answered with status ${status}.`,
  );
}

export async function checkCalendar(login: Login, calendarUrl: string): Promise<void> {
  const { propfind } = await import('tsdav');
  const [answer] = await propfind({
    url: calendarUrl,
    props: { 'd:resourcetype': {} },
    depth: '0',
    fetch: fetchAs(login),
  });
  if (!answer?.ok) throw failure(calendarUrl, answer?.status);
  if (!answer.props?.['resourcetype'])
    throw new Error(`${new URL(calendarUrl).host} does not answer as a CalDAV server does.`);
}

/** The library resolves whatever the server answers, so each status is looked at. */
export function caldavCalendar(login: Login, calendarUrl: string, clock: Clock): Calendar {
  const fetch = fetchAs(login);
  const urlOf = (key: string): string => `${calendarUrl}${uidOf(key)}.ics`;
  return {
    async put(event) {
      const { updateCalendarObject } = await import('tsdav');
      const calendarObject = { url: urlOf(event.key), data: await icsOf(event, clock()) };
      const { ok, status } = await updateCalendarObject({ calendarObject, fetch });
      if (!ok) throw failure(calendarUrl, status);
    },
    async remove(key) {
      const { deleteObject } = await import('tsdav');
      const { ok, status } = await deleteObject({ url: urlOf(key), fetch });
      if (!ok && status !== 404 && status !== 410) throw failure(calendarUrl, status);
    },
    list: () => Promise.reject(new NotGranted('A CalDAV calendar is only written to.')),
  };
}
