import type { ComponentChildren, VNode } from 'preact';
import { connectCommand } from '../../../commands/connections/connect.js';
import { remedyFor, STATUS_WORDS, type Standing } from '../../../commands/connections/connections.js';
import { lastWorked, reconnectButton } from '../../../intake/connections/standing.js';
import { connectionOf, providerOf, type ConnectionKind } from '../../../ledger/connections.js';
import type { Member } from '../../../ledger/members/members.js';
import type { Rows } from '../../../platform/database/database.js';
import type { Form } from '../../../ports/card.js';
import { formFor } from '../forms/command-form.js';
import { FormView } from '../parts/form.js';
import { PressButton } from '../parts/press.js';
import { readingPath } from '../paths.js';
import type { Visit } from '../site.js';
import { StateTag } from './state-tag.js';

const FORGETTING: Record<ConnectionKind, string> = {
  mailbox: 'Also forget it: delete what was read, and the bills that rest on it alone',
  bank: 'Also forget it: delete its lines, and the bills that rest on them alone',
  calendar: 'Also forget it: take my entries out of it',
};

const mayChange = (member: Member, { ownerId }: { ownerId: string }): boolean =>
  member.isAdmin || member.id === ownerId;

/** A form that is seldom wanted, or should not be sent by a slip. */
function Folded({ form }: { form: Form }): VNode {
  return (
    <details>
      <summary>{form.title}</summary>
      <FormView form={form} />
    </details>
  );
}

function Account({ name, tag, children }: { name: string; tag: VNode; children: ComponentChildren }): VNode {
  return (
    <article class="notice account-row">
      <div class="card-title">
        <h3>{name}</h3>
        {tag}
      </div>
      {children}
    </article>
  );
}

function disconnectForm({ row, kind }: Standing): Form {
  return {
    title: 'Disconnect',
    intro: ['Its password or token is deleted. Bills stay, unless you forget it.'],
    fields: [{ name: 'forget', label: FORGETTING[kind], type: 'checkbox' }],
    submitLabel: `Disconnect ${row.name}`,
    press: { command: 'disconnect', input: { connection: row.id } },
  };
}

/** Null where signing in again asks for all that there is. */
function changeForm({ services }: Visit, row: Rows.Connection): Form | null {
  const provider = providerOf(services, row);
  // A browser's sign-in may be to any account.
  if (provider.signIn.by === 'browser') return null;
  const fixed = { ...provider.signIn.again?.(connectionOf(services, row)), private: row.isPrivate };
  const form = formFor(connectCommand(provider), { fixed, members: [], bills: [] });
  if (form.fields.length === 0) return null;
  return {
    ...form,
    title: 'Connect it again with other settings',
    intro: ['What you leave empty stays as it is.'],
    submitLabel: 'Go on',
  };
}

export function Troubles({ visit, standing }: { visit: Visit; standing: Standing }): VNode {
  return (
    <>
      {standing.troubles.map((trouble) => (
        <p class={trouble.isGrave ? 'problem' : undefined}>
          {trouble.problem} <strong>{remedyFor(visit, standing, trouble)}</strong>
        </p>
      ))}
    </>
  );
}

export function AccountView({
  visit,
  standing,
  isReading,
}: {
  visit: Visit;
  standing: Standing;
  isReading: boolean;
}): VNode {
  const { services, member, ledger } = visit;
  const { row, owner, status, troubles } = standing;
  const maySignIn = row.ownerId === member.id && services.clients.has(row.provider);
  const isCalledFor = troubles.some(({ reconnects }) => reconnects);
  const change = maySignIn && changeForm(visit, row);
  return (
    <Account name={row.name} tag={<StateTag state={status === 'ok' ? 'good' : 'bad'} words={STATUS_WORDS[status]} />}>
      <p class="note">
        {owner}'s, and {row.isPrivate ? 'private' : 'shared'}. {lastWorked(row, ledger)}{' '}
        {isReading && <a href={readingPath(row.id)}>Its older mail is being read.</a>}
      </p>
      <Troubles visit={visit} standing={standing} />
      {maySignIn && (
        <div class="buttons">
          <PressButton button={reconnectButton(services, row, isCalledFor ? 'primary' : undefined)} about={row.name} />
        </div>
      )}
      {change && <Folded form={change} />}
      {mayChange(member, row) && <Folded form={disconnectForm(standing)} />}
    </Account>
  );
}

export function FormerMailbox({ member, source }: { member: Member; source: Rows.Source }): VNode {
  const form: Form = {
    title: 'Forget',
    intro: ['What was read from it is deleted, with the bills that rest on it alone.'],
    fields: [],
    submitLabel: `Forget ${source.name}`,
    press: { command: 'disconnect', input: { connection: source.id, forget: true } },
  };
  return (
    <Account name={source.name} tag={<StateTag state="off" words="Disconnected" />}>
      <p class="note">What was read from it is kept.</p>
      {mayChange(member, source) && <Folded form={form} />}
    </Account>
  );
}
