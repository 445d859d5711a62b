import { expect, it, onTestFinished } from 'vitest';
import { claudeReads, startClaude } from '../../support/claude.js';
import { testHousehold } from '../../support/household.js';
import { buildMail } from '../../support/mail-builder.js';
import { receipt } from '../../support/vendor-mails.js';

async function withClaude() {
  const claude = await startClaude();
  onTestFinished(() => claude.close());
  const home = await testHousehold({ env: { ANTHROPIC_API_KEY: 'key', ANTHROPIC_BASE_URL: claude.url } });
  await home.connect('Alex');
  const told = () => home.postsTo('Alex').filter((post) => post.includes('has taken over'));
  return { home, claude, told };
}

it('gives Claude only what passes the first look', async () => {
  const { home, claude } = await withClaude();
  claude.replies.push(
    claudeReads({ plan: 'monthly subscription', amount: { value: '15.49', quote: 'Amount paid: $15.49' } }),
  );
  await home.receive('Alex', buildMail({ from: 'robin@friends.example', subject: 'Lunch', text: 'See you at noon.' }));
  await home.receive('Alex', receipt('Streamly', '2026-03-01', '15.49'));
  expect(claude.requests).toHaveLength(1);
  expect(await home.db.mail.findFirst({ where: { verdict: 'read' } })).toMatchObject({
    reader: expect.stringContaining('claude'),
  });
});

it('carries on without Claude past the monthly cap, says so once, and starts anew the next month', async () => {
  const { home, claude, told } = await withClaude();
  claude.otherwise = () => ({ stopReason: 'refusal', usage: { input_tokens: 60_000_000, output_tokens: 0 } });
  for (const vendor of ['Streamly', 'Notely', 'Fitly'])
    await home.receive('Alex', receipt(vendor, '2026-03-01', '9.99'));
  expect(claude.requests).toHaveLength(1);
  expect(await home.json('list')).toHaveLength(3);
  expect(told()).toEqual([expect.stringContaining('5.00 USD')]);
  home.setClock('2026-04-01');
  await home.receive('Alex', receipt('Fitly', '2026-04-01', '9.99'));
  expect(claude.requests).toHaveLength(2);
});

it('lets a mail wait through a short outage, and reads it without Claude after a long one', async () => {
  const { home, claude, told } = await withClaude();
  claude.otherwise = () => ({ status: 529, headers: { 'retry-after-ms': '1' } });
  await home.receive('Alex', receipt('Streamly', '2026-03-01', '15.49'));
  expect(await home.json('list')).toEqual([]);
  await home.services.database.write(({ db }) => db.waitingMail.updateMany({ data: { failingSince: new Date(0) } }));
  await home.settle();
  expect(await home.json('list')).toHaveLength(1);
  expect(told()).toHaveLength(1);
});

it('does not wait on a wrong key', async () => {
  const { home, claude, told } = await withClaude();
  claude.otherwise = () => ({ status: 401 });
  await home.receive('Alex', receipt('Streamly', '2026-03-01', '15.49'));
  expect(await home.json('list')).toHaveLength(1);
  expect(told()).toEqual([expect.stringContaining('ANTHROPIC_API_KEY')]);
});

const loneInvoice = buildMail({
  from: 'Oakwork <billing@oakwork.example>',
  subject: 'Invoice 88',
  text: 'Total due: $480.00',
});

it('spends the cap on the doubtful mail of an import first, wherever that stands', async () => {
  const { home, claude } = await withClaude();
  claude.otherwise = () => ({ stopReason: 'refusal', usage: { input_tokens: 60_000_000, output_tokens: 0 } });
  const { data } = await home.import([receipt('Streamly', '2026-03-01', '9.99'), loneInvoice]);
  expect(JSON.stringify(claude.requests)).toContain('Invoice 88');
  expect(claude.requests).toHaveLength(1);
  expect(data).toMatchObject([{ added: 1 }, { added: 1 }]);
});
