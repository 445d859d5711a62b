import type { ComponentChildren, VNode } from 'preact';
import { button } from '../../../cards/blocks.js';
import { mailboxHealth } from '../../../commands/connections/mailboxes.js';
import { modelCentsThisMonth } from '../../../ledger/history/model-spend.js';
import { formatMoney } from '../../../values/money.js';
import { Blocks, Panel } from '../parts/card.js';
import { HowToConnectGmail, HowToConnectSlack, HowToConnectTeams } from '../parts/how-to-connect.js';
import { PressButton } from '../parts/press.js';
import { commandPath } from '../paths.js';
import { ask } from './query.js';
import type { View } from '../parts/view.js';
import type { Visit } from '../site.js';

const STATES = { good: 'Working', bad: 'Needs attention', off: 'Not connected' };

const from = '/connections';

function Connection({
  title,
  state,
  children,
}: {
  title: string;
  state: keyof typeof STATES;
  children: ComponentChildren;
}): VNode {
  return (
    <Panel
      title={title}
      id={title.toLowerCase().replace(' ', '-')}
      aside={<span class={`tag ${state}`}>{STATES[state]}</span>}
    >
      {children}
    </Panel>
  );
}

async function gmail(visit: Visit): Promise<VNode> {
  const { ledger, member, services } = visit;
  const all = await mailboxHealth(services, ledger, member);
  const connected = all.filter(({ status }) => status !== 'disconnected');
  const isTroubled = connected.some(
    ({ status, problems }) => status === 'failing' || status === 'revoked' || problems.length > 0,
  );
  const { blocks } = (await ask(visit, 'mailboxes')).card;
  // Its last block is a lone button to connect, and the page offers both ways.
  const shown = all.length === 0 ? [] : services.config.google ? blocks.slice(0, -1) : blocks;
  return (
    <Connection title="Gmail" state={connected.length === 0 ? 'off' : isTroubled ? 'bad' : 'good'}>
      <Blocks card={{ blocks: shown }} />
      <HowToConnectGmail isConfigured={services.config.google !== null} />
      {connected.length > 0 && <a href={commandPath('mailbox disconnect', { from })}>Disconnect a mailbox</a>}
    </Connection>
  );
}

function chat({ site }: Visit, title: 'Slack' | 'Teams', steps: VNode): VNode {
  const connection = site.chats.find((each) => each.chat.surface === title.toLowerCase());
  const problem = connection?.problem();
  return (
    <Connection title={title} state={connection ? (problem ? 'bad' : 'good') : 'off'}>
      {connection ? <p>{problem ?? 'Cards are posted there, and show here as well.'}</p> : steps}
    </Connection>
  );
}

async function claude({ ledger, services }: Visit): Promise<VNode> {
  const settings = services.config.claude;
  if (!settings) {
    return (
      <Connection title="Claude" state="off">
        <p>
          The built-in reader reads your mail on this machine. To have Claude read it, put{' '}
          <code>ANTHROPIC_API_KEY</code> in <code>.env</code> and restart.
        </p>
      </Connection>
    );
  }
  const [spent, cap] = [await modelCentsThisMonth(ledger), ledger.household.modelCapCents];
  const dollars = (cents: number): string => formatMoney({ amountMinor: Math.round(cents), currency: 'USD' });
  return (
    <Connection title="Claude" state={spent >= cap ? 'bad' : 'good'}>
      <p>
        {settings.model} has cost {dollars(spent)} of this month's cap of {dollars(cap)}.
        {spent >= cap && ' The built-in reader stands in until next month.'}
      </p>
    </Connection>
  );
}

async function backgroundWork(visit: Visit): Promise<VNode> {
  const { card } = await ask(visit, 'jobs');
  return (
    <Connection title="Background work" state={card.blocks.length > 0 ? 'bad' : 'good'}>
      <p>{card.title}.</p>
      <Blocks card={card} />
    </Connection>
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
  const body = (
    <div class="stack">
      {await gmail(visit)}
      <Panel title="Bank statements" aside={<a href="/upload">Upload one</a>}>
        <Blocks card={(await ask(visit, 'accounts')).card} />
      </Panel>
      <div class="tiles">
        {chat(visit, 'Slack', <HowToConnectSlack />)}
        {chat(visit, 'Teams', <HowToConnectTeams />)}
        {await claude(visit)}
        {await backgroundWork(visit)}
        <Panel title="Your calendar">
          <p>A private feed brings your deadlines and reminders to any calendar app.</p>
          <div class="buttons">
            <PressButton button={button('Show my feed address', 'calendar')} />
          </div>
        </Panel>
        {await assistants(visit)}
      </div>
    </div>
  );
  return { title: 'Connections', section: from, lead: 'Silence means that all is well only while these work.', body };
}
