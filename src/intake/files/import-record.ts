import { recordEvent } from '../../ledger/history/events.js';
import type { Writing } from '../../ledger/ledger.js';
import type { Rows } from '../../platform/database/database.js';
import { newId } from '../../platform/ids.js';
import type { ImportOptions } from './import-result.js';

/** An import that has shown no sign of finishing after this long has crashed, and what it wrote is dropped. */
const ABANDONED_AFTER_MS = 2 * 86_400_000;

export async function ensureSource(
  { db }: Writing,
  source: Omit<Rows.Source, 'id' | 'login' | 'closedOn' | 'provider'>,
): Promise<Rows.Source> {
  const { kind, key } = source;
  return (
    (await db.source.findFirst({ where: { kind, key } })) ?? db.source.create({ data: { ...source, id: newId() } })
  );
}

/** The files that a member has imported, other than statements, count as there since the household was set up. */
export function filesSourceOf(writing: Writing, { member, isPrivate = false }: ImportOptions): Promise<Rows.Source> {
  return ensureSource(writing, {
    kind: 'mail_files',
    key: isPrivate ? `private:${member.id}` : member.id,
    isPrivate,
    name: 'Imported files',
    ownerId: member.id,
    addedOn: writing.household.setUpOn,
  });
}

export async function beginImport(
  writing: Writing,
  data: Pick<Rows.Import, 'sourceId' | 'memberId' | 'fileName' | 'batchId'>,
): Promise<string> {
  const id = newId();
  await writing.db.import.create({ data: { ...data, id, startedAt: writing.now } });
  return id;
}

/** Only from here on does what the import wrote count. */
export async function completeImport(
  writing: Writing,
  id: string,
  data: Partial<Omit<Rows.Import, 'id' | 'completedAt'>> & { itemCount: number },
): Promise<void> {
  const { memberId, fileName } = await writing.db.import.update({
    where: { id },
    data: { ...data, completedAt: writing.now },
  });
  await recordEvent(writing, {
    type: 'import.completed',
    memberId,
    privateTo: memberId,
    summary: `Imported ${fileName}.`,
    facts: { importId: id, items: data.itemCount },
  });
}

export async function dropAbandonedImports({ db, now }: Writing): Promise<void> {
  await db.import.deleteMany({
    where: { completedAt: null, startedAt: { lt: new Date(now.getTime() - ABANDONED_AFTER_MS) } },
  });
}
