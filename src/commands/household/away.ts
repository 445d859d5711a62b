import { z } from 'zod';
import { button, buttons, countOf, note, plainCard, text } from '../../cards/blocks.js';
import { isAway } from '../../review/card/deciders.js';
import { loadDecisions } from '../../review/card/decision.js';
import { publishDecision } from '../../review/card/publish.js';
import { writeAndReview } from '../../review/review.js';
import { recordEvent } from '../../ledger/history/events.js';
import type { Writing } from '../../ledger/ledger.js';
import { findMember, type Member } from '../../ledger/members/members.js';
import { markBillsOfStale } from '../../ledger/evidence/stale-vendors.js';
import { tell } from '../../outbox/messages.js';
import { daysBetween, formatDate } from '../../values/dates.js';
import { Refusal } from '../../values/refusal.js';
import { parseTypedDate } from '../../values/typed/date.js';
import { defineCommand } from '../command.js';
import { line } from '../fields.js';

const LONGEST_ABSENCE_DAYS = 366;

async function relieveDeputy(writing: Writing, member: Member): Promise<void> {
  if (!member.deputyId || !isAway(member, writing.today)) return;
  const card = plainCard(`You no longer stand in for ${member.name}`, 'There is nothing to do.');
  await tell(writing, { key: `relieved:${member.id}:${writing.id}`, to: member.deputyId, card });
}

/** A change to a card in the channel notifies nobody, so each open one also goes to the deputy directly. */
async function briefDeputy(writing: Writing, member: Member, deputy: Member, until: string): Promise<number> {
  const card = plainCard(
    `You stand in for ${member.name} until ${formatDate(until)}`,
    'Questions about their shared bills come to you, and your answer decides.',
  );
  await tell(writing, { key: `deputy:${member.id}:${deputy.id}:${until}:${writing.today}`, to: deputy.id, card });
  const open = await loadDecisions(writing, 'channel', { state: 'open', bill: { ownerId: member.id } });
  for (const { id } of open) await publishDecision(writing, id, [{ to: deputy.id, occasion: 'card' }]);
  return open.length;
}

export const away = defineCommand({
  name: 'away',
  summary: 'Name a deputy who decides about your shared bills while you are away',
  arguments: ['until...'],
  input: z.object({ until: line('your last day away, such as 3 March'), deputy: line('who stands in') }),
  who: 'member',
  run: ({ services, member }, typed) =>
    writeAndReview(services, async (writing) => {
      const { db, today } = writing;
      const until = parseTypedDate(typed.until.replace(/^(?:until|till) /i, ''), today);
      if (until < today || daysBetween(today, until) > LONGEST_ABSENCE_DAYS)
        throw new Refusal(`Your last day away must lie within a year from today, and ${formatDate(until)} does not.`);
      const deputy = await findMember(writing, typed.deputy);
      if (deputy.id === member.id) throw new Refusal('Your deputy must be somebody else.');
      if (isAway(deputy, today)) throw new Refusal(`${deputy.name} is away too. Name somebody who is here.`);

      if (member.deputyId !== deputy.id) await relieveDeputy(writing, member);
      await db.member.update({ where: { id: member.id }, data: { deputyId: deputy.id, awayUntil: until } });
      const summary = `${member.name} is away until ${formatDate(until)}, and ${deputy.name} stands in.`;
      await recordEvent(writing, { type: 'member.changed', memberId: member.id, summary });
      const decisions = await briefDeputy(writing, member, deputy, until);
      const relying = await db.member.findMany({ where: { deputyId: member.id, awayUntil: { gte: today } } });
      const blocks = [
        text(`${deputy.name} decides about your shared bills, and gets ${countOf(decisions, 'open card')} now.`),
        ...relying.map(({ name }) => text(`You still stand in for ${name}. That does not pass to your deputy.`)),
        note('You can still answer yourself. A private bill never goes to a deputy.'),
        ...buttons(button('I am back', 'back')),
      ];
      return {
        card: { title: `Away until ${formatDate(until)}`, blocks },
        data: { until, deputy: deputy.name, decisions },
      };
    }),
});

export const back = defineCommand({
  name: 'back',
  summary: 'End your absence early',
  input: z.object({}),
  who: 'member',
  run: ({ services, member }) =>
    writeAndReview(services, async (writing) => {
      const wasAway = isAway(member, writing.today);
      if (wasAway) {
        await relieveDeputy(writing, member);
        await writing.db.member.update({ where: { id: member.id }, data: { deputyId: null, awayUntil: null } });
        await recordEvent(writing, { type: 'member.changed', memberId: member.id, summary: `${member.name} is back.` });
        await markBillsOfStale(writing, member.id);
      }
      const title = wasAway ? 'Welcome back' : 'You were not away';
      return { card: plainCard(title, 'Questions about your bills come to you.'), data: { wasAway } };
    }),
});
