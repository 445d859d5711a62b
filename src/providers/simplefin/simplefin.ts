import type { Provider } from '../../ports/provider.js';
import { connectBank } from './connect.js';
import { simplefinFeed, simplefinState } from './feed.js';

export const simplefin: Provider = {
  name: 'simplefin',
  title: 'SimpleFIN',
  company: 'The bank feed',
  hasMailbox: false,
  signIn: connectBank,
  open: (config, clock) => ({
    bankFeed: (connection) =>
      simplefinFeed(
        connection.secret(),
        [...config.localHosts, ...simplefinState.parse(connection.state).vouchedHosts],
        clock,
      ),
  }),
  whyRevoked: () => 'Its token was disabled or has expired. Make a new setup token there.',
};
