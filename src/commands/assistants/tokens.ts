import { z } from 'zod';
import { button, note, plainCard, text } from '../../cards/blocks.js';
import { pagedTable } from '../../cards/paging.js';
import { assistantName, SCOPES, type Scope } from '../../ledger/members/assistants.js';
import { recordEvent } from '../../ledger/history/events.js';
import { readLedger, writeLedger, type Ledger } from '../../ledger/ledger.js';
import { listMembers, type Member } from '../../ledger/members/members.js';
import { issueToken, listTokens, revokeToken } from '../../ledger/members/tokens.js';
import { formatDate } from '../../values/dates.js';
import { Refusal } from '../../values/refusal.js';
import { dateInZone } from '../../values/time-zones.js';
import { defineCommand, type Command } from '../command.js';
import { line, pageField, pageFor } from '../fields.js';
import { assistantNameField, refuseMemberName } from './assistant-name.js';

const POWERS: Record<Scope, string> = {
  advise: 'It can read your bills and propose. It can decide nothing.',
  approve: 'It can approve proposals in your name, so never give it to the assistant that makes them.',
};

interface ListedToken {
  id: string;
  name: string;
  scope: string;
  member: string;
  createdOn: string;
  lastUsedOn: string | null;
}

/** A member's own, and for an admin everybody's. */
async function tokensFor(ledger: Ledger, viewer: Member): Promise<ListedToken[]> {
  const members = new Map((await listMembers(ledger)).map((member) => [member.id, member]));
  const tokens = await listTokens(ledger, SCOPES, viewer.isAdmin ? undefined : viewer.id);
  const { timezone } = ledger.household;
  return tokens.flatMap(({ id, name, purpose, memberId, createdAt, usedAt }) => {
    const member = members.get(memberId);
    if (!member) return [];
    return {
      id,
      name: assistantName(member, name),
      scope: purpose,
      member: member.name,
      createdOn: dateInZone(createdAt, timezone),
      lastUsedOn: usedAt && dateInZone(usedAt, timezone),
    };
  });
}

const create = defineCommand({
  name: 'token create',
  summary: 'Make a token with which an assistant reaches /mcp',
  input: z.object({ scope: z.enum(SCOPES).describe('advise or approve'), name: assistantNameField }),
  who: 'member',
  terminalOnly: true,
  run: ({ services, member }, { scope, name }) =>
    writeLedger(services, async (writing) => {
      await refuseMemberName(writing, name);
      const { id, token } = await issueToken(writing, { purpose: scope, memberId: member.id, name });
      const shownName = assistantName(member, name);
      await recordEvent(writing, {
        type: 'token.changed',
        memberId: member.id,
        summary: `Made a token to ${scope}, for ${shownName}.`,
        facts: { tokenId: id, scope },
      });
      const blocks = [
        text(token),
        text(`Copy it now: it is not shown again. ${POWERS[scope]}`),
        note(`Send it to /mcp as "Authorization: Bearer TOKEN". To end it: renewals token revoke ${id}`),
      ];
      return { card: { title: `A token for ${shownName}`, blocks }, data: { id, token } };
    }),
});

const list = defineCommand({
  name: 'tokens',
  summary: "The assistants' tokens, and when each was last used",
  input: z.object({ page: pageField }),
  who: 'member',
  async run(call, { page }) {
    const data = await tokensFor(await readLedger(call.services), call.member);
    if (data.length === 0)
      return { card: plainCard('No tokens', 'In a terminal, "renewals token create --scope advise" makes one.'), data };
    const rows = data.map(({ id, name, scope, member, lastUsedOn }) => ({
      cells: [name, scope, member, lastUsedOn ? formatDate(lastUsedOn) : 'never', id],
      button: button('Revoke', 'token revoke', { id }, { style: 'danger' }),
    }));
    const columns = ['Assistant', 'Scope', 'Member', 'Last used', 'Id'];
    return { card: { title: 'Tokens', blocks: pagedTable({ columns, rows }, pageFor(call, page), 'tokens') }, data };
  },
});

const revoke = defineCommand({
  name: 'token revoke',
  summary: 'Stop a token from working',
  arguments: ['id'],
  input: z.object({ id: line("the token's id") }),
  who: 'member',
  run: ({ services, member }, { id }) =>
    writeLedger(services, async (writing) => {
      const token = (await tokensFor(writing, member)).find((each) => each.id === id);
      // What was typed is not repeated, since it may be the secret itself.
      if (!token) throw new Refusal('You have no working token with that id. The command "tokens" lists them.');
      await revokeToken(writing, id);
      await recordEvent(writing, {
        type: 'token.changed',
        memberId: member.id,
        summary: `Revoked the token of ${token.name}.`,
        facts: { tokenId: id, scope: token.scope },
      });
      return { card: plainCard('Revoked', `The token of ${token.name} no longer works.`), data: { id, revoked: true } };
    }),
});

export const tokenCommands: Command[] = [create, list, { ...list, name: 'token list', unlisted: true }, revoke];
