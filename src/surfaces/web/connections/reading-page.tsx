import type { VNode } from 'preact';
import { billTable } from '../../../cards/bills/bill-list-cards.js';
import { countOf } from '../../../cards/blocks.js';
import { announcedPrices } from '../../../commands/bills/announced-prices.js';
import { standings } from '../../../commands/connections/connections.js';
import { baselineOf } from '../../../intake/baseline.js';
import { scanProgress } from '../../../intake/mailboxes/scan-state.js';
import { listBills } from '../../../ledger/bills/bills.js';
import { memberNames } from '../../../ledger/members/members.js';
import { groupThousands } from '../../../values/money.js';
import { Refusal } from '../../../values/refusal.js';
import { Blocks, Panel } from '../parts/card.js';
import type { View } from '../parts/view.js';
import type { Visit } from '../site.js';
import { Troubles } from './account.js';

const section = '/connections';
const REFRESH_SECONDS = 2;
const MOST_BILLS = 50;

async function billsSoFar({ ledger, member }: Visit, sourceId: string): Promise<VNode> {
  const bills = (await listBills(ledger, member)).filter(({ mailSourceId }) => mailSourceId === sourceId);
  if (bills.length === 0) return <p class="note">Bills appear here as they are found, the likeliest first.</p>;
  const table = billTable(
    bills.slice(0, MOST_BILLS),
    await memberNames(ledger),
    await announcedPrices(ledger, member),
    false,
    ledger.today,
  );
  return (
    <Panel title={`${countOf(bills.length, 'bill')} so far`}>
      <Blocks card={{ blocks: [table] }} />
    </Panel>
  );
}

/** How far a mailbox's older mail has been read, and then its summary. */
export async function readingPage(visit: Visit, id: string): Promise<View> {
  const { services, ledger, member } = visit;
  const standing = (await standings(services, ledger, member)).find(({ row }) => row.id === id);
  const mailbox = standing && (await ledger.db.mailbox.findUnique({ where: { connectionId: id } }));
  if (!standing || !mailbox) throw new Refusal('No such mailbox is connected.');
  const { name } = standing.row;
  const progress = await scanProgress(ledger, mailbox);
  if (!progress) {
    const summary = await baselineOf(ledger, mailbox.sourceId);
    const body = summary && (
      <div class="narrow">
        <Panel title={summary.title}>
          <Blocks card={summary} />
        </Panel>
      </div>
    );
    const actions = (
      <a class="button primary" href="/">
        Go to the inbox
      </a>
    );
    return { title: `${name} is read`, section, lead: 'From now on, new mail is read as it comes.', actions, body };
  }
  const { read, total, isListing } = progress;
  const body = (
    <div class="stack narrow">
      <div class="card">
        <progress aria-label="Mail read so far" max={total || undefined} value={isListing ? undefined : read} />
        <p class="note">
          {isListing
            ? `${countOf(read, 'mail')} read, and the rest is being counted.`
            : `${groupThousands(String(read))} of ${countOf(total, 'mail')} read.`}
        </p>
        {standing.troubles.some(({ reconnects, isGrave }) => reconnects || isGrave) && (
          <>
            <Troubles visit={visit} standing={standing} />
            <a href={section}>See the connections</a>
          </>
        )}
      </div>
      {await billsSoFar(visit, mailbox.sourceId)}
    </div>
  );
  const refresh = standing.status === 'revoked' ? undefined : REFRESH_SECONDS;
  return { title: `Reading ${name}`, section, lead: 'It goes on if you leave this page.', body, refresh };
}
