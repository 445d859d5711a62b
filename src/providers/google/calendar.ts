import { createHash } from 'node:crypto';
import type { calendar_v3 } from 'googleapis/build/src/apis/calendar/index.js';
import { addDays } from '../../values/dates.js';
import type { AllDayEvent, Calendar } from '../../ports/calendar.js';
import { hasStatus } from './account/google-error.js';
import type { Ability } from './account/scopes.js';
import type { CallOptions, Session } from './account/session.js';

const calendarId = 'primary';
const SIGNATURE = 'Added by Renewals, reference';
/** An all-day event starts at midnight, so this is 09:00 on the day before. */
const REMIND_MINUTES_BEFORE = 15 * 60;

/** Hex is within the letters that Google allows in an event's id. */
const idOf = (key: string): string => createHash('sha256').update(key).digest('hex').slice(0, 32);

/** Google shows a description as HTML. */
const escapeHtml = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

function resourceOf(event: AllDayEvent): calendar_v3.Schema$Event {
  return {
    // Brings back an event that was deleted, whose id stays taken.
    status: 'confirmed',
    summary: event.title,
    description: `${escapeHtml(event.description)}\n\n${SIGNATURE} ${idOf(event.key)}`,
    start: { date: event.date },
    end: { date: addDays(event.date, 1) },
    transparency: 'transparent',
    // Others may see this calendar, and the bill may be private.
    visibility: 'private',
    reminders: { useDefault: false, overrides: [{ method: 'popup', minutes: REMIND_MINUTES_BEFORE }] },
  };
}

export function googleCalendar(session: Session): Calendar {
  async function call<T>(
    ability: Ability,
    request: (events: calendar_v3.Resource$Events, options: CallOptions) => Promise<{ data: T }>,
  ): Promise<T> {
    const { calendar } = await import('googleapis/build/src/apis/calendar/index.js');
    const { events } = calendar({ version: 'v3', ...session.apiOptions });
    return session.repeatable(ability, (options) => request(events, options));
  }

  /** False if there was no such event. */
  async function erase(eventId: string): Promise<boolean> {
    try {
      await call('remind', (events, options) => events.delete({ calendarId, eventId }, options));
      return true;
    } catch (error) {
      if (hasStatus(error, 404, 410)) return hasStatus(error, 410);
      throw error;
    }
  }

  /** For a calendar that gave the event an id of its own: there it is known only by its reference. */
  async function eraseByReference(id: string, keep: string | null): Promise<void> {
    const { items } = await call('remind', (events, options) => events.list({ calendarId, q: id }, options));
    for (const item of items ?? []) {
      if (item.id && item.id !== keep && item.description?.includes(`${SIGNATURE} ${id}`)) await erase(item.id);
    }
  }

  return {
    async put(event) {
      const id = idOf(event.key);
      const requestBody = resourceOf(event);
      try {
        const made = await call('remind', (events, options) =>
          events.insert({ calendarId, requestBody: { id, ...requestBody } }, options),
        );
        if (made.id && made.id !== id) await eraseByReference(id, made.id);
      } catch (error) {
        if (!hasStatus(error, 409)) throw error;
        await call('remind', (events, options) => events.patch({ calendarId, eventId: id, requestBody }, options));
      }
    },

    async remove(key) {
      if (!(await erase(idOf(key)))) await eraseByReference(idOf(key), null);
    },

    async list(from, to) {
      // A day wider on each side, since the calendar's zone is not known.
      const window = { timeMin: `${addDays(from, -1)}T00:00:00Z`, timeMax: `${addDays(to, 2)}T00:00:00Z` };
      const items: calendar_v3.Schema$Event[] = [];
      let pageToken: string | undefined;
      do {
        const params = { calendarId, ...window, singleEvents: true, orderBy: 'startTime', maxResults: 2500, pageToken };
        const page = await call('read_calendar', (events, options) => events.list(params, options));
        items.push(...(page.items ?? []));
        pageToken = page.nextPageToken ?? undefined;
      } while (pageToken);

      return items.flatMap((item) => {
        const date = (item.start?.date ?? item.start?.dateTime ?? '').slice(0, 10);
        const isDeclined = item.attendees?.some(({ self, responseStatus }) => self && responseStatus === 'declined');
        if (date < from || date > to || isDeclined || item.description?.includes(SIGNATURE)) return [];
        return { date, title: item.summary ?? '', location: item.location ?? '' };
      });
    },
  };
}
