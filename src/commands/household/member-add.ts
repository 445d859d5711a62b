import { z } from 'zod';
import { plainCard } from '../../cards/blocks.js';
import { identityConsentCard, twoIdentitiesCard, type Identities } from '../../cards/member-cards.js';
import { writeAndReview } from '../../review/review.js';
import { recordEvent } from '../../ledger/history/events.js';
import type { Writing } from '../../ledger/ledger.js';
import { listMembers, nameKeyOf, type Member } from '../../ledger/members/members.js';
import { markBillsOfStale } from '../../ledger/evidence/stale-vendors.js';
import { offerOpenCards, tell } from '../../outbox/messages.js';
import { hashOf, newId } from '../../platform/ids.js';
import { isMailAddress } from '../../values/addresses.js';
import { Refusal } from '../../values/refusal.js';
import { defineCommand, type Reply } from '../command.js';
import { flag, line } from '../fields.js';
import { askWhoTheyAre, nameFirstMember } from './first-member.js';
import { memberJson } from './members.js';

const MOST_MEMBERS = 100;

const nameField = line().max(80, 'is longer than 80 characters');

const input = z.object({
  name: nameField,
  email: line('their mail address').refine(isMailAddress, 'is not a mail address').optional(),
  slack: line('their Slack member id').regex(/^\w+$/, 'must be a Slack member id, such as U012AB3CD').optional(),
  teams: line('their Teams user id, or their Entra object id').optional(),
  admin: flag('they may manage members and settings'),
  iAm: nameField.describe('your own name, while you are still "Me"').optional(),
});

/** Those that the member does not have yet. */
function newTo(member: Member, { email, slack, teams }: Identities): Identities {
  return {
    ...(email && email !== member.email ? { email } : {}),
    ...(slack && slack !== member.slackId ? { slack } : {}),
    ...(teams && teams !== member.teamsId ? { teams } : {}),
  };
}

function refuseClashes(members: readonly Member[], existing: Member | undefined, { slack, teams }: Identities): void {
  // Teams takes an Entra id in either case.
  const holder = members.find(
    (each) =>
      each !== existing &&
      ((slack && each.slackId === slack) || (teams && each.teamsId?.toLowerCase() === teams.toLowerCase())),
  );
  if (holder) throw new Refusal(`That identity is ${holder.name}'s.`);
  if (existing && ((slack && existing.slackId) || (teams && existing.teamsId))) {
    throw new Refusal(
      `There is already a member called ${existing.name}, with another identity. Give this one a different name. If it is the same person, they first run "member unlink".`,
    );
  }
  if (!existing && members.length >= MOST_MEMBERS) throw new Refusal(`There can be ${MOST_MEMBERS} members at most.`);
}

/** An identity opens a member's private bills. They are asked whether or not they have any, or asking would tell. */
async function askMember(writing: Writing, member: Member, asker: Member, identities: Identities): Promise<Reply> {
  const { name } = member;
  if (!member.slackId && !member.teamsId) {
    throw new Refusal(
      `Only ${name} can confirm a new identity, and I have no way to ask them. Run "renewals member add" in a terminal instead.`,
    );
  }
  const key = `identity:${member.id}:${writing.today}:${hashOf(JSON.stringify(identities))}`;
  await tell(writing, { key, to: member.id, card: identityConsentCard(member, asker, identities) });
  return {
    card: plainCard(
      `Asked ${name} to confirm`,
      `A further identity opens all that ${name} can see, so I asked them in a direct message. If this is another person, give them a different name.`,
    ),
    data: { ...memberJson(member), awaitsConfirmation: true },
  };
}

async function save(
  writing: Writing,
  actor: Member,
  existing: Member | undefined,
  { name, email, slack, teams, admin }: z.output<typeof input>,
): Promise<Reply> {
  const { db } = writing;
  const identities = { email, slackId: slack, teamsId: teams };
  const data = { ...identities, name, nameKey: nameKeyOf(name), isPlaceholder: false, isAdmin: admin || undefined };
  const member = existing
    ? await db.member.update({ where: { id: existing.id }, data })
    : await db.member.create({ data: { ...data, id: newId(), position: (await db.member.count()) + 1 } });
  const summary = existing && !existing.isPlaceholder ? `Updated ${name}.` : `Added ${name}.`;
  await recordEvent(writing, { type: 'member.changed', memberId: actor.id, summary });
  await markBillsOfStale(writing, member.id);
  await offerOpenCards(writing, member.id);
  return {
    card: plainCard(summary, `${name} is ${member.isAdmin ? 'an admin' : 'a member'}.`),
    data: memberJson(member),
  };
}

export const addMember = defineCommand({
  name: 'member add',
  summary: 'Add a member, or give one a further identity',
  arguments: ['name...'],
  input,
  who: 'member',
  sameForAll: true,
  run: ({ services, member: actor, surface }, typed) =>
    writeAndReview(services, async (writing) => {
      const me = (await listMembers(writing)).find(({ isPlaceholder }) => isPlaceholder);
      if (me && typed.iAm === undefined && nameKeyOf(typed.name) !== me.nameKey) {
        const press = { command: 'member add', input: typed };
        const question = await askWhoTheyAre(writing, { me, name: typed.name, surface, press });
        if (question) return question;
      }
      if (me && typed.iAm && nameKeyOf(typed.iAm) !== nameKeyOf(typed.name)) await nameFirstMember(writing, typed.iAm);
      if (!me && typed.iAm && nameKeyOf(typed.iAm) !== actor.nameKey)
        throw new Refusal(`You have a name already: ${actor.name}. Leave out --i-am.`);

      const members = await listMembers(writing);
      const existing = members.find((each) => each.isPlaceholder || each.nameKey === nameKeyOf(typed.name));
      const isSelf = existing?.id === actor.id;
      if (!actor.isAdmin && (!isSelf || typed.admin))
        throw new Refusal('Only an admin may add a member or make an admin.');
      const added = existing ? newTo(existing, typed) : typed;
      refuseClashes(members, existing, added);
      // Whoever holds the terminal can act as anybody, so there is nobody there to guard against.
      if (surface === 'terminal') return save(writing, actor, existing, typed);

      if (!existing && added.slack && added.teams)
        throw new Refusal('Add them with one chat identity. They confirm the second themselves.');
      if (existing && !isSelf && Object.keys(added).length > 0) {
        if (typed.admin) throw new Refusal('Leave out --admin, and run "member promote" apart.');
        return askMember(writing, existing, actor, added);
      }
      const reply = await save(writing, actor, existing, typed);
      const linked = { slackId: added.slack ?? existing?.slackId, teamsId: added.teams ?? existing?.teamsId };
      if (existing && (added.slack || added.teams) && linked.slackId && linked.teamsId) {
        const card = twoIdentitiesCard(typed.name, linked.slackId, linked.teamsId);
        await tell(writing, { key: `identities:${existing.id}:${writing.id}`, to: existing.id, card, urgent: true });
      }
      return reply;
    }),
});
