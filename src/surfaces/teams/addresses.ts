import { z } from 'zod';
import type { Ledger, Writing } from '../../ledger/ledger.js';
import { listMembers, type Member } from '../../ledger/members/members.js';
import { offerOpenCards } from '../../outbox/messages.js';
import { parseJson } from '../chat/parse-json.js';
import { tenantsOf, type Account, type Incoming } from './activity.js';

const SURFACE = 'teams';

/** The key of the household's channel. */
export const CHANNEL = 'channel';

export const addressSchema = z.object({
  serviceUrl: z.string(),
  conversationId: z.string(),
  tenantId: z.string().optional(),
  botId: z.string().optional(),
  /** The team, or the group chat. */
  groupId: z.string().optional(),
  addedBy: z.object({ id: z.string(), aadObjectId: z.string().optional() }).optional(),
});

/** How to reach a conversation. Teams tells that only in the traffic from it. */
export type Address = z.output<typeof addressSchema>;

export function addressOf(activity: Incoming): Address {
  const { serviceUrl, conversation, recipient } = activity;
  return { serviceUrl, conversationId: conversation.id, tenantId: tenantsOf(activity)[0], botId: recipient?.id };
}

/** An Entra id is typed in either case. A `29:` id is exact. */
function canonical(id: string): string {
  return id.startsWith('29:') ? id : id.toLowerCase();
}

export function userKey(id: string): string {
  return `user:${canonical(id)}`;
}

export function idsOf({ id, aadObjectId }: Account): string[] {
  return aadObjectId ? [id, aadObjectId] : [id];
}

/** A member is known by either of a person's two ids. */
export async function memberOf(ledger: Ledger, account: Account): Promise<Member | undefined> {
  const ids = idsOf(account).map(canonical);
  return (await listMembers(ledger)).find(({ teamsId }) => teamsId && ids.includes(canonical(teamsId)));
}

export async function findAddress({ db }: Ledger, key: string): Promise<Address | null> {
  const row = await db.chatAddress.findUnique({ where: { surface_key: { surface: SURFACE, key } } });
  return addressSchema.safeParse(parseJson(row?.reference)).data ?? null;
}

export async function saveAddress({ db }: Writing, key: string, address: Address): Promise<void> {
  const row = { surface: SURFACE, key, reference: JSON.stringify(address) };
  await db.chatAddress.upsert({ where: { surface_key: { surface: SURFACE, key } }, create: row, update: row });
}

export async function forgetAddress({ db }: Writing, key: string): Promise<void> {
  await db.chatAddress.deleteMany({ where: { surface: SURFACE, key } });
}

export async function saveDirectChat(writing: Writing, account: Account, address: Address): Promise<void> {
  for (const id of idsOf(account)) await saveAddress(writing, userKey(id), address);
  const member = await memberOf(writing, account);
  if (member) await offerOpenCards(writing, member.id);
}

export async function saveChannel(writing: Writing, address: Address): Promise<void> {
  await saveAddress(writing, CHANNEL, address);
  // Copies in an earlier channel are out of reach, and would keep the open cards out of this one.
  await writing.db.messageCopy.deleteMany({ where: { surface: SURFACE, message: { memberId: null } } });
  await offerOpenCards(writing, null);
  // Whoever is in the team can be messaged from now on.
  for (const { id, teamsId } of await listMembers(writing)) if (teamsId) await offerOpenCards(writing, id);
}
