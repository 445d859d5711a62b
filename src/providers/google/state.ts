import { z } from 'zod';
import type { ConnectionState, StateChange } from '../../ports/connection.js';

const moment = z.coerce.date().nullable().default(null);

const googleState = z.object({
  /** Separated by spaces. */
  scopes: z.string().default(''),
  /** The history id up to which mail is known. */
  cursor: z.string().nullable().default(null),
  watchRenewedAt: moment,
  watchExpiresAt: moment,
});

export type GoogleState = z.output<typeof googleState>;

export function stateOf(stored: ConnectionState): GoogleState {
  return googleState.parse(stored);
}

export function changing(change: (state: GoogleState) => Partial<GoogleState>): StateChange {
  return (stored) => ({ ...stored, ...change(stateOf(stored)) });
}
