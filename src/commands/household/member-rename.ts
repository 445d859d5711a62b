import { z } from 'zod';
import { plainCard } from '../../cards/blocks.js';
import { redrawBaselines } from '../../intake/baseline.js';
import { markBillsOfStale } from '../../ledger/evidence/stale-vendors.js';
import { recordEvent } from '../../ledger/history/events.js';
import { findMember, listMembers, nameKeyOf } from '../../ledger/members/members.js';
import { tell } from '../../outbox/messages.js';
import { publishDecision } from '../../review/card/publish.js';
import { writeAndReview } from '../../review/review.js';
import { Refusal } from '../../values/refusal.js';
import { defineCommand } from '../command.js';
import { line } from '../fields.js';
import { memberField, memberJson } from './members.js';

export const rename = defineCommand({
  name: 'member rename',
  summary: "Change your name, or as an admin another member's",
  arguments: ['member', 'name...'],
  input: z.object({ member: memberField, name: line('the new name').max(80, 'is longer than 80 characters') }),
  who: 'member',
  sameForAll: true,
  run: ({ services, member: by }, { member: typed, name }) =>
    writeAndReview(services, async (writing) => {
      const { db } = writing;
      const member = /^(?:me|myself)$/i.test(typed) ? by : await findMember(writing, typed);
      const { id } = member;
      if (id !== by.id && !by.isAdmin) throw new Refusal('Only an admin may rename another member.');
      const nameKey = nameKeyOf(name);
      const holder = (await listMembers(writing)).find(
        (other) => other.id !== id && [other.nameKey, other.formerNameKey].includes(nameKey),
      );
      // A script or an assistant that acts under that name would come to see this member's private bills.
      if (holder) throw new Refusal(`That name stands for ${holder.name}. Choose one that tells the two apart.`);
      const formerNameKey = member.isPlaceholder || member.nameKey === nameKey ? member.formerNameKey : member.nameKey;
      const renamed = await db.member.update({
        where: { id },
        data: { name, nameKey, formerNameKey, isPlaceholder: false },
      });
      const summary = `${member.name} is now called ${name}.`;
      await recordEvent(writing, { type: 'member.changed', memberId: by.id, summary });
      await markBillsOfStale(writing, id);
      for (const decision of await db.decision.findMany({
        where: { liveBillId: { not: null }, bill: { ownerId: id } },
      }))
        await publishDecision(writing, decision.id);
      await redrawBaselines(writing);
      const signs = 'It signs the mail to vendors from now on. Nothing else has changed.';
      if (id !== by.id)
        await tell(writing, {
          key: `renamed:${id}:${writing.id}`,
          to: id,
          card: plainCard(`${by.name} changed your name to ${name}`, signs),
        });
      return { card: plainCard(summary, signs), data: memberJson(renamed) };
    }),
});
