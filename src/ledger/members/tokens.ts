import { randomBytes } from 'node:crypto';
import type { Rows } from '../../platform/database/database.js';
import { hashOf, newId } from '../../platform/ids.js';
import type { Ledger, Writing } from '../ledger.js';
import type { Member } from './members.js';

export type TokenPurpose = 'advise' | 'approve' | 'login' | 'session' | 'calendar';

export type Token = Rows.Token;

export interface NewToken {
  purpose: TokenPurpose;
  memberId: string;
  name?: string | null;
  expiresAt?: Date | null;
  details?: object;
}

const SECRET_BYTES = 32;

/** The secret is returned once. It is random enough that a fast hash protects it. */
export async function issueToken(
  { db, now }: Writing,
  { details = {}, ...fields }: NewToken,
): Promise<{ id: string; token: string }> {
  const id = newId();
  // The prefix lets a person, or a scanner for leaked secrets, tell what it is.
  const token = `rnw_${randomBytes(SECRET_BYTES).toString('base64url')}`;
  await db.token.deleteMany({ where: { purpose: fields.purpose, expiresAt: { lte: now } } });
  await db.token.create({
    data: { ...fields, id, hash: hashOf(token), details: JSON.stringify(details), createdAt: now },
  });
  return { id, token };
}

function isValid({ revokedAt, expiresAt }: Token, now: Date): boolean {
  return revokedAt === null && (expiresAt === null || expiresAt > now);
}

/** Null for a secret that is unknown, meant for something else, expired, spent or revoked, or whose member has left. */
export async function tokenHolder(
  { db, now }: Ledger,
  secret: string,
  purposes: readonly TokenPurpose[],
): Promise<{ token: Token; member: Member } | null> {
  const token = await db.token.findUnique({ where: { hash: hashOf(secret) } });
  if (!token || !isValid(token, now) || !purposes.some((purpose) => purpose === token.purpose)) return null;
  const member = await db.member.findUnique({ where: { id: token.memberId } });
  return member?.leftAt === null ? { token, member } : null;
}

/** Uses up a one-time token. Of several who try at once, one alone gets true. */
export async function spendToken({ db, now }: Writing, id: string): Promise<boolean> {
  const spent = await db.token.updateMany({ where: { id, revokedAt: null }, data: { usedAt: now, revokedAt: now } });
  return spent.count > 0;
}

/** False where there is no such token, or it was revoked before. */
export async function revokeToken({ db, now }: Writing, id: string): Promise<boolean> {
  return (await db.token.updateMany({ where: { id, revokedAt: null }, data: { revokedAt: now } })).count > 0;
}

/** Those that still work, oldest first. With no member, everybody's. */
export async function listTokens(
  { db, now }: Ledger,
  purposes: readonly TokenPurpose[],
  memberId?: string,
): Promise<Token[]> {
  const tokens = await db.token.findMany({
    where: { purpose: { in: [...purposes] }, revokedAt: null, ...(memberId ? { memberId } : {}) },
    orderBy: [{ createdAt: 'asc' }, { id: 'asc' }],
  });
  return tokens.filter((token) => isValid(token, now));
}
