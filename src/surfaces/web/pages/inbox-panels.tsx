import type { VNode } from 'preact';
import { priceAndChange } from '../../../cards/bills/bill-text.js';
import { announcedPrices } from '../../../commands/bills/announced-prices.js';
import { standings } from '../../../commands/connections/connections.js';
import { billName, listBills } from '../../../ledger/bills/bills.js';
import type { ConnectionKind } from '../../../ledger/connections.js';
import { visibleTo } from '../../../ledger/members/viewer.js';
import { describeDistance, formatDate } from '../../../values/dates.js';
import { AddMailbox } from '../connections/add-account.js';
import { Blocks, Panel } from '../parts/card.js';
import { billPath, readingPath, withQuery } from '../paths.js';
import type { Visit } from '../site.js';
import { ask } from './query.js';

const MOST_COMING = 6;

const LOSSES: Record<ConnectionKind, string> = {
  mailbox: 'A mailbox is not being read, so something may be missed.',
  bank: 'A bank feed has stopped, so a charge may be missed.',
  calendar: 'Deadlines are not reaching a calendar.',
};

/** An empty inbox means that all is well only while mail and charges come in, and cards go out. */
export async function connectionTrouble({ services, ledger, member, site }: Visit): Promise<VNode | null> {
  const stuck = (await standings(services, ledger, member)).find(({ status }) => status !== 'ok');
  if (!stuck && site.chats.every((connection) => connection.problem() === null)) return null;
  return (
    <p class="problem">
      {stuck ? LOSSES[stuck.kind] : 'Cards may not be reaching the chat.'}{' '}
      <a href="/connections">See the connections</a>
    </p>
  );
}

/** The member's own mailboxes: the way to connect the first, or how far one that is new has been read. */
export async function mailboxStart(visit: Visit, isNew: boolean): Promise<VNode | null> {
  const own = await visit.ledger.db.mailbox.findMany({
    where: { source: { ownerId: visit.member.id } },
    include: { source: true },
  });
  const unread = own.find(({ backfilledAt }) => !backfilledAt);
  if (unread) {
    return (
      <p class="report ok">
        {unread.source.name} is being read. <a href={readingPath(unread.connectionId)}>See how far it has come</a>
      </p>
    );
  }
  if (own.length > 0 || !isNew) return null;
  return (
    <Panel title="Connect your mailbox">
      <p>
        I find the bills in its last 13 months, and then read new mail as it comes. I never mark, move or delete any.
      </p>
      <AddMailbox visit={visit} />
    </Panel>
  );
}

export async function mailedStatements(visit: Visit): Promise<VNode | null> {
  const { card, data } = await ask(visit, 'statements');
  if (!Array.isArray(data) || data.length === 0) return null;
  return (
    <Panel title={card.title}>
      <Blocks card={card} />
    </Panel>
  );
}

export async function putOff({ ledger, member }: Visit): Promise<VNode | null> {
  const snoozed = await ledger.db.decision.findMany({
    where: { state: 'snoozed', bill: visibleTo(member) },
    select: { billId: true, snoozedUntil: true, bill: { select: { vendor: true } } },
    orderBy: { snoozedUntil: 'asc' },
  });
  if (snoozed.length === 0) return null;
  return (
    <Panel title="Put off">
      <ul class="list">
        {snoozed.map(({ billId, snoozedUntil, bill }) => (
          <li>
            <a href={withQuery('/', { bill: billId })}>{bill.vendor}</a>
            {snoozedUntil && <span class="note">back on {formatDate(snoozedUntil)}</span>}
          </li>
        ))}
      </ul>
    </Panel>
  );
}

export async function comingUp({ ledger, member }: Visit): Promise<VNode | null> {
  const { db, today } = ledger;
  const soonest = await db.bill.findMany({
    where: { ...visibleTo(member), state: 'live', nextDate: { gte: today } },
    select: { id: true },
    orderBy: { nextDate: 'asc' },
    take: MOST_COMING,
  });
  const bills = await listBills(ledger, member, { where: { id: { in: soonest.map(({ id }) => id) } } });
  if (bills.length === 0) return null;
  const announced = await announcedPrices(ledger, member);
  return (
    <Panel title="Coming up" aside={<a href="/bills">All bills</a>}>
      <ul class="list">
        {bills.map((bill) => (
          <li>
            <div>
              <a href={billPath(bill.id)}>{billName(bill)}</a>
              <p class="note">{priceAndChange(bill, announced.get(bill.id)?.[0])}</p>
            </div>
            <span class="note">{describeDistance(today, bill.nextDate ?? today)}</span>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

export async function whatToConnect({ ledger, member, site }: Visit, isNew: boolean): Promise<VNode | null> {
  const needsMailbox = !isNew && (await ledger.db.mailbox.count()) === 0;
  const needsChat = member.isAdmin && site.chats.length === 0;
  if (!needsMailbox && !needsChat) return null;
  return (
    <Panel title="Let it work by itself">
      {needsMailbox && (
        <p>
          <a href="/connections#mailboxes">Connect your mailbox</a>, and it reads receipts as they come and can write to
          vendors for you.
        </p>
      )}
      {needsChat && (
        <p>
          <a href="/connections#slack">Set up Slack or Teams</a>, and cards come to you. Until then they wait here.
        </p>
      )}
    </Panel>
  );
}
