import type { Config } from '../../platform/config/config.js';
import { warning, type Diagnosis } from '../../platform/setup/diagnosis.js';
import type { MicrosoftCloud } from '../../surfaces/teams/microsoft-token.js';
import { examineTeams } from '../doctor/outside-services.js';
import { askChecked, keepsPresent, passes, save, wants, type Setup } from '../../platform/setup/checked-answers.js';
import { matching, type Question } from '../../platform/setup/dialogue.js';
import type { SetupPart } from '../../platform/setup/part.js';

const isId = matching(
  /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i,
  'An id looks like 01234567-89ab-cdef-0123-456789abcdef.',
);

const QUESTIONS: Record<string, Question> = {
  TEAMS_APP_ID: { message: 'Microsoft App ID', objection: isId },
  TEAMS_TENANT_ID: { message: 'App Tenant ID', objection: isId },
  TEAMS_APP_PASSWORD: {
    message: "The client secret's value",
    secret: true,
    objection: (answer) => (isId(answer) === null ? "That is the secret's id. Copy its value." : null),
  },
};

const VARIABLES = [...Object.keys(QUESTIONS), 'TEAMS_LOCAL'];

export interface TeamsSetup extends Setup {
  /** Microsoft's public one unless given. Unlike the other services, no variable can point it elsewhere. */
  microsoft?: MicrosoftCloud;
}

async function teamsStep(setup: TeamsSetup): Promise<void> {
  const { dialogue, settings } = setup;
  const check = (trial: Config): Promise<Diagnosis[]> => examineTeams(trial, setup.microsoft);
  dialogue.step('Microsoft Teams');
  if (await keepsPresent(setup, VARIABLES, check)) return;
  if (!(await wants(setup, 'Connect Teams? It needs a work or school tenant.', false))) return;
  const publicUrl = settings.get('RENEWALS_PUBLIC_URL');
  if (!publicUrl)
    return dialogue.report(warning('Teams', 'It needs a public https address. Set Teams up once you have one.'));
  dialogue.say(
    '1. In the Azure portal, create an Azure Bot of type Single Tenant.',
    `2. Under Configuration, set its messaging endpoint to ${publicUrl}/api/messages`,
    '3. Under Channels, add Microsoft Teams.',
    '4. Under Configuration, Manage Password, make a client secret. Note the day on which it expires.',
  );
  dialogue.show('https://portal.azure.com/#create/Microsoft.AzureBot');
  const answers = await askChecked(setup, QUESTIONS, (given) => passes(setup, given, check));
  if (!answers) return;
  save(setup, { ...answers, TEAMS_LOCAL: null });
  const how = settings.isOnPage ? 'download the app under Connections' : 'run "renewals teams package"';
  dialogue.say(`Last, ${how}, upload that file in Teams, and add the app to your team.`);
}

export const teamsPart: SetupPart = {
  name: 'teams',
  title: 'Teams',
  purpose: 'Cards are posted in a team or a group chat, and answered there. It needs a work or school tenant.',
  yieldsTo: VARIABLES,
  needsPublicUrl: true,
  isOn: ({ teams }) => teams !== null,
  run: teamsStep,
};
