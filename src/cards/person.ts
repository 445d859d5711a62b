import type { Member } from '../ledger/members/members.js';
import type { Person } from '../ports/card.js';

export function personOf({ id, name, slackId, teamsId }: Member): Person {
  return { id, name, slackId, teamsId };
}
