import { isOwnersAlone } from '../../bills/doubt.js';
import type { Prisma } from '../../platform/database/database.js';

/** Who is looking. Every read of bills takes one: the channel sees only what is shared, and the system sees all. */
export type Viewer = { id: string } | 'channel' | 'system';

/** The states of a possible bill, and of one that was no more than that when it left the ledger. */
export const UNCONFIRMED = ['possible', 'ruled_out'];

export function visibleTo(viewer: Viewer): Prisma.BillWhereInput {
  if (viewer === 'system') return {};
  const shared = { isPrivate: false, state: { notIn: UNCONFIRMED } };
  return viewer === 'channel' ? { AND: [shared] } : { OR: [shared, { ownerId: viewer.id }] };
}

export function maySee(
  viewer: Viewer,
  thing: { isPrivate: boolean; ownerId: string; doubt?: string | null; state?: string },
): boolean {
  const isShared = !isOwnersAlone(thing) && !UNCONFIRMED.includes(thing.state ?? '');
  return viewer === 'system' || isShared || (viewer !== 'channel' && viewer.id === thing.ownerId);
}
