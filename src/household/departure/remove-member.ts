import { countOf, plainCard } from '../../cards/blocks.js';
import { leaverBlocks } from '../../cards/bills/leaver-bills.js';
import { listBills } from '../../ledger/bills/bills.js';
import { leaverList, type Left } from './leaver-list.js';
import { withdrawnCard } from '../../cards/notices.js';
import { reviewStale } from '../../review/review.js';
import { recordEvent } from '../../ledger/history/events.js';
import { writeLedger, type Ledger, type Writing } from '../../ledger/ledger.js';
import type { Member } from '../../ledger/members/members.js';
import type { Services } from '../../ledger/services.js';
import { rewrite, tell } from '../../outbox/messages.js';
import type { Rows } from '../../platform/database/database.js';
import { redrawBaselines } from '../../intake/baseline.js';
import { eraseBills } from '../../intake/erase-bills.js';
import { releaseAccess } from '../../intake/connections/disconnect.js';
import { eraseEvidence } from './erase-evidence.js';
import { handOverCorrespondence, passOn, type Departure, type PassedOn } from './pass-on.js';

async function takeConnections({ db }: Writing, { id: ownerId }: Member): Promise<Rows.Connection[]> {
  const connections = await db.connection.findMany({ where: { ownerId } });
  const mailboxes = await db.mailbox.findMany({ where: { connection: { ownerId } } });
  await db.waitingMail.deleteMany({ where: { sourceId: { in: mailboxes.map(({ sourceId }) => sourceId) } } });
  await db.connection.deleteMany({ where: { ownerId } });
  return connections;
}

/** Each is blanked and cut loose, or their copy of a shared card would go on telling them the household's news. */
async function withdrawMessages(writing: Writing, { id: memberId }: Member): Promise<void> {
  for (const message of await writing.db.message.findMany({ where: { memberId } })) {
    await rewrite(writing, message, withdrawnCard(), true);
    const { id } = message;
    await writing.db.message.update({ where: { id }, data: { key: `left:${id}`, billId: null, decisionId: null } });
  }
}

/** A rule may name a private bill's vendor. Those stay, revoked, that the history of another bill cites. */
async function eraseRules({ db }: Writing, { id: makerId }: Member): Promise<void> {
  for (const { id } of await db.rule.findMany({ where: { makerId } })) {
    const citing = { where: { ruleId: id } };
    const citations =
      (await db.event.count(citing)) + (await db.finding.count(citing)) + (await db.action.count(citing));
    if (citations === 0) await db.rule.delete({ where: { id } });
  }
}

/** A chat may file one conversation under each of a person's ids, of which the member's row holds only one. */
async function eraseChatAddresses({ db }: Writing, { slackId, teamsId }: Member): Promise<void> {
  const endings = [slackId, teamsId].flatMap((id) => (id ? `:${id.toLowerCase()}` : []));
  const theirs = (await db.chatAddress.findMany()).filter(({ key }) =>
    endings.some((ending) => key.toLowerCase().endsWith(ending)),
  );
  await db.chatAddress.deleteMany({ where: { reference: { in: theirs.map(({ reference }) => reference) } } });
}

/** Their name stays, since the history of shared bills tells what they decided. */
async function erasePerson(writing: Writing, member: Member): Promise<void> {
  const { db, now } = writing;
  const memberId = member.id;
  await withdrawMessages(writing, member);
  await db.event.deleteMany({ where: { privateTo: memberId } });
  await eraseRules(writing, member);
  await eraseChatAddresses(writing, member);
  await db.token.deleteMany({ where: { memberId } });
  await db.calendarEntry.deleteMany({ where: { memberId } });
  const identities = { email: null, slackId: null, teamsId: null };
  await db.member.update({
    where: { id: memberId },
    data: { ...identities, leftAt: now, isAdmin: false, deputyId: null, awayUntil: null, digest: 'off' },
  });
}

async function tellHeir(writing: Writing, { member, heir, by }: Departure, passed: PassedOn): Promise<void> {
  if (heir.id === by.id || passed.bills + passed.accounts === 0) return;
  const card = plainCard(
    `${member.name} has left`,
    `You now own their ${countOf(passed.bills, 'shared bill')} and ${countOf(passed.accounts, 'bank account')}.`,
  );
  const list = leaverBlocks(await leaverList(writing, member), 1);
  await tell(writing, { key: `heir:${member.id}`, to: heir.id, card: { ...card, blocks: [...card.blocks, ...list] } });
}

/** One transaction, in which `plan` says who leaves, so that two removals at once cannot leave no admin. */
export async function removeMember(
  services: Services,
  plan: (ledger: Ledger) => Promise<Departure>,
): Promise<Departure & { passed: PassedOn }> {
  const { connections, ...done } = await writeLedger(services, async (writing) => {
    const departure = await plan(writing);
    const { member, heir, by } = departure;
    const taken = await takeConnections(writing, member);
    await handOverCorrespondence(writing, member);
    await eraseEvidence(writing, member);
    await eraseBills(writing, { ownerId: member.id, isPrivate: true });
    const theirs = await listBills(writing, 'channel', { where: { ownerId: member.id } });
    const passed = await passOn(writing, departure);
    await erasePerson(writing, member);
    await redrawBaselines(writing);
    const summary = `${member.name} left, and their shared bills passed to ${heir.name}.`;
    const facts: Left = { leaverId: member.id, billIds: theirs.map(({ id }) => id) };
    await recordEvent(writing, { type: 'member.changed', memberId: by.id, summary, facts });
    await tellHeir(writing, departure, passed);
    return { ...departure, passed, connections: taken };
  });
  // Whether a provider could be told goes to the log alone: in a reply it would betray a private mailbox.
  for (const connection of connections) await releaseAccess(services, connection);
  await reviewStale(services);
  return done;
}
