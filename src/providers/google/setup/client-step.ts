import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { scopeFor, USUAL_ABILITIES } from '../account/scopes.js';
import { LOOPBACK_PORT, loopbackUri } from '../../../values/redirect.js';
import { warning } from '../../../platform/setup/diagnosis.js';
import { examineGoogleClient } from './examine.js';
import { askChecked, keepsPresent, passes, save, wants, type Setup } from '../../../platform/setup/checked-answers.js';
import { matching, type Question } from '../../../platform/setup/dialogue.js';

const CONSOLE = 'https://console.cloud.google.com';
const SITE = fileURLToPath(new URL('../../../../manifests/google/site', import.meta.url));

const QUESTIONS: Record<string, Question> = {
  GOOGLE_CLIENT_ID: {
    message: 'Client ID',
    objection: matching(/^[\w.-]+$/, 'It is one word, ending in .apps.googleusercontent.com.'),
  },
  GOOGLE_CLIENT_SECRET: { message: 'Client secret', secret: true },
};

function clientNeeded(opening: string, publicUrl: string | null): string[] {
  if (!publicUrl) return [`${opening} an OAuth client of type Desktop app.`];
  return [
    `${opening} an OAuth client of type Web application, with these two redirect URIs:`,
    `     ${publicUrl}/connect/gmail/done`,
    `     ${loopbackUri(LOOPBACK_PORT)}`,
  ];
}

export async function clientStep(setup: Setup): Promise<void> {
  const { dialogue, settings } = setup;
  dialogue.step('Gmail');
  const publicUrl = settings.get('RENEWALS_PUBLIC_URL');
  // Google does not tell a client's type, and one made before there was a public address has the wrong one.
  if (publicUrl && settings.get('GOOGLE_CLIENT_ID'))
    dialogue.say(...clientNeeded('With a public address you need', publicUrl));
  if (await keepsPresent(setup, Object.keys(QUESTIONS), examineGoogleClient)) return;
  if (!(await wants(setup, 'Connect Gmail? It takes a Google app of your own, which is free.', true))) return;
  dialogue.say('1. Create a Google Cloud project, and enable the Gmail, Calendar and Pub/Sub APIs in it.');
  dialogue.show(
    `${CONSOLE}/flows/enableapi?apiid=gmail.googleapis.com,calendar-json.googleapis.com,pubsub.googleapis.com`,
  );
  dialogue.say(
    '2. Set up Google Auth Platform, with the audience External. In a Workspace choose Internal, and skip 3 and 4.',
    '   Under Data Access, add these scopes:',
    ...USUAL_ABILITIES.map((ability) => `     ${scopeFor(ability)}`),
    '3. Under Branding, give a home page, a privacy policy, and their domain as an authorised domain. Add no logo.',
    '   Put these two pages on any site of yours, such as a free one at GitHub Pages:',
    ...['index.html', 'privacy.html'].map((page) => `     ${join(SITE, page)}`),
  );
  dialogue.show(`${CONSOLE}/auth/branding`);
  dialogue.say(
    '4. Under Audience, press Publish app, which is grey until Branding is complete. It need not be verified.',
  );
  dialogue.show(`${CONSOLE}/auth/audience`);
  if (!(await dialogue.confirm('Is the app published ("In production"), or Internal?', true)))
    dialogue.report(
      warning(
        'Google app',
        "Then add each member's Gmail address under Audience, Test users. In Testing, Google ends every sign-in after seven days, and I ask its owner to reconnect.",
      ),
    );
  dialogue.say(...clientNeeded('5. Create', publicUrl));
  dialogue.show(`${CONSOLE}/auth/clients/create`);
  const answers = await askChecked(setup, QUESTIONS, (given) => passes(setup, given, examineGoogleClient));
  if (answers) save(setup, answers);
}
