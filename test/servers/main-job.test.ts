import { expect, onTestFinished, test } from 'vitest';
import { addressOf } from '../support/household.js';
import { liveHousehold } from '../support/live-household.js';
import { spawnProgram } from '../support/program.js';
import { PASSWORD, startDovecot } from '../support/servers/dovecot.js';
import { startRadicale } from '../support/servers/radicale.js';
import { startSmtp } from '../support/servers/smtp.js';
import { answerTo, priceChange, receipts } from '../support/vendor-mails.js';

const ALEX = addressOf('Alex');

test('on Dovecot and Radicale, a price rise becomes one card, one mail and one copy in Sent, with no poll', async () => {
  const [live, dovecot, radicale] = await Promise.all([
    liveHousehold({ pubsubBy: 'pull' }),
    startDovecot(),
    startRadicale(),
  ]);
  const { cert, key, path } = dovecot.certificate;
  const smtp = await startSmtp({ cert, key, secure: true });
  onTestFinished(async () => {
    for (const server of [dovecot, radicale, smtp]) await server.close();
  });
  const { home, slack } = live;
  const deliver = (raw: Uint8Array, folder?: string) =>
    dovecot.deliver(ALEX, raw, new Date('2026-03-01T11:00:00Z'), folder);
  const outputs: string[] = [];
  async function connect(password: string, ...words: string[]) {
    const { child, ended } = spawnProgram(live.env, ['connect', ...words, '--password-stdin']);
    child.stdin.end(`${password}\r\n`);
    const { code, stdout, stderr } = await ended;
    outputs.push(stdout, stderr);
    return `${code} ${stdout}${stderr}`;
  }
  dovecot.addUser(ALEX);
  radicale.setPassword('alex');
  for (const raw of receipts('Streamly', '2026-02-25', 12, '15.49')) deliver(raw, 'Archive');
  const imap = [
    'imap',
    ALEX,
    '--imap',
    `imaps://127.0.0.1:${dovecot.tlsPort}`,
    '--smtp',
    `smtps://localhost:${smtp.port}`,
  ];
  expect(await connect(PASSWORD, ...imap)).toMatch(/^1 .*certificate that is not trusted/);
  Object.assign(live.env, { NODE_EXTRA_CA_CERTS: path, RENEWALS_LOG_LEVEL: 'debug' });
  expect(await connect(PASSWORD, ...imap, '--receiver', 'mx.google.com')).toMatch(/^0 alex@home.example is connected/);
  expect(await connect(PASSWORD, 'calendar', radicale.url, '--user', 'alex')).toMatch(/^0 /);
  const service = await live.restart();
  await slack.waitFor('channel', 'recurring bill');

  deliver(priceChange('Streamly', '2026-03-01', ['15.49', '17.99'], '2026-03-25'));
  const card = await slack.waitFor('channel', 'Streamly is raising its price');
  await slack.press('Alex', card, 'Cancel');
  await slack.waitFor('channel', 'was sent to billing@streamly.example');
  deliver(answerTo(smtp.taken[0]!, '2026-03-01', 'Your subscription has been cancelled.'));
  await expect.poll(async () => (await home.json('show Streamly')).status).toBe('cancelled');
  await home.run('add Harbour --amount 480 --every P1Y --next 2026-12-01');
  await expect.poll(() => radicale.eventsOf('alex')).toEqual([expect.stringContaining('Last day to cancel Harbour')]);

  expect(smtp.taken).toMatchObject([{ user: ALEX, to: 'billing@streamly.example' }]);
  expect(dovecot.mailsIn(ALEX, 'Sent')).toHaveLength(1);
  expect(dovecot.mailsIn(ALEX).map(({ flags }) => flags)).toEqual(['', '']);
  expect(slack.shownTo('channel').filter(({ text }) => text.includes('is raising'))).toHaveLength(1);
  const { code, stdout, stderr } = await service.stop();
  expect(code).toBe(0);
  const stored = [
    await home.db.connection.findMany(),
    await home.db.event.findMany(),
    await home.db.message.findMany(),
  ];
  expect(JSON.stringify([outputs, stdout, stderr, stored])).not.toContain('correct horse');
});
