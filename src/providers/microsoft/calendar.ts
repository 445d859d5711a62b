import { z } from 'zod';
import type { Clock } from '../../platform/clock.js';
import { hashOf } from '../../platform/ids.js';
import type { AllDayEvent, Calendar } from '../../ports/calendar.js';
import { addDays } from '../../values/dates.js';
import { hasStatus, query, type Graph } from './graph.js';
import { withId } from './reader.js';

/** Graph chooses an event's id, so ours is kept in a property of our own. */
const KEY_PROPERTY = 'String {6b0c5a52-7d0e-4c1b-9f43-2e8a71d5c3b9} Name RenewalsKey';
const OUR_TRANSACTION = 'renewals-';
/** An all-day event starts at midnight, so this is 09:00 on the day before. */
const REMIND_MINUTES_BEFORE = 15 * 60;

const appointment = z.object({
  subject: z.string().catch(''),
  start: z.object({ dateTime: z.string() }),
  location: z.object({ displayName: z.string() }).catch({ displayName: '' }),
  isCancelled: z.boolean().catch(false),
  responseStatus: z.object({ response: z.string() }).catch({ response: '' }),
  transactionId: z.string().catch(''),
});

function resourceOf({ date, title, description }: AllDayEvent): object {
  return {
    subject: title,
    body: { contentType: 'text', content: description },
    isAllDay: true,
    start: { dateTime: `${date}T00:00:00`, timeZone: 'UTC' },
    end: { dateTime: `${addDays(date, 1)}T00:00:00`, timeZone: 'UTC' },
    showAs: 'free',
    // Others may see this calendar, and the bill may be private.
    sensitivity: 'private',
    isReminderOn: true,
    reminderMinutesBeforeStart: REMIND_MINUTES_BEFORE,
  };
}

export function outlookCalendar(graph: Graph, clock: Clock): Calendar {
  async function pathsOf(key: string): Promise<string[]> {
    const $filter = `singleValueExtendedProperties/Any(ep: ep/id eq '${KEY_PROPERTY}' and ep/value eq '${hashOf(key)}')`;
    const { items } = await graph.all(withId, `/events${query({ $filter, $select: 'id' })}`);
    return items.map(({ id }) => `/events/${encodeURIComponent(id)}`);
  }

  async function erase(paths: readonly string[]): Promise<void> {
    for (const path of paths) {
      await graph.call(path, { method: 'delete' }).catch((error: unknown) => {
        if (!hasStatus(error, 404)) throw error;
      });
    }
  }

  return {
    async put(event) {
      const [path, ...doubles] = await pathsOf(event.key);
      await erase(doubles);
      if (path) {
        await graph.call(path, { method: 'patch', body: resourceOf(event) });
        return;
      }
      // It absorbs a quick second try, and must not absorb the event's return after it was removed.
      const transactionId =
        OUR_TRANSACTION + hashOf(JSON.stringify(resourceOf(event)), event.key, clock().toISOString().slice(0, 16));
      const singleValueExtendedProperties = [{ id: KEY_PROPERTY, value: hashOf(event.key) }];
      await graph.call('/events', {
        method: 'post',
        body: { ...resourceOf(event), transactionId, singleValueExtendedProperties },
      });
    },

    remove: async (key) => erase(await pathsOf(key)),

    async list(from, to) {
      const options = {
        startDateTime: `${from}T00:00:00Z`,
        endDateTime: `${addDays(to, 1)}T00:00:00Z`,
        $select: Object.keys(appointment.shape).join(),
      };
      const { items } = await graph.all(appointment, `/calendarView${query(options)}`);
      return items
        .filter(
          (item) =>
            !item.isCancelled &&
            item.responseStatus.response !== 'declined' &&
            !item.transactionId.startsWith(OUR_TRANSACTION),
        )
        .map(({ subject, start, location }) => ({
          date: start.dateTime.slice(0, 10),
          title: subject,
          location: location.displayName,
        }))
        .filter(({ date }) => date >= from && date <= to);
    },
  };
}
