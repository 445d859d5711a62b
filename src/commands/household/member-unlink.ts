import { z } from 'zod';
import { plainCard } from '../../cards/blocks.js';
import { writeAndReview } from '../../review/review.js';
import { recordEvent } from '../../ledger/history/events.js';
import { markBillsOfStale } from '../../ledger/evidence/stale-vendors.js';
import { Refusal } from '../../values/refusal.js';
import { defineCommand } from '../command.js';
import { memberJson } from './members.js';

const CHAT_NAMES = { slack: 'Slack', teams: 'Teams' };

export const unlink = defineCommand({
  name: 'member unlink',
  summary: 'Take your Slack or Teams identity off your name',
  arguments: ['chat'],
  input: z.object({ chat: z.enum(['slack', 'teams']).describe('slack or teams') }),
  who: 'member',
  run: ({ services, member, surface }, { chat }) =>
    writeAndReview(services, async (writing) => {
      const { db, now } = writing;
      const column = chat === 'slack' ? 'slackId' : 'teamsId';
      if (!member[column]) throw new Refusal(`You have no ${CHAT_NAMES[chat]} identity.`);
      if (chat === surface)
        throw new Refusal('That is the identity you are typing from. Unlink it from the other chat, or in a terminal.');
      const memberId = member.id;
      const updated = await db.member.update({ where: { id: memberId }, data: { [column]: null } });
      // Whoever held it must not go on seeing the member's cards change, nor keep a token that they made.
      await db.messageCopy.deleteMany({ where: { surface: chat, message: { memberId } } });
      await db.token.updateMany({ where: { memberId, revokedAt: null }, data: { revokedAt: now } });
      const summary = `Unlinked ${member.name}'s ${CHAT_NAMES[chat]} identity.`;
      await recordEvent(writing, { type: 'member.changed', memberId, summary });
      await markBillsOfStale(writing, memberId);
      return {
        card: plainCard(summary, 'Your sign-ins to the page, calendar links and assistant tokens are revoked with it.'),
        data: memberJson(updated),
      };
    }),
});
