import type { Card } from '../../ports/card.js';
import type { CalendarDate } from '../../values/dates.js';
import type { PostedMail } from './post-office.js';

/** What an onlooker would see of the year. */
export type Happening =
  /** `to` is a member's name, or null for the channel. */
  | { kind: 'post'; to: string | null; card: Card }
  | { kind: 'press'; member: string; label: string; about: string; rule?: string }
  | { kind: 'mail'; mail: PostedMail };

export type Onlooker = (happening: Happening, today: CalendarDate) => void;
