import type { Rows } from '../../platform/database/database.js';
import { findByName } from '../../values/name-search.js';
import { Refusal } from '../../values/refusal.js';
import { PLACEHOLDER_MEMBER } from '../household.js';
import type { Ledger } from '../ledger.js';

export type Member = Rows.Member;

export function nameKeyOf(name: string): string {
  return name.normalize('NFKC').trim().toLowerCase();
}

/** In the order they joined. */
export async function listMembers({ db }: Ledger): Promise<Member[]> {
  const members = await db.member.findMany({ where: { leftAt: null }, orderBy: { position: 'asc' } });
  return members.length > 0 ? members : [PLACEHOLDER_MEMBER];
}

/** Finds those who have left too, since history names them. */
export async function memberById({ db }: Ledger, id: string): Promise<Member> {
  if (id !== PLACEHOLDER_MEMBER.id) return db.member.findUniqueOrThrow({ where: { id } });
  return (await db.member.findUnique({ where: { id } })) ?? PLACEHOLDER_MEMBER;
}

export async function memberNames({ db }: Ledger): Promise<(id: string) => string> {
  const names = new Map((await db.member.findMany()).map(({ id, name }) => [id, name]));
  return (id) => names.get(id) ?? PLACEHOLDER_MEMBER.name;
}

export async function listAdmins(ledger: Ledger): Promise<Member[]> {
  return (await listMembers(ledger)).filter(({ isAdmin }) => isAdmin);
}

export function memberByChatId({ db }: Ledger, surface: 'slack' | 'teams', id: string): Promise<Member | null> {
  return db.member.findFirst({ where: { leftAt: null, ...(surface === 'slack' ? { slackId: id } : { teamsId: id }) } });
}

/** By id, address, chat id or the start of a name. */
export async function findMember(ledger: Ledger, typed: string): Promise<Member> {
  const members = await listMembers(ledger);
  const exact = members.find(
    (member) =>
      member.nameKey === nameKeyOf(typed) || [member.id, member.email, member.slackId, member.teamsId].includes(typed),
  );
  const renamed = members.find(({ formerNameKey }) => formerNameKey === nameKeyOf(typed));
  const known = exact ?? renamed;
  if (known) return known;
  // Those who have left count too, or "Sam" would come to mean Samantha once Sam is gone.
  const gone = await ledger.db.member.findMany({ where: { leftAt: { not: null } } });
  const everybody = [...members, ...gone.filter(({ nameKey }) => !members.some((each) => each.nameKey === nameKey))];
  const { matches } = findByName(typed.replace(/^@/, ''), everybody, ({ name }) => name);
  const { suggestion } = findByName(typed.replace(/^@/, ''), members, ({ name }) => name);
  const [only] = matches;
  if (only?.leftAt && matches.length === 1) throw new Refusal(`There is no member "${typed}". ${only.name} has left.`);
  if (only && matches.length === 1) return only;
  if (only)
    throw new Refusal(`"${typed}" could be ${matches.map(({ name }) => name).join(' or ')}. Type more of the name.`);
  const hint = suggestion ? `Did you mean ${suggestion.name}?` : 'The command "members" lists them.';
  throw new Refusal(`There is no member "${typed}". ${hint}`);
}

/** Whoever a terminal acts as: the member named with `--as`, or else the first admin. */
export async function actingMember(ledger: Ledger, named: string | undefined): Promise<Member> {
  return named ? findMember(ledger, named) : ((await listAdmins(ledger))[0] ?? PLACEHOLDER_MEMBER);
}
