import { z } from 'zod';
import { countOf, note } from '../../cards/blocks.js';
import { pagedTable } from '../../cards/paging.js';
import { listBills } from '../../ledger/bills/bills.js';
import { readLedger } from '../../ledger/ledger.js';
import { listMembers, memberNames, type Member } from '../../ledger/members/members.js';
import { formatDate } from '../../values/dates.js';
import { defineCommand } from '../command.js';
import { line, pageField, pageFor } from '../fields.js';

export const memberField = line("a member's name, or its start");

export interface MemberJson {
  id: string;
  name: string;
  email: string | null;
  slack: string | null;
  teams: string | null;
  admin: boolean;
}

export function memberJson({ id, name, email, slackId, teamsId, isAdmin }: Member): MemberJson {
  return { id, name, email, slack: slackId, teams: teamsId, admin: isAdmin };
}

export const members = defineCommand({
  name: 'members',
  summary: 'Who the members are',
  input: z.object({ page: pageField }),
  who: 'member',
  sameForAll: true,
  async run(call, { page }) {
    const ledger = await readLedger(call.services);
    const bills = await listBills(ledger, call.member);
    const nameOf = await memberNames(ledger);
    const data = (await listMembers(ledger)).map((member) => {
      const { id, awayUntil, deputyId } = member;
      const isAway = awayUntil && deputyId && awayUntil >= ledger.today;
      return {
        ...memberJson(member),
        bills: bills.filter(({ ownerId }) => ownerId === id).length,
        away: isAway ? { until: awayUntil, deputy: nameOf(deputyId) } : null,
      };
    });
    const rows = data.map(({ name, admin, slack, teams, email, bills: owned }) => ({
      cells: [
        name,
        admin ? 'admin' : 'member',
        [slack && 'Slack', teams && 'Teams', email].filter(Boolean).join(', ') || 'the page only',
        String(owned),
      ],
    }));
    const absences = data.flatMap(({ name, away }) =>
      away ? note(`${name} is away until ${formatDate(away.until)}, and ${away.deputy} stands in.`) : [],
    );
    return {
      card: {
        title: countOf(data.length, 'member'),
        blocks: [
          ...pagedTable({ columns: ['Name', 'Role', 'Reached by', 'Bills'], rows }, pageFor(call, page), 'members'),
          ...absences,
        ],
      },
      data,
    };
  },
});
