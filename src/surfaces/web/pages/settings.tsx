import type { VNode } from 'preact';
import { z } from 'zod';
import { button, facts } from '../../../cards/blocks.js';
import type { Field } from '../../../cards/card.js';
import { commandsOpenTo } from '../command-form.js';
import { Blocks, Panel } from '../parts/card.js';
import { FormView } from '../parts/form.js';
import { WhereTheCommandIs } from '../parts/how-to-connect.js';
import { PostForm, PressButton } from '../parts/press.js';
import { commandPath, LOGOUT_PATH } from '../paths.js';
import { ask } from '../query.js';
import type { View } from '../send-view.js';
import type { Visit } from '../session.js';

const from = '/settings';

const WORDS: Record<string, Pick<Field, 'label' | 'hint' | 'options'>> = {
  currency: { label: 'Home currency', hint: 'A code such as USD or EUR' },
  timezone: { label: 'Time zone', hint: 'Such as Europe/Berlin' },
  tolerance: { label: 'Tolerance, in percent', hint: 'A smaller rise gets no card' },
  'auto-approve': { label: 'Auto-approve', hint: 'A long renewal up to this amount gets no card' },
  mode: {
    label: 'Mail to vendors',
    options: [
      { value: 'act', label: 'Send it' },
      { value: 'advise', label: 'Only leave drafts' },
    ],
  },
  'quiet-hours': { label: 'Quiet hours', hint: 'Such as 22:00-07:00, or off' },
  'model-cap': { label: 'Cap for Claude', hint: 'In USD a month' },
  'mail-cap': { label: 'Cap on mail to vendors', hint: 'In mails a day' },
};

const MEMBER_COMMANDS: Record<string, string> = {
  'member add': 'Add a member',
  'member promote': 'Make an admin',
  'member remove': 'Remove, or leave',
  away: 'I am away',
  digest: 'My digest',
};

async function householdSettings(visit: Visit): Promise<VNode> {
  const stored = z
    .record(z.string(), z.union([z.string(), z.number()]).nullable())
    .parse((await ask(visit, 'settings')).data);
  const settings = Object.entries(stored).map(([key, value]) => ({
    key,
    label: key,
    ...WORDS[key],
    value: String(value ?? 'off'),
  }));
  if (!visit.member.isAdmin) {
    return (
      <Panel title="Household">
        <Blocks card={{ blocks: [facts(Object.fromEntries(settings.map(({ label, value }) => [label, value])))] }} />
        <p class="note">An admin can change these.</p>
      </Panel>
    );
  }
  return (
    <Panel title="Household">
      {settings.map(({ key, ...field }) => (
        <FormView
          inline
          form={{
            title: field.label,
            fields: [{ ...field, name: 'value', type: field.options ? 'select' : 'text', required: true }],
            submitLabel: 'Save',
            press: { command: 'settings set', input: { key } },
          }}
        />
      ))}
    </Panel>
  );
}

function signingIn({ member }: Visit): VNode {
  return (
    <Panel title="Signing in">
      <p>
        You are signed in as {member.name}. Another member gets a link with <code>/renewals login</code> in chat, or{' '}
        <code>renewals login --as NAME</code> in a terminal.
      </p>
      <WhereTheCommandIs />
      <div class="buttons">
        <PressButton button={button('Sign in on another device', 'login')} />
        <PostForm action={LOGOUT_PATH} class="press">
          <button class="button danger" name="everywhere" value="true">
            Sign out everywhere
          </button>
        </PostForm>
      </div>
    </Panel>
  );
}

export async function settingsPage(visit: Visit): Promise<View> {
  const allowed = commandsOpenTo(visit.member).map(({ name }) => name);
  const body = (
    <div class="columns even">
      {await householdSettings(visit)}
      <div class="stack">
        <Panel title="Members">
          <Blocks card={(await ask(visit, 'members')).card} />
          {visit.member.isPlaceholder && (
            <p class="note">You are still "Me". Add yourself as a member to give your name.</p>
          )}
          <div class="buttons">
            {Object.entries(MEMBER_COMMANDS)
              .filter(([name]) => allowed.includes(name))
              .map(([name, label]) => (
                <a class="button" href={commandPath(name, { from })}>
                  {label}
                </a>
              ))}
          </div>
        </Panel>
        {signingIn(visit)}
      </div>
    </div>
  );
  const actions = (
    <a class="button" href="/commands">
      All commands
    </a>
  );
  return { title: 'Settings', section: from, actions, body };
}
