import type { Scope } from '../../../ledger/members/assistants.js';
import { getRenewalDetail } from './get-renewal-detail.js';
import { listProposals } from './list-proposals.js';
import { listUpcomingRenewals } from './list-upcoming-renewals.js';
import { proposeDecision } from './propose-decision.js';
import { recordDecision } from './record-decision.js';
import type { Tool } from './tool.js';

const TOOLS: Tool[] = [listUpcomingRenewals, getRenewalDetail, proposeDecision, listProposals, recordDecision];

/** Both scopes read, since whoever approves must see what they approve. */
export function toolsFor(scope: Scope): Tool[] {
  return TOOLS.filter(({ scopes }) => scopes.includes(scope));
}
