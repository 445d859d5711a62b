import type { VNode } from 'preact';
import { ANSWER_KEY } from '../../../outbox/messages.js';
import type { Card } from '../../../ports/card.js';
import { withdrawnCard } from '../../../cards/notices.js';
import { parseStored } from '../../../ledger/stored.js';
import { hiddenBillIds } from '../../../ledger/history/visible-events.js';
import { addDays, formatDate, type CalendarDate } from '../../../values/dates.js';
import { dateInZone } from '../../../values/time-zones.js';
import type { Visit } from '../site.js';
import { Blocks, Panel } from './card.js';

const RECENT_MS = 30 * 86_400_000;
const MOST_NOTICES = 20;
const UNFOLDED_DAYS = 2;

interface Notice {
  card: Card;
  date: CalendarDate;
}

/** What was said to the channel or to this member, apart from decisions. With no chat it shows nowhere else. */
export async function recentNotices({ ledger, member }: Visit): Promise<Notice[]> {
  const messages = await ledger.db.message.findMany({
    where: {
      decisionId: null,
      card: { not: JSON.stringify(withdrawnCard()) },
      createdAt: { gte: new Date(ledger.now.getTime() - RECENT_MS) },
      OR: [{ memberId: null }, { memberId: member.id }],
      // These only ask a member to open a chat, answer what was asked in one, or have a panel of their own.
      NOT: ['hail:', ANSWER_KEY, 'statement:', 'possible:'].map((startsWith) => ({ key: { startsWith } })),
    },
    orderBy: { createdAt: 'desc' },
    take: MOST_NOTICES,
  });
  const hidden = await hiddenBillIds(ledger, member);
  return messages
    .filter(({ billId }) => billId === null || !hidden.has(billId))
    .map(({ card, createdAt }) => ({
      card: parseStored<Card>(card),
      date: dateInZone(createdAt, ledger.household.timezone),
    }));
}

export function Notices({ notices, today }: { notices: Notice[]; today: CalendarDate }): VNode | null {
  if (notices.length === 0) return null;
  return (
    <Panel title="Recent notices">
      {notices.map(({ card, date }, index) => (
        <details class="notice" open={index === 0 && date > addDays(today, -UNFOLDED_DAYS)}>
          <summary>
            {card.title} <span class="note">{formatDate(date)}</span>
          </summary>
          <Blocks card={card} />
        </details>
      ))}
    </Panel>
  );
}
