import type { CalendarDate } from '../values/dates.js';

export interface AllDayEvent {
  /** Any text. Putting the same key again updates the event. */
  key: string;
  date: CalendarDate;
  title: string;
  /** Plain text. */
  description: string;
}

export interface Calendar {
  put(event: AllDayEvent): Promise<void>;
  remove(key: string): Promise<void>;
  /** Needs the owner's separate consent to read the calendar. Leaves out the product's own events. */
  list(from: CalendarDate, to: CalendarDate): Promise<{ date: CalendarDate; title: string; location: string }[]>;
}
