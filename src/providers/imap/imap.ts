import type { Provider } from '../../ports/provider.js';
import { imapClient } from './client.js';
import { connectImap, describeMissing } from './connect.js';
import { stateOf } from './state.js';

export const imap: Provider = {
  name: 'imap',
  title: 'The mail server',
  company: 'The mail server',
  hasMailbox: true,
  signIn: connectImap,
  open: imapClient,
  missing: (state) => describeMissing(stateOf(state)),
  whyRevoked: () =>
    'It no longer accepts the password, which was probably changed or withdrawn. Make a new app password.',
};
