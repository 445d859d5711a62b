import { z } from 'zod';
import { note, text } from '../../cards/blocks.js';
import type { Block } from '../../ports/card.js';
import { writeLedger } from '../../ledger/ledger.js';
import type { Member } from '../../ledger/members/members.js';
import type { Services } from '../../ledger/services.js';
import { issueToken, listTokens, revokeToken } from '../../ledger/members/tokens.js';
import { defineCommand } from '../command.js';
import { LOGIN_PATH, pageAddress, reachNote } from './addresses.js';

export const LINK_MINUTES = 15;

/** It replaces the member's earlier link. */
export function issueLoginLink(services: Services, member: Member): Promise<{ url: string; expiresAt: string }> {
  return writeLedger(services, async (writing) => {
    for (const { id } of await listTokens(writing, ['login'], member.id)) await revokeToken(writing, id);
    const until = new Date(writing.now.getTime() + LINK_MINUTES * 60_000);
    const { token } = await issueToken(writing, { purpose: 'login', memberId: member.id, expiresAt: until });
    return { url: `${pageAddress(services.config)}${LOGIN_PATH}?token=${token}`, expiresAt: until.toISOString() };
  });
}

export const login = defineCommand({
  name: 'login',
  summary: 'Get a link that signs you in to the page, once',
  input: z.object({}),
  who: 'member',
  async run({ services, member, surface }) {
    const data = await issueLoginLink(services, member);
    // On the page it is wanted for another device.
    const toCopy: Block[] = surface === 'web' ? [{ type: 'quote', text: data.url }] : [];
    const blocks = [
      text({ link: data.url, label: `Sign in as ${member.name}` }),
      ...toCopy,
      note(`The link works once, for ${LINK_MINUTES} minutes. Do not pass it on: whoever opens it acts as you.`),
      ...reachNote(services.config),
    ];
    return { card: { title: 'Your link to the page', blocks }, data };
  },
});
