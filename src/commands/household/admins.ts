import { z } from 'zod';
import { plainCard } from '../../cards/blocks.js';
import { recordEvent } from '../../ledger/history/events.js';
import { writeLedger, type Ledger } from '../../ledger/ledger.js';
import { findMember, listAdmins, type Member } from '../../ledger/members/members.js';
import { Refusal } from '../../values/refusal.js';
import { defineCommand, type Call, type Reply } from '../command.js';
import { memberField, memberJson } from './members.js';

export async function refuseLastAdmin(ledger: Ledger, { id, name }: Member): Promise<void> {
  if ((await listAdmins(ledger)).every((admin) => admin.id === id))
    throw new Refusal(`${name} is the only admin. Make another one first, with: member promote MEMBER`);
}

function setAdmin({ services, member: actor }: Call, typed: string, isAdmin: boolean): Promise<Reply> {
  return writeLedger(services, async (writing) => {
    const member = await findMember(writing, typed);
    const summary = `${member.name} is ${isAdmin ? 'an admin' : 'not an admin'}.`;
    if (member.isAdmin !== isAdmin) {
      if (!isAdmin) await refuseLastAdmin(writing, member);
      await writing.db.member.update({ where: { id: member.id }, data: { isAdmin } });
      await recordEvent(writing, { type: 'member.changed', memberId: actor.id, summary });
    }
    return {
      card: plainCard(
        summary,
        'Admins manage members, settings and shared bills. They see no private bill but their own.',
      ),
      data: memberJson({ ...member, isAdmin }),
    };
  });
}

export const promote = defineCommand({
  name: 'member promote',
  summary: 'Make a member an admin',
  arguments: ['member...'],
  input: z.object({ member: memberField }),
  who: 'admin',
  run: (call, { member }) => setAdmin(call, member, true),
});

export const demote = defineCommand({
  name: 'member demote',
  summary: 'Make an admin a plain member',
  arguments: ['member...'],
  input: z.object({ member: memberField }),
  who: 'admin',
  run: (call, { member }) => setAdmin(call, member, false),
});
