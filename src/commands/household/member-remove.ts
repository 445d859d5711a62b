import { z } from 'zod';
import { leaverBlocks } from '../../cards/bills/leaver-bills.js';
import { leaverList } from '../../household/departure/leaver-list.js';
import { leaverJson } from './member-bills.js';
import { facts, note, text } from '../../cards/blocks.js';
import { departureCard } from '../../cards/member-cards.js';
import type { Departure } from '../../household/departure/pass-on.js';
import { readLedger, type Ledger } from '../../ledger/ledger.js';
import { findMember, listAdmins, listMembers, nameKeyOf, type Member } from '../../ledger/members/members.js';
import { Refusal } from '../../values/refusal.js';
import { defineCommand } from '../command.js';
import { flag, line } from '../fields.js';
import { refuseLastAdmin } from './admins.js';
import { memberField } from './members.js';

async function planDeparture(ledger: Ledger, by: Member, typed: string, to: string | undefined): Promise<Departure> {
  const member = await findMember(ledger, typed);
  if (member.id !== by.id && !by.isAdmin) throw new Refusal('Only an admin may remove another member.');
  if ((await listMembers(ledger)).length === 1) throw new Refusal(`${member.name} is the only member, and must stay.`);
  await refuseLastAdmin(ledger, member);
  const admin = member.id === by.id ? (await listAdmins(ledger)).find(({ id }) => id !== member.id) : by;
  const heir = to ? await findMember(ledger, to) : admin;
  if (!heir || heir.id === member.id) throw new Refusal('--to must name a member who stays.');
  return { member, heir, by };
}

export const remove = defineCommand({
  name: 'member remove',
  summary: 'Remove a member, or leave: shared bills pass on, and private data is deleted',
  arguments: ['member...'],
  input: z.object({
    member: memberField,
    to: line('who gets their shared bills; an admin unless given').optional(),
    confirmed: flag(),
  }),
  who: 'member',
  sameForAll: true,
  async run({ services, member: by, surface }, { member: typed, to, confirmed }) {
    const plan = (ledger: Ledger): Promise<Departure> => planDeparture(ledger, by, typed, to);
    const { member, heir } = await plan(await readLedger(services));
    const named = { id: member.id, name: member.name, to: heir.name };
    if (surface !== 'terminal' && !confirmed) {
      const theirs = leaverBlocks(await leaverList(await readLedger(services), member), 1);
      return { card: departureCard(member, heir, member.id === by.id, theirs), data: { ...named, removed: false } };
    }
    // A terminal asks nothing back, so a few letters that happen to fit must not delete somebody.
    if (surface === 'terminal' && typed !== member.id && nameKeyOf(typed) !== member.nameKey)
      throw new Refusal(`This cannot be undone, so type the whole name: ${member.name}`);

    const { removeMember } = await import('../../household/departure/remove-member.js');
    const { passed } = await removeMember(services, plan);
    const list = await leaverList(await readLedger(services), member);
    const accessPages = services.providers.flatMap(({ accessPage }) => accessPage ?? []).join(' and ');
    const blocks = [
      text(`What was shared is now ${heir.name}'s.`),
      facts({
        Bills: String(passed.bills),
        'Open decisions': String(passed.decisions),
        'Bank accounts': String(passed.accounts),
        'Splits mended': String(passed.splits),
      }),
      ...leaverBlocks(list, surface === 'terminal' ? null : 1),
      note(
        `Any rules, tokens, mailbox access and private data of theirs are deleted. They can check at ${accessPages} that no access is left.`,
      ),
    ];
    return {
      card: { title: `${member.name} has left`, blocks },
      data: { ...named, removed: true, ...passed, billList: leaverJson(list) },
    };
  },
});
