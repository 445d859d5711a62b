import { Refusal } from '../../values/refusal.js';
import { PLACEHOLDER_MEMBER } from '../household.js';
import type { Ledger } from '../ledger.js';
import { actingMember, memberById, type Member } from './members.js';

/** Whether acting as this member would show something private, or could send mail as them. */
export async function hasPersonalThings({ db }: Ledger, { id: ownerId }: Member): Promise<boolean> {
  const bills = await db.bill.count({ where: { ownerId, isPrivate: true } });
  const sources = await db.source.count({
    where: { ownerId, OR: [{ isPrivate: true }, { mailbox: { isNot: null } }] },
  });
  return bills + sources > 0;
}

/**
 * Whoever types in a terminal, or starts an assistant there. With no name that is the household's first member, and it
 * does not turn into somebody with things of their own because that member left. An assistant, which runs unattended,
 * turns into nobody else at all.
 */
export async function terminalMember(
  ledger: Ledger,
  named: string | null | undefined,
  { isAssistant = false }: { isAssistant?: boolean } = {},
): Promise<Member> {
  const member = await actingMember(ledger, named ?? undefined);
  if (named || member.id === PLACEHOLDER_MEMBER.id) return member;
  if (!isAssistant && !(await hasPersonalThings(ledger, member))) return member;
  const first = await memberById(ledger, PLACEHOLDER_MEMBER.id);
  throw new Refusal(
    `This terminal acted as ${first.name}, who ${first.leftAt ? 'has left' : 'is no longer an admin'}. ` +
      `Say who you are with --as MEMBER${isAssistant ? '' : ', or once and for all with RENEWALS_MEMBER in .env'}.`,
  );
}
