import type { Provider } from '../../ports/provider.js';
import { microsoftClient } from './client.js';
import { connectOutlook, NOT_SET_UP } from './connect.js';
import { describeMissing, stateOf } from './state.js';

export const microsoft: Provider = {
  name: 'microsoft',
  title: 'Outlook',
  company: 'Microsoft',
  hasMailbox: true,
  signIn: connectOutlook,
  open: microsoftClient,
  notSetUp: NOT_SET_UP,
  accessPage: 'myapps.microsoft.com, or for a personal account at account.live.com/consent/Manage',
  missing: (state) => describeMissing(stateOf(state)),
  whyRevoked: () =>
    "The likely cause is a changed password, an admin's policy, or 90 days in which Renewals did not run.",
  setUp: {
    name: 'microsoft',
    title: 'Microsoft sign-in',
    purpose: 'Members connect Outlook or Microsoft 365, with its calendar. It takes an app registration of your own.',
    yieldsTo: ['MICROSOFT_CLIENT_ID'],
    isOn: (config) => config.microsoft !== null,
    run: async (setup) => (await import('./setup-step.js')).microsoftStep(setup),
  },
};
