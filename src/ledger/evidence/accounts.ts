import type { CalendarDate } from '../../values/dates.js';
import type { Ledger } from '../ledger.js';
import { maySee, type Viewer } from '../members/viewer.js';

export interface Account {
  id: string;
  name: string;
  ownerId: string;
  isPrivate: boolean;
  addedOn: CalendarDate;
  closedOn: CalendarDate | null;
  coveredFrom: CalendarDate;
  coveredTo: CalendarDate;
}

/** The bank accounts that a statement covers, and how fresh each one's data is. */
export async function listAccounts({ db }: Ledger, viewer: Viewer): Promise<Account[]> {
  const sources = await db.source.findMany({
    where: { kind: 'account' },
    include: { imports: { where: { completedAt: { not: null } }, select: { coversFrom: true, coversTo: true } } },
    orderBy: { name: 'asc' },
  });
  return sources
    .filter((source) => maySee(viewer, source))
    .flatMap(({ id, name, ownerId, isPrivate, addedOn, closedOn, imports }) => {
      const dates = imports
        .flatMap(({ coversFrom, coversTo }) => (coversFrom && coversTo ? [coversFrom, coversTo] : []))
        .toSorted();
      const [coveredFrom, coveredTo] = [dates[0], dates.at(-1)];
      return coveredFrom && coveredTo
        ? [{ id, name, ownerId, isPrivate, addedOn, closedOn, coveredFrom, coveredTo }]
        : [];
    });
}
