import { PostOffice } from '../../../src/app/demo/post-office.js';
import { configFrom } from '../../../src/platform/config/config.js';
import { mailboxContract } from '../../ports/mailbox-contract.js';

const address = 'ada@household.example';

mailboxContract("the demo's post office", async () => {
  const [post, config] = [new PostOffice(), configFrom({})];
  const { signIn } = post.provider;
  if (signIn.by !== 'input') throw new Error('The demo opens no browser.');
  return {
    client: post.provider.open(config, () => new Date())!,
    signIn: () => signIn.finish(config, { address }),
    deliver: (raw, receivedAt, threadId) =>
      post.file({ address, receivedAt, folder: 'inbox', raw: async () => raw }, threadId),
    recipients: async () => post.sent.map(({ to }) => to),
  };
});
