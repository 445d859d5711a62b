import { writeLedger, readLedger, type LedgerStore } from '../ledger.js';
import type { Member } from './members.js';
import { tokenHolder } from './tokens.js';

export const SCOPES = ['advise', 'approve'] as const;

export type Scope = (typeof SCOPES)[number];

/** A program that speaks for one member. It may advise or it may approve, and never both. */
export interface Assistant {
  member: Member;
  scope: Scope;
  /** Given by the member, never by the program itself. */
  name: string;
  /** Absent over stdio. */
  tokenId?: string;
}

const USE_NOTED_EVERY_MS = 3_600_000;

export function assistantName(member: Member, given: string | null | undefined): string {
  return given ?? (member.isPlaceholder ? 'An assistant' : `${member.name}'s assistant`);
}

/** Null unless the secret is an assistant's token that still works. */
export async function assistantByToken(store: LedgerStore, secret: string): Promise<Assistant | null> {
  const ledger = await readLedger(store);
  const holder = await tokenHolder(ledger, secret, SCOPES);
  const scope = SCOPES.find((each) => each === holder?.token.purpose);
  if (!holder || !scope) return null;
  const { token, member } = holder;
  if (!token.usedAt || ledger.now.getTime() - token.usedAt.getTime() > USE_NOTED_EVERY_MS) {
    // A ledger that cannot be written to can still be read.
    await writeLedger(store, ({ db, now }) =>
      db.token.updateMany({ where: { id: token.id }, data: { usedAt: now } }),
    ).catch((error: unknown) => store.log.warn({ err: error }, "A token's use could not be noted"));
  }
  return { member, scope, name: assistantName(member, token.name), tokenId: token.id };
}
