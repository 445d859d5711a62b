import type { CommandInput } from '../../ports/card.js';
import type { Terminal } from '../../commands/command.js';
import { runCommand } from '../../commands/run-command.js';
import { readLedger } from '../../ledger/ledger.js';
import { workingMailboxes } from '../../ledger/evidence/mailboxes.js';
import type { Member } from '../../ledger/members/members.js';
import type { Services } from '../../ledger/services.js';
import { terminalMember } from '../../ledger/members/terminal-member.js';
import { renderCard } from '../../surfaces/cli/render-card.js';
import { isMailAddress } from '../../values/addresses.js';
import { isCurrency } from '../../values/money.js';
import { Refusal } from '../../values/refusal.js';
import { isTimeZone } from '../../values/time-zones.js';
import { fault } from '../../platform/setup/diagnosis.js';
import { matching, type Dialogue } from '../../platform/setup/dialogue.js';

export interface HouseholdSetup {
  dialogue: Dialogue;
  services: Services;
  terminal: Terminal;
  actingAs: string | undefined;
}

/** What the command answered, or null after showing why it refused. */
async function run(
  { dialogue, services, terminal, actingAs }: HouseholdSetup,
  command: string,
  input: CommandInput,
): Promise<string | null> {
  const member = await terminalMember(await readLedger(services), actingAs ?? services.config.member);
  try {
    return renderCard((await runCommand({ services, member, surface: 'terminal', terminal }, { command, input })).card);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    dialogue.report(fault(command, error.message));
    return null;
  }
}

async function askChatIds({ dialogue, services }: HouseholdSetup, member: Member): Promise<CommandInput> {
  const ids: CommandInput = {};
  if (services.config.slack && !member.slackId) {
    ids['slack'] = await dialogue.ask({
      message: 'Your Slack member id (your profile, the three dots, Copy member ID)',
      optional: true,
      objection: matching(/^[UW][A-Z\d]+$/, 'It looks like U012AB3CD.'),
    });
  }
  if (services.config.teams && !member.teamsId)
    ids['teams'] = await dialogue.ask({
      message: 'Your Entra object id (in the Azure portal, under Users)',
      optional: true,
    });
  return ids;
}

function given(input: CommandInput): CommandInput {
  return Object.fromEntries(Object.entries(input).filter(([, value]) => value !== ''));
}

async function foundHousehold(setup: HouseholdSetup, placeholder: Member): Promise<void> {
  const { dialogue, services } = setup;
  const { household } = await readLedger(services);
  const currency = await dialogue.ask({
    message: 'Home currency',
    present: household.currency,
    objection: (code) => (isCurrency(code.toUpperCase()) ? null : 'Type a code such as USD or EUR.'),
  });
  const timezone = await dialogue.ask({
    message: 'Time zone',
    present: household.timezone,
    objection: (zone) => (isTimeZone(zone) ? null : 'Type one such as Europe/Berlin or America/Chicago.'),
  });
  await run(setup, 'settings set', { key: 'currency', value: currency.toUpperCase() });
  await run(setup, 'settings set', { key: 'timezone', value: timezone });
  for (let added: string | null = null; added === null;) {
    const name = await dialogue.ask({ message: 'Your name. You will be the first admin.' });
    const email = await dialogue.ask({
      message: 'Your mail address (Enter for none)',
      optional: true,
      objection: (address) => (isMailAddress(address) ? null : 'That is not a mail address.'),
    });
    added = await run(
      setup,
      'member add',
      given({ name, iAm: name, email, ...(await askChatIds(setup, placeholder)) }),
    );
  }
}

async function offerMailbox(setup: HouseholdSetup, member: Member): Promise<void> {
  const { dialogue, services } = setup;
  const signIn = services.providers.find(({ name, hasMailbox }) => hasMailbox && services.clients.has(name))?.signIn;
  if (!signIn || (await workingMailboxes(await readLedger(services), member.id)).length > 0) return;
  for (let offer = 'Connect your mailbox now?'; await dialogue.confirm(offer, true); offer = 'Try again?') {
    const isPrivate = await dialogue.confirm('Keep its bills private to you?', false);
    if (signIn.advice) dialogue.say(signIn.advice);
    const input: CommandInput = { private: isPrivate };
    for (const field of signIn.arguments ?? [])
      input[field] = await dialogue.ask({ message: `Its ${field}`, present: member.email });
    const connected = await run(setup, `connect ${signIn.word}`, input);
    if (connected) return dialogue.say(...connected.split('\n'));
  }
}

export async function householdStep(setup: HouseholdSetup): Promise<void> {
  const { dialogue, services, actingAs } = setup;
  dialogue.step('Members and settings');
  const member = await terminalMember(await readLedger(services), actingAs ?? services.config.member);
  if (member.isPlaceholder) await foundHousehold(setup, member);
  else {
    dialogue.say(`You are ${member.name}.`);
    const ids = given(await askChatIds(setup, member));
    if (Object.keys(ids).length > 0) await run(setup, 'member add', { name: member.name, ...ids });
  }
  await offerMailbox(setup, member);
}
