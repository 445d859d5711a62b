import type { VNode } from 'preact';
import { button } from '../../../cards/blocks.js';
import { standings } from '../../../commands/connections/connections.js';
import { visibleMailboxes } from '../../../commands/connections/mailboxes.js';
import type { ConnectionKind } from '../../../ledger/connections.js';
import { storedParts } from '../../../platform/setup/stored-settings.js';
import { ask } from '../pages/query.js';
import { Blocks, Panel } from '../parts/card.js';
import { PressButton } from '../parts/press.js';
import type { View } from '../parts/view.js';
import type { Visit } from '../site.js';
import { AccountView, FormerMailbox } from './account.js';
import { AddAccount, AddMailbox } from './add-account.js';
import { householdPart } from './household-part.js';
import { StateTag } from './state-tag.js';

async function accountPanels(visit: Visit): Promise<VNode> {
  const { services, ledger, member } = visit;
  const all = await standings(services, ledger, member);
  const sources = await visibleMailboxes(ledger, member);
  const isReading = (id: string): boolean =>
    sources.some(({ mailbox }) => mailbox?.connectionId === id && mailbox.scan);
  const accounts = (kind: ConnectionKind): VNode[] =>
    all
      .filter((standing) => standing.kind === kind)
      .map((standing) => <AccountView visit={visit} standing={standing} isReading={isReading(standing.row.id)} />);
  const hasOwn = all.some(({ kind, row }) => kind === 'mailbox' && row.ownerId === member.id);
  return (
    <div class="columns even">
      <Panel title="Mailboxes" id="mailboxes">
        {accounts('mailbox')}
        {sources.map((source) => !source.mailbox && <FormerMailbox member={member} source={source} />)}
        <details class="notice" open={!hasOwn}>
          <summary>{hasOwn ? 'Connect another mailbox' : 'Connect your mailbox'}</summary>
          <AddMailbox visit={visit} />
        </details>
      </Panel>
      <div class="stack">
        <Panel title="Banks" id="banks">
          <p>A read-only feed proves each cancellation, and catches a charge after it, with no upload.</p>
          <Blocks card={(await ask(visit, 'accounts')).card} />
          {accounts('bank')}
          <div class="buttons">
            <AddAccount visit={visit} kind="bank" label="Connect a bank feed" />
            <a class="button" href="/upload">
              Upload a statement
            </a>
          </div>
        </Panel>
        <Panel title="Calendars" id="calendars">
          <p>Your deadlines and reminders go into a calendar of yours, or to any calendar app by a private feed.</p>
          {accounts('calendar')}
          <div class="buttons">
            <AddAccount visit={visit} kind="calendar" label="Connect a calendar" />
            <PressButton button={button('Show my feed address', 'calendar')} />
          </div>
        </Panel>
      </div>
    </div>
  );
}

async function backgroundWork(visit: Visit): Promise<VNode> {
  const { card } = await ask(visit, 'jobs');
  return (
    <Panel title="Background work" aside={<StateTag state={card.blocks.length > 0 ? 'bad' : 'good'} />}>
      <p>{card.title}.</p>
      <Blocks card={card} />
    </Panel>
  );
}

async function assistants(visit: Visit): Promise<VNode> {
  return (
    <Panel title="Assistants">
      <p>
        An assistant can brief you and propose, but never decide. Point it at <code>renewals mcp</code>, or at{' '}
        <code>/mcp</code> with a token.
      </p>
      <Blocks card={(await ask(visit, 'tokens')).card} />
    </Panel>
  );
}

export async function connectionsPage(visit: Visit): Promise<View> {
  const { site, ledger, services } = visit;
  const stored = await storedParts(ledger.db, services.config);
  const parts = site.parts.map((part) =>
    householdPart(
      visit,
      part,
      stored.find((each) => each.part === part.name),
    ),
  );
  const body = (
    <div class="stack">
      {await accountPanels(visit)}
      <h2>For everybody</h2>
      <div class="tiles">
        {await Promise.all(parts)}
        {await backgroundWork(visit)}
        {await assistants(visit)}
      </div>
    </div>
  );
  const lead = 'Silence means that all is well only while these work.';
  return { title: 'Connections', section: '/connections', lead, body };
}
