import { countOf } from '../../cards/blocks.js';
import { readLedger } from '../../ledger/ledger.js';
import type { Services } from '../../ledger/services.js';
import { visibleTo } from '../../ledger/members/viewer.js';

/** Only `serve` and `tick` post or send, so any other command says what it has left for them. */
export async function describeWaitingWork(
  services: Services,
  member: { id: string },
  since: Date,
): Promise<string | null> {
  const { db } = await readLedger(services);
  const { slack, teams } = services.config;
  const mails = await db.action.count({
    where: { state: 'planned', notBefore: null, plannedAt: { gte: since }, bill: visibleTo(member) },
  });
  const messages =
    slack || teams
      ? await db.message.count({
          where: {
            waiting: true,
            retired: false,
            createdAt: { gte: since },
            OR: [{ memberId: null }, { memberId: member.id }],
          },
        })
      : 0;
  const waiting = [
    messages > 0 && `${countOf(messages, 'message')} to post`,
    mails > 0 && `${countOf(mails, 'mail')} to send`,
  ].filter(Boolean);
  return waiting.length > 0 ? `Waiting for "renewals serve" or "renewals tick": ${waiting.join(' and ')}.` : null;
}
