import type { Clock } from '../../platform/clock.js';
import type { Config } from '../../platform/config/config.js';
import { AccessRevoked, ConnectionPaused, type Connection } from '../../ports/connection.js';
import type { Client } from '../../ports/provider.js';
import { messageOf } from '../../values/refusal.js';
import { openGoogleAccount, type GoogleAccount } from './account/open-account.js';
import { allows } from './account/scopes.js';
import type { Patience } from './account/session.js';
import { revokeToken } from './account/sign-in.js';
import { gmailMailbox } from './gmail/mailbox.js';
import { watches } from './pubsub/watch.js';
import { stateOf } from './state.js';

function explainFailure(error: unknown): never {
  if (error instanceof AccessRevoked || error instanceof ConnectionPaused) throw error;
  throw new Error(
    `Gmail cannot be read (${messageOf(error)}). Check the network, and that the project has the Gmail API enabled.`,
  );
}

export function googleClient(config: Config, clock: Clock, patience: Partial<Patience> = {}): Client | null {
  if (!config.google) return null;
  const settings = config.google;
  const options = { ...patience, now: clock, unitsPerMinute: config.gmailQuotaPerMinute ?? undefined };
  const opened = new Map<string, { key: string; account: GoogleAccount }>();

  function accountOf(connection: Connection): GoogleAccount {
    const token = { refreshToken: connection.secret(), scopes: stateOf(connection.state).scopes };
    const key = JSON.stringify(token);
    const known = opened.get(connection.id);
    if (known?.key === key) return known.account;
    const account = openGoogleAccount(settings, token, options);
    opened.set(connection.id, { key, account });
    return account;
  }

  return {
    mailbox: (connection) => gmailMailbox(accountOf(connection), connection.state, clock),
    isReadOnly: (state) => !allows(stateOf(state).scopes, 'send'),
    calendar: (connection, use) =>
      allows(stateOf(connection.state).scopes, use === 'read' ? 'read_calendar' : 'remind')
        ? accountOf(connection).calendar
        : null,
    async check(connection) {
      await accountOf(connection).gmail.profile().catch(explainFailure);
    },
    async release(connection) {
      const { gmail } = accountOf(connection);
      opened.delete(connection.id);
      // A watch that cannot be stopped lapses within a week, and the token matters more.
      if (stateOf(connection.state).watchRenewedAt) await gmail.stopWatching().catch(() => {});
      await revokeToken(settings, connection.secret());
    },
    listen: async (listener) => (await import('./pubsub/listen.js')).listenToPubSub(config, settings, listener),
    notifications: config.pubsub ? watches(config.pubsub.topic, accountOf, clock) : undefined,
  };
}
