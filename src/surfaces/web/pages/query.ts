import type { CommandInput } from '../../../ports/card.js';
import type { Reply } from '../../../commands/command.js';
import { runCommand } from '../../../commands/run-command.js';
import { isCalendarDate, type CalendarDate } from '../../../values/dates.js';
import type { Visit } from '../site.js';

export function firstOfMonth(date: CalendarDate): CalendarDate {
  return `${date.slice(0, 7)}-01`;
}

/** The first day of `?month=2027-03`, or of this month where that is missing or no month of this century. */
export function chosenMonth(visit: Visit): CalendarDate {
  const first = `${parameterOf(visit, 'month')}-01`;
  return first.startsWith('20') && isCalendarDate(first) ? first : firstOfMonth(visit.ledger.today);
}

const LONGEST_PARAMETER = 200;

/** The commands that change nothing, which alone a page may run while it is drawn. */
type ReadingCommand =
  | 'accounts'
  | 'ask'
  | 'brief'
  | 'deadlines'
  | 'imports'
  | 'jobs'
  | 'members'
  | 'preview'
  | 'rules'
  | 'search'
  | 'settings'
  | 'show'
  | 'statements'
  | 'tokens'
  | 'why';

export function ask(
  { services, member, surface }: Visit,
  command: ReadingCommand,
  input: CommandInput = {},
): Promise<Reply> {
  return runCommand({ services, member, surface }, { command, input });
}

/** Empty where it is missing. */
export function parameterOf({ url }: Visit, name: string): string {
  return (url.searchParams.get(name) ?? '')
    .slice(0, LONGEST_PARAMETER)
    .replace(/\p{Cc}/gu, '')
    .trim();
}

export interface Paging {
  page: number;
  pages: number;
  skip: number;
  take: number;
}

/** A page number that is out of range, or no number, gives the nearest page. */
export function pagingOf(visit: Visit, count: number, take: number): Paging {
  const pages = Math.max(1, Math.ceil(count / take));
  const page = Math.min(pages, Math.max(1, Number.parseInt(parameterOf(visit, 'page'), 10) || 1));
  return { page, pages, skip: (page - 1) * take, take };
}
