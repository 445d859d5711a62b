import type { VNode } from 'preact';
import { button, facts } from '../../../cards/blocks.js';
import { dollarQuestions } from '../../../commands/files/accounts.js';
import { settingsForm } from '../../../commands/household/settings-form.js';
import { isAway } from '../../../review/card/deciders.js';
import { Blocks, Panel } from '../parts/card.js';
import { FormView } from '../parts/form.js';
import { PostForm, PressButton } from '../parts/press.js';
import { commandPath, LOGOUT_PATH } from '../paths.js';
import { ask } from './query.js';
import type { View } from '../parts/view.js';
import type { Visit } from '../site.js';

const from = '/settings';

const ADMIN_COMMANDS: Record<string, string> = {
  'member add': 'Add a member',
  'member promote': 'Make an admin',
  'member remove': 'Remove, or leave',
};

/** The same commands take no name but their own from a plain member. */
const PLAIN_COMMANDS: Record<string, string> = {
  'member add': 'Add my mail address or chat',
  'member remove': 'Leave',
};

const OWN_COMMANDS: Record<string, string> = { away: 'I am away', digest: 'My digest' };

async function householdSettings({ ledger, member }: Visit): Promise<VNode> {
  const questions = <Blocks card={{ blocks: await dollarQuestions(ledger, member) }} />;
  const form = settingsForm(ledger.household);
  if (member.isAdmin) {
    return (
      <Panel title="Household">
        <FormView form={form} />
        {questions}
      </Panel>
    );
  }
  const values = form.fields.map(({ label, value, options }) => {
    const chosen = options?.find((option) => option.value === value)?.label ?? value;
    return [label, chosen || 'not chosen'] as const;
  });
  return (
    <Panel title="Household">
      <Blocks card={{ blocks: [facts(Object.fromEntries(values))] }} />
      <p class="note">An admin can change these.</p>
      {questions}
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
      <p class="note">
        In a checkout, type <code>node dist/main.js</code> in place of <code>renewals</code>.
      </p>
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
            {isAway(visit.member, visit.ledger.today) && <PressButton button={button('I am back', 'back')} />}
            {Object.entries({ ...(visit.member.isAdmin ? ADMIN_COMMANDS : PLAIN_COMMANDS), ...OWN_COMMANDS }).map(
              ([name, label]) => (
                <a class="button" href={commandPath(name, { from })}>
                  {label}
                </a>
              ),
            )}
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
