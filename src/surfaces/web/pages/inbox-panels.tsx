import type { VNode } from 'preact';
import { priceAndChange } from '../../../cards/bills/bill-text.js';
import { announcedPrices } from '../../../commands/bills/announced-prices.js';
import { visibleMailboxes } from '../../../commands/connections/mailboxes.js';
import { billName, listBills } from '../../../ledger/bills/bills.js';
import { visibleTo } from '../../../ledger/members/viewer.js';
import { describeDistance, formatDate } from '../../../values/dates.js';
import { Panel } from '../parts/card.js';
import { HowToConnectGmail, HowToConnectSlack, WhereTheCommandIs } from '../parts/how-to-connect.js';
import { billPath, withQuery } from '../paths.js';
import type { Visit } from '../site.js';

const MOST_COMING = 6;

/** An empty inbox means that all is well only while mail comes in and cards go out. */
export async function connectionTrouble({ ledger, member, site }: Visit): Promise<VNode | null> {
  const sources = await visibleMailboxes(ledger, member);
  const isMailStuck = sources.some(({ mailbox }) => mailbox?.connection.revokedAt ?? mailbox?.connection.failingSince);
  if (!isMailStuck && site.chats.every((connection) => connection.problem() === null)) return null;
  return (
    <p class="problem">
      {isMailStuck ? 'A mailbox is not being read, so something may be missed.' : 'Cards may not be reaching the chat.'}{' '}
      <a href="/connections">See the connections</a>
    </p>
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

export async function whatToConnect({ ledger, services, site }: Visit, unfolded: boolean): Promise<VNode | null> {
  const needsMailbox = (await ledger.db.mailbox.count()) === 0;
  const needsChat = site.chats.length === 0;
  if (!needsMailbox && !needsChat) return null;
  return (
    <Panel title="Let it work by itself">
      {needsMailbox && (
        <details class="notice" open={unfolded}>
          <summary>Connect Gmail</summary>
          <p class="note">It then reads receipts as they come, and can write to vendors for you.</p>
          <HowToConnectGmail isConfigured={services.config.google !== null} />
        </details>
      )}
      {needsChat && (
        <details class="notice" open={unfolded}>
          <summary>Connect Slack or Teams</summary>
          <p class="note">Cards then come to you. Until then they wait here.</p>
          <HowToConnectSlack />
          <a href="/connections#teams">The steps for Teams</a>
        </details>
      )}
      {unfolded && <WhereTheCommandIs />}
    </Panel>
  );
}
