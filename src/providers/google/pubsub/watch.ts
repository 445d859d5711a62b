import type { Clock } from '../../../platform/clock.js';
import type { Connection } from '../../../ports/connection.js';
import type { Notifications } from '../../../ports/provider.js';
import type { GoogleAccount } from '../account/open-account.js';
import { changing, stateOf } from '../state.js';

/** Under a day, so that a daily `tick` never just misses it. A watch lasts seven. */
const RENEW_AFTER_MS = 20 * 3_600_000;

/** Gmail publishes to the topic only while a mailbox has a watch. */
export function watches(
  topic: string,
  accountOf: (connection: Connection) => GoogleAccount,
  clock: Clock,
): Notifications {
  return {
    isDue(state) {
      const { watchRenewedAt } = stateOf(state);
      return watchRenewedAt === null || Math.abs(clock().getTime() - watchRenewedAt.getTime()) >= RENEW_AFTER_MS;
    },
    lastUntil: (state) => stateOf(state).watchExpiresAt,
    async renew(connection, signal) {
      // The reply's cursor is not used: it would skip whatever has come since the stored one.
      const { expiresAt: watchExpiresAt } = await accountOf(connection).gmail.watch(topic, signal);
      return changing(() => ({ watchRenewedAt: clock(), watchExpiresAt }));
    },
    mend: "Whoever runs Renewals must mend Pub/Sub: the topic must be in the OAuth client's project.",
  };
}
