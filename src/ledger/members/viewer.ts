import type { Prisma } from '../../platform/database/database.js';

/** Who is looking. Every read of bills takes one: the channel sees only what is shared, and the system sees all. */
export type Viewer = { id: string } | 'channel' | 'system';

export function visibleTo(viewer: Viewer): Prisma.BillWhereInput {
  if (viewer === 'system') return {};
  if (viewer === 'channel') return { isPrivate: false };
  return { OR: [{ isPrivate: false }, { ownerId: viewer.id }] };
}

export function maySee(viewer: Viewer, thing: { isPrivate: boolean; ownerId: string }): boolean {
  return viewer === 'system' || !thing.isPrivate || (viewer !== 'channel' && viewer.id === thing.ownerId);
}
