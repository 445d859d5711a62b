import type { Member } from '../ledger/members/members.js';
import { button, buttons, facts, note, text } from './blocks.js';
import type { Block, Card } from '../ports/card.js';

export type Identities = Partial<Record<'email' | 'slack' | 'teams', string>>;

const HOW_TO_CHECK = 'To learn your id in a chat that I do not know you in, send me any command there.';

/** Its button is the member's own `member add`, so it grants nothing to anybody else. */
export function identityConsentCard(member: Member, asker: Member, identities: Identities): Card {
  const { email, slack, teams } = identities;
  return {
    title: 'Is this you?',
    blocks: [
      text(`${asker.name} asks to add this to your name. Whoever holds it could see your private bills.`),
      facts({ Mail: email, 'Slack id': slack, 'Teams id': teams }),
      ...buttons(button('Yes, it is mine', 'member add', { name: member.name, ...identities })),
      note(`If it is not yours, do nothing.${slack || teams ? ` ${HOW_TO_CHECK}` : ''}`),
    ],
  };
}

/** Goes to both, so that neither can be joined to the other unknowingly. */
export function twoIdentitiesCard(name: string, slackId: string, teamsId: string): Card {
  return {
    title: `Two accounts now act as ${name}`,
    blocks: [
      text('Both see your private bills and decide for you.'),
      facts({ 'Slack id': slackId, 'Teams id': teamsId }),
      note('If one is not yours, type "member unlink slack" or "member unlink teams" from the other.'),
    ],
  };
}

/** It reads the same whether or not they have anything private. */
export function departureCard(member: Member, heir: Member, isSelf: boolean, theirBills: Block[]): Card {
  const their = isSelf ? 'Your' : 'Their';
  const input = { member: member.id, to: heir.id, confirmed: true };
  return {
    title: isSelf ? 'Leave Renewals?' : `Remove ${member.name}?`,
    blocks: [
      text(`${their} shared bills, bank accounts and open decisions pass to ${heir.name}.`),
      text(`${their} rules, tokens, mailbox access and any private bills are deleted. This cannot be undone.`),
      text('Settle up first: "owes" leaves out whoever has left.'),
      ...theirBills,
      ...buttons(button(isSelf ? 'Leave' : `Remove ${member.name}`, 'member remove', input, { style: 'danger' })),
    ],
  };
}
