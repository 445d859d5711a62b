import { save, wants, type Setup } from '../../platform/setup/checked-answers.js';
import { matching } from '../../platform/setup/dialogue.js';
import { LOOPBACK_PORT, loopbackUri } from '../../values/redirect.js';

const GUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** Microsoft tells whether the id is right only when somebody signs in. */
export async function microsoftStep(setup: Setup): Promise<void> {
  const { dialogue, settings } = setup;
  dialogue.step('Outlook');
  const present = settings.get('MICROSOFT_CLIENT_ID');
  if (
    !(await wants(
      setup,
      'Connect Outlook or Microsoft 365? It takes an app registration of your own, which is free.',
      Boolean(present),
    ))
  )
    return;
  const publicUrl = settings.get('RENEWALS_PUBLIC_URL');
  dialogue.say(
    '1. In Microsoft Entra, register an app for accounts in any directory and for personal accounts.',
    '2. Under Authentication, add the platform "Mobile and desktop applications", with:',
    `     ${loopbackUri(LOOPBACK_PORT)}`,
    ...(publicUrl ? [`     ${publicUrl}/connect/outlook/done`] : []),
  );
  dialogue.show('https://entra.microsoft.com/#view/Microsoft_AAD_RegisteredApps/ApplicationsListBlade');
  const objection = matching(GUID, "It is 32 letters and digits with four hyphens, on the app's Overview page.");
  save(setup, { MICROSOFT_CLIENT_ID: await dialogue.ask({ message: 'Application (client) ID', present, objection }) });
  dialogue.say('Microsoft tells whether the id is right when the first mailbox is connected.');
}
