import { onTestFinished } from 'vitest';
import { configFrom } from '../../../../src/platform/config/config.js';
import { googleClient } from '../../../../src/providers/google/client.js';
import { mailboxContract } from '../../../ports/mailbox-contract.js';
import { signInAt } from '../../../support/google/connect.js';
import { startGoogle } from '../../../support/google/google.js';

const ADA = 'ada@household.example';

mailboxContract(
  'Gmail',
  async () => {
    const google = await startGoogle({ pageSize: 2 });
    onTestFinished(() => google.close());
    return {
      client: googleClient(configFrom(google.env), () => new Date(), { pauseMs: 1 })!,
      signIn: () => signInAt(google, ADA),
      deliver: (raw, receivedAt) => google.deliver(ADA, raw, { receivedAt }),
      recipients: async () => (await google.sentBy(ADA)).map(({ to }) => to),
      loseTrack: () => google.forgetHistory(ADA),
      revoke: () => google.revoke(ADA),
    };
  },
  ['loseTrack', 'revoke'],
);
