import type { Ledger } from '../../ledger/ledger.js';
import { listMembers, nameKeyOf } from '../../ledger/members/members.js';
import { Refusal } from '../../values/refusal.js';
import { line } from '../fields.js';

const LONGEST_NAME = 40;

export const assistantNameField = line()
  .max(LONGEST_NAME, `is longer than ${LONGEST_NAME} characters`)
  .optional()
  .describe('what cards call the assistant');

/** A card that says "Sam proposes" must mean Sam. */
export async function refuseMemberName(ledger: Ledger, name: string | undefined): Promise<void> {
  if (name && (await listMembers(ledger)).some(({ nameKey }) => nameKey === nameKeyOf(name)))
    throw new Refusal(`--name "${name}" is a member's name. Give the assistant a name of its own.`);
}
