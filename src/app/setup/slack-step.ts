import type { EnvChanges } from '../../platform/config/env-file.js';
import { examineSlack } from '../doctor/outside-services.js';
import { askChecked, keepsPresent, passes, save, wants, type Setup } from '../../platform/setup/checked-answers.js';
import { matching, type Question } from '../../platform/setup/dialogue.js';
import type { SetupPart } from '../../platform/setup/part.js';

const VARIABLES = ['SLACK_BOT_TOKEN', 'SLACK_CHANNEL', 'SLACK_APP_TOKEN', 'SLACK_SIGNING_SECRET'];

/** These let each answer be checked before the next is known. Slack is asked about neither. */
const NOT_YET = { SLACK_CHANNEL: '#later', SLACK_SIGNING_SECRET: 'later' };

interface Part {
  variable: string;
  how: string;
  question: Question;
  /** The checks that judge this answer. */
  judgedBy: RegExp | null;
}

const BOT_TOKEN: Part = {
  variable: 'SLACK_BOT_TOKEN',
  how: 'Choose your workspace and create the app. Under Install App, install it and copy the Bot User OAuth Token.',
  question: { message: 'Bot token', secret: true, objection: matching(/^xoxb-\S+$/, 'It starts with xoxb-.') },
  judgedBy: /bot token|scopes/,
};

const CHANNEL: Part = {
  variable: 'SLACK_CHANNEL',
  how: 'Type "/invite @Renewals" in the channel for cards. Its id is at the foot of the channel\'s details.',
  question: { message: 'Channel id', objection: matching(/^[CG][A-Z\d]+$/, 'An id looks like C0123456789.') },
  judgedBy: /channel/,
};

const APP_TOKEN: Part = {
  variable: 'SLACK_APP_TOKEN',
  how: 'Under Basic Information, App-Level Tokens, generate one with the scope connections:write.',
  question: { message: 'App token', secret: true, objection: matching(/^xapp-\S+$/, 'It starts with xapp-.') },
  judgedBy: /app token/,
};

const SIGNING_SECRET: Part = {
  variable: 'SLACK_SIGNING_SECRET',
  how: 'Under Basic Information, App Credentials, copy the Signing Secret. Only a request from Slack can prove it.',
  question: { message: 'Signing secret', secret: true, objection: matching(/^\w{16,}$/, 'It is one long word.') },
  judgedBy: null,
};

async function slackStep(setup: Setup): Promise<void> {
  const { dialogue, settings } = setup;
  dialogue.step('Slack');
  if (await keepsPresent(setup, VARIABLES, examineSlack)) return;
  if (!(await wants(setup, 'Connect Slack?', true))) return;
  const publicUrl = settings.get('RENEWALS_PUBLIC_URL');
  const way = publicUrl
    ? await dialogue.choose('How should Slack reach Renewals?', [
        ['socket', 'Socket Mode: Renewals calls Slack'],
        ['http', `HTTP: Slack calls ${publicUrl}`],
      ])
    : 'socket';
  const { slackAppLink } = await import('../../surfaces/slack/check-slack.js');
  dialogue.say('Open this link in any browser. It fills in the app for you.');
  dialogue.show(slackAppLink(way === 'http' ? publicUrl : null));

  const answers: EnvChanges = {};
  for (const { variable, how, question, judgedBy } of [
    BOT_TOKEN,
    CHANNEL,
    way === 'http' ? SIGNING_SECRET : APP_TOKEN,
  ]) {
    dialogue.say(how);
    const given = await askChecked(setup, { [variable]: question }, (answer) =>
      passes(setup, { ...NOT_YET, ...answers, ...answer }, async (trial) =>
        judgedBy
          ? (await examineSlack(trial)).filter(
              ({ name, state }) => judgedBy.test(name) || (state === 'fault' && /^Slack( bot token)?$/.test(name)),
            )
          : [],
      ),
    );
    if (!given) return;
    Object.assign(answers, given);
  }
  save(setup, { ...Object.fromEntries(VARIABLES.map((name) => [name, null])), ...answers });
  if (way === 'http')
    dialogue.say(
      'Slack sends no event until it has verified the address, and that needs the service to answer.',
      'Once it runs, open App Manifest or Event Subscriptions in your Slack app, and press Verify or Retry.',
    );
}

export const slackPart: SetupPart = {
  name: 'slack',
  title: 'Slack',
  purpose: 'Cards are posted in a channel, and answered there.',
  yieldsTo: VARIABLES,
  isOn: ({ slack }) => slack !== null,
  run: slackStep,
};
