import type { CommandInput } from '../../ports/card.js';
import type { Reply } from '../../commands/command.js';
import { runCommand } from '../../commands/run-command.js';
import type { Visit } from './session.js';

const LONGEST_PARAMETER = 200;

/** The commands that change nothing, which alone a page may run while it is drawn. */
type ReadingCommand =
  | 'accounts'
  | 'brief'
  | 'imports'
  | 'jobs'
  | 'mailboxes'
  | 'members'
  | 'rules'
  | 'search'
  | 'settings'
  | 'show'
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
