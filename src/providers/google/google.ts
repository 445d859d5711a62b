import type { Provider } from '../../ports/provider.js';
import { describeMissing } from './account/scopes.js';
import { googleClient } from './client.js';
import { connectGmail, NOT_SET_UP } from './connect.js';
import { changing, stateOf } from './state.js';

const DAY_MS = 86_400_000;

export const google: Provider = {
  name: 'google',
  title: 'Gmail',
  company: 'Google',
  hasMailbox: true,
  signIn: connectGmail,
  open: googleClient,
  notSetUp: NOT_SET_UP,
  accessPage: 'myaccount.google.com/connections',
  missing: (state) => describeMissing(stateOf(state).scopes),
  // Google says only that a token is dead. Its age is the one clue to why.
  whyRevoked({ connectedAt, workedAt }, now) {
    const ageInDays = (at: Date): number => (at.getTime() - connectedAt.getTime()) / DAY_MS;
    return ageInDays(now) > 6.9 && ageInDays(workedAt ?? connectedAt) < 8
      ? 'The likely cause is that the Google app is still in Testing, where access ends after seven days. In the Google Cloud ' +
          'console, complete its Branding and publish it under Audience first, or this will happen every week.'
      : "The likely cause is a changed Google password, or that the app's access was revoked in the account's settings.";
  },
  linkToMail: (address, mailId) =>
    `https://mail.google.com/mail/?authuser=${encodeURIComponent(address)}#all/${encodeURIComponent(mailId)}`,
  // The watch may have been stopped, or be on another topic.
  afterRestore: changing(() => ({ watchRenewedAt: null })),
  setUp: {
    name: 'google',
    title: 'Google sign-in',
    purpose:
      'Members connect Gmail and its calendar with no app password. It takes a Google Cloud project of your own.',
    yieldsTo: ['GOOGLE_CLIENT_ID', 'GOOGLE_CLIENT_SECRET'],
    isOn: (config) => config.google !== null,
    async run(setup) {
      await (await import('./setup/client-step.js')).clientStep(setup);
      // Pub/Sub's credentials are a file on this machine.
      if (!setup.settings.isOnPage) await (await import('./setup/pubsub-step.js')).pubSubStep(setup);
    },
  },
  async examine(config) {
    const { examineGoogleClient, examinePubSub } = await import('./setup/examine.js');
    return (await Promise.all([examineGoogleClient(config), examinePubSub(config, { create: false })])).flat();
  },
};
