import type { VNode } from 'preact';
import { whyNotTheirs } from '../../../household/setup-parts.js';
import { modelCentsThisMonth } from '../../../ledger/history/model-spend.js';
import type { SetupPart } from '../../../platform/setup/part.js';
import type { StoredPart } from '../../../platform/setup/stored-settings.js';
import type { Form } from '../../../ports/card.js';
import type { ChatSurface } from '../../../ports/chat.js';
import { formatMoney } from '../../../values/money.js';
import { Panel } from '../parts/card.js';
import { FormView } from '../parts/form.js';
import { PostForm } from '../parts/press.js';
import { setupPath, TEAMS_PACKAGE_PATH } from '../paths.js';
import type { Visit } from '../site.js';
import { StateTag } from './state-tag.js';

/** What is known of a part that is in use, beyond that. */
interface News {
  problem?: string | null;
  more?: VNode | false;
}

const IDENTITIES = {
  slack: { label: 'Your Slack member id', hint: 'In your Slack profile: the three dots, Copy member ID' },
  teams: { label: 'Your Entra object id', hint: 'In the Azure portal, under Users' },
};

function chatNews({ site, member, services }: Visit, surface: ChatSurface): News {
  const { teams, publicUrl } = services.config;
  const form: Form = {
    title: 'Tell the chat who you are',
    intro: ['It does not know you yet, so you cannot answer cards there.'],
    fields: [{ name: surface, type: 'text', required: true, ...IDENTITIES[surface] }],
    submitLabel: 'That is me',
    press: { command: 'member add', input: { name: member.name } },
  };
  const hasPackage = surface === 'teams' && member.isAdmin && !teams?.local && publicUrl?.startsWith('https:');
  const more = (
    <>
      {hasPackage && <a href={TEAMS_PACKAGE_PATH}>Download the app to upload in Teams</a>}
      {!member[`${surface}Id`] && <FormView form={form} />}
    </>
  );
  return { problem: site.chats.find(({ chat }) => chat.surface === surface)?.problem(), more };
}

async function claudeNews({ ledger, services }: Visit): Promise<News> {
  if (services.config.localModel) return { more: <p>The local model reads in its place.</p> };
  const [spent, cap] = [await modelCentsThisMonth(ledger), ledger.household.modelCapCents];
  const dollars = (cents: number): string => formatMoney({ amountMinor: Math.round(cents), currency: 'USD' });
  const cost = `${services.model?.id} has cost ${dollars(spent)} of this month's cap of ${dollars(cap)}.`;
  if (spent < cap) return { more: <p>{cost}</p> };
  return {
    problem: `${cost} The built-in reader stands in until next month, or until an admin raises it under Settings.`,
  };
}

function newsOf(visit: Visit, { name }: SetupPart): News | Promise<News> {
  const { publicUrl, localModel } = visit.services.config;
  if (name === 'slack' || name === 'teams') return chatNews(visit, name);
  if (name === 'claude') return claudeNews(visit);
  if (name === 'local-model' && localModel)
    return { more: <p>{`It is ${localModel.model}, at ${new URL(localModel.url).host}.`}</p> };
  return name === 'address' ? { more: <pre>{publicUrl}</pre> } : {};
}

export async function householdPart(visit: Visit, part: SetupPart, stored: StoredPart | undefined): Promise<VNode> {
  const { services, member } = visit;
  const { name, title, purpose } = part;
  const isOn = part.isOn(services.config);
  const news = isOn ? await newsOf(visit, part) : {};
  const problem =
    news.problem ??
    (!isOn && stored?.fault && 'Its settings do not open with the secret key, so it must be set up again.');
  const objection = whyNotTheirs(services.config, member, part);
  const tag = problem ? (
    <StateTag state="bad" />
  ) : (
    <StateTag state={isOn ? 'good' : 'off'} words={isOn ? 'Set up' : 'Not set up'} />
  );
  return (
    <Panel title={title} id={name} aside={tag}>
      {problem ? <p class="problem">{problem}</p> : <p>{purpose}</p>}
      {news.more}
      {objection ? (
        <p class="note">{objection}</p>
      ) : (
        <PostForm action={setupPath(name)} class="buttons">
          <button class={problem ? 'button primary' : 'button'} aria-label={`${stored ? 'Change' : 'Set up'} ${title}`}>
            {stored ? 'Change' : 'Set up'}
          </button>
        </PostForm>
      )}
      {stored && member.isAdmin && (
        <details>
          <summary>Remove</summary>
          <PostForm action={setupPath(name)} class="form">
            <p>What was given for it here is deleted, and whatever needs it stops.</p>
            <div class="buttons">
              <button class="button danger" name="remove" value="true">
                Remove {title}
              </button>
            </div>
          </PostForm>
        </details>
      )}
    </Panel>
  );
}
