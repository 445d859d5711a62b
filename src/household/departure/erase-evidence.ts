import type { Writing } from '../../ledger/ledger.js';
import type { Member } from '../../ledger/members/members.js';
import { markStale } from '../../ledger/evidence/stale-vendors.js';
import { chunksOf, findInChunks, parseStored } from '../../ledger/stored.js';
import type { Prisma } from '../../platform/database/database.js';

async function evidenceOf({ db }: Writing, where: Prisma.BillWhereInput): Promise<Set<string>> {
  const bills = await db.bill.findMany({ where, select: { evidenceIds: true } });
  return new Set(bills.flatMap(({ evidenceIds }) => parseStored<string[]>(evidenceIds)));
}

/** What is left of their mail is nameless, and alike whether its mailbox was private or not. */
async function eraseMail({ db }: Writing, { id: ownerId }: Member, kept: ReadonlySet<string>): Promise<void> {
  const source = { ownerId, kind: { not: 'account' } };
  const notices = await db.notice.findMany({ where: { mail: { source } }, select: { id: true } });
  const unneeded = notices.map(({ id }) => id).filter((id) => !kept.has(id));
  for (const ids of chunksOf(unneeded, 400)) await db.notice.deleteMany({ where: { id: { in: ids } } });
  await db.usage.deleteMany({ where: { mail: { source } } });
  await db.mailedStatement.deleteMany({ where: { source } });
  await db.mail.deleteMany({ where: { source, notices: { none: {} } } });
  await db.source.deleteMany({ where: { ...source, mails: { none: {} } } });
  for (const { id } of await db.source.findMany({ where: source })) {
    const data = {
      kind: 'mail_files',
      provider: null,
      login: null,
      key: `left:${id}`,
      name: 'Mail of a former member',
      isPrivate: false,
    };
    await db.source.update({ where: { id }, data });
  }
}

/** Their accounts pass on, and these lines would bring the private bills back as the heir's. */
async function eraseLines({ db }: Writing, { id: ownerId }: Member, ids: string[], kept: Set<string>): Promise<void> {
  const lines = await findInChunks(ids, (chunk) =>
    db.statementRow.findMany({
      where: { fingerprint: { in: chunk }, import: { source: { ownerId } } },
      include: { import: { select: { sourceId: true } } },
    }),
  );
  for (const { date, amountMinor, currency, vendorKey, import: file } of lines) {
    // Another export of the account may word the same line differently.
    const line = { date, amountMinor, currency, vendorKey, import: { sourceId: file.sourceId } };
    const copies = await db.statementRow.findMany({ where: line, select: { fingerprint: true } });
    const unneeded = copies.map(({ fingerprint }) => fingerprint).filter((id) => !kept.has(id));
    await db.statementRow.deleteMany({ where: { ...line, fingerprint: { in: unneeded } } });
  }
}

/** Of a private account, only the lines of the bills that its owner shared pass on. */
async function erasePrivateAccounts(
  { db }: Writing,
  { id: ownerId }: Member,
  kept: ReadonlySet<string>,
): Promise<void> {
  for (const { id } of await db.source.findMany({ where: { ownerId, kind: 'account', isPrivate: true } })) {
    const where = { import: { sourceId: id } };
    const lines = await db.statementRow.findMany({ where, select: { fingerprint: true } });
    const unneeded = lines.map(({ fingerprint }) => fingerprint).filter((line) => !kept.has(line));
    for (const ids of chunksOf(unneeded, 400))
      await db.statementRow.deleteMany({ where: { ...where, fingerprint: { in: ids } } });
    if (unneeded.length === lines.length) await db.source.delete({ where: { id } });
    else await db.source.update({ where: { id }, data: { name: 'Account of a former member', isPrivate: false } });
  }
}

/** Keeps only the mail that other bills rest on, and takes the member's private bills out of their statements. */
export async function eraseEvidence(writing: Writing, member: Member): Promise<void> {
  const { db } = writing;
  const theirs = { ownerId: member.id, isPrivate: true };
  const keys = await db.billKey.findMany({ where: { bill: theirs } });
  await markStale(
    writing,
    keys.map(({ key }) => key),
  );
  const kept = await evidenceOf(writing, { NOT: theirs });
  await eraseMail(writing, member, kept);
  const secret = [...(await evidenceOf(writing, theirs))].filter((id) => !kept.has(id));
  await eraseLines(writing, member, secret, kept);
  await erasePrivateAccounts(writing, member, kept);
  await db.import.updateMany({ where: { memberId: member.id }, data: { fileName: 'a file' } });
}
