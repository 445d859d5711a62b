import { expect, onTestFinished, test } from 'vitest';
import { openProviders } from '../../../src/app/open-services.js';
import { openCalendar, openMailbox } from '../../../src/ledger/connections.js';
import { configFrom } from '../../../src/platform/config/config.js';
import { microsoftClient } from '../../../src/providers/microsoft/client.js';
import { connectOutlook } from '../../../src/providers/microsoft/connect.js';
import { mailboxContract } from '../../ports/mailbox-contract.js';
import { testHousehold } from '../../support/household.js';
import { startMicrosoft } from '../../support/microsoft/microsoft.js';
import { answerTo, priceChange, receipts } from '../../support/vendor-mails.js';

const [ALEX, BILLING] = ['alex@firm.example', 'billing@firm.example'];

async function standIn(now: string) {
  const microsoft = await startMicrosoft(() => new Date(now));
  onTestFinished(microsoft.close);
  return { microsoft, env: { ...microsoft.env, RENEWALS_NOW: now } };
}

mailboxContract(
  'Outlook',
  async () => {
    const { microsoft, env } = await standIn('2026-03-20T09:00:00Z');
    const config = configFrom(env);
    return {
      client: microsoftClient(config, () => config.now!)!,
      async signIn() {
        const attempt = await connectOutlook.begin(config, {}, 'http://127.0.0.1:1/');
        return connectOutlook.finish(config, attempt, microsoft.consent(attempt.url, ALEX));
      },
      deliver: (raw, receivedAt) => microsoft.deliver(ALEX, raw, receivedAt),
      recipients: async () => microsoft.sent.map(({ to }) => to),
      loseTrack: microsoft.loseTrack,
      revoke: () => microsoft.revoke(),
    };
  },
  ['loseTrack', 'revoke'],
);

async function firm() {
  const { microsoft, env } = await standIn('2026-03-01T12:00:00Z');
  const home = await testHousehold({ env });
  async function connect(flags = '', withheld = '') {
    const { link } = (await home.run(`connect outlook ${flags}`, 'Alex', 'teams')).data;
    return home.send('connect finish', { address: microsoft.consent(link, ALEX, withheld) });
  }
  const restart = () =>
    Object.assign(home.services, openProviders(home.services.providers, home.services.config, home.services.clock));
  return { microsoft, home, connect, restart };
}

test('a shared mailbox is read, and its cancellation leaves once though Graph answers 503', async () => {
  const { microsoft, home, connect } = await firm();
  const stamped = {
    authentication: 'none',
    headers: { 'Authentication-Results': 'spf=pass; dmarc=pass header.from=streamly.example' },
  } as const;
  for (const raw of receipts('Streamly', '2026-02-25', 3, '15.49', stamped))
    microsoft.deliver(BILLING, raw, new Date('2026-02-25'), 'archive');
  await expect(connect(`--shared ${BILLING}`)).rejects.toThrow('Full Access');
  microsoft.delegates[BILLING] = ALEX;
  await connect(`--shared ${BILLING}`);
  await home.settle();
  const rise = microsoft.deliver(
    BILLING,
    priceChange('Streamly', '2026-03-01', ['15.49', '17.99'], '2026-03-25', stamped),
  );
  await home.settle();
  microsoft.move(rise, 'archive');
  microsoft.sendFaults.push(503);
  await home.press(home.openCards()[0]!, 'Cancel');
  expect(await home.settle()).toEqual([]);
  expect(microsoft.sent).toMatchObject([{ owner: BILLING, to: 'billing@streamly.example' }]);
  microsoft.deliver(
    BILLING,
    answerTo(microsoft.sent[0]!, '2026-03-01', 'Your subscription has been cancelled.', { subject: 'Ticket 12' }),
  );
  await home.settle();
  expect(await home.json('show Streamly')).toMatchObject({ status: 'cancelled' });
  expect(await home.db.mail.count({ where: { authentication: 'pass' } })).toBe(4);
});

test('a send that is turned down has not left, and leaves no draft', async () => {
  const { microsoft, home, connect } = await firm();
  await connect();
  const mailbox = openMailbox(home.services, await home.db.connection.findFirstOrThrow());
  const mail = {
    actionId: 'a',
    from: { name: '', address: ALEX },
    to: 'help@fernflix.example',
    subject: 'Stop',
    text: '',
  };
  microsoft.sendFaults.push(403, 429);
  await expect(mailbox.send(mail)).rejects.toMatchObject({ worthRetrying: false });
  expect(microsoft.mails).toEqual([]);
  await expect(mailbox.send(mail)).rejects.toMatchObject({ worthRetrying: true });
  expect(microsoft.sent).toEqual([]);
});

test('a deadline appears once, follows its bill and leaves, across restarts and replaced refresh tokens', async () => {
  const { microsoft, home, connect, restart } = await firm();
  await connect('--read-calendar');
  microsoft.events.set('gym', { subject: 'Swim', start: { dateTime: '2026-10-01T18:00:00' } });
  const deadlines = () =>
    [...microsoft.events.values()].filter(({ isAllDay }) => isAllDay).map(({ start }) => start.dateTime.slice(0, 7));
  for (const [line, months] of [
    ['add Harbour --amount 480 --every P1Y --next 2026-12-05', ['2026-12']],
    ['edit Harbour --next 2026-11-10', ['2026-11']],
  ] as const) {
    microsoft.expireTokens();
    restart();
    await home.run(line);
    expect([await home.settle(), deadlines()]).toEqual([[], months]);
  }
  const calendar = openCalendar(home.services, await home.db.connection.findFirstOrThrow(), 'read');
  expect(await calendar!.list('2026-01-01', '2026-12-31')).toEqual([
    { date: '2026-10-01', title: 'Swim', location: '' },
  ]);
  await home.run('edit Harbour --status cancelled');
  expect([await home.settle(), deadlines()]).toEqual([[], []]);

  microsoft.revoke();
  await home.settle();
  expect(await home.json('connections')).toMatchObject([
    { name: ALEX, status: 'revoked', problem: expect.stringContaining('Microsoft has ended') },
  ]);
  expect((await connect('', 'Mail.Send')).data).toMatchObject({ isReconnection: true, missing: ['send mail'] });
  expect((await home.run(`disconnect ${ALEX}`)).text).toContain('myapps.microsoft.com');
});

test('an unknown app and a consent that needs an admin are named', async () => {
  const { microsoft, env } = await standIn('2026-03-01T12:00:00Z');
  const config = configFrom({ ...env, MICROSOFT_CLIENT_ID: 'another' });
  const attempt = await connectOutlook.begin(config, {}, 'http://127.0.0.1:1/');
  await expect(connectOutlook.finish(config, attempt, microsoft.consent(attempt.url, ALEX))).rejects.toThrow(
    'Check MICROSOFT_CLIENT_ID',
  );
  const denied = `http://127.0.0.1:1/?error=access_denied&error_description=AADSTS90094%3A+no&state=${attempt.state}`;
  await expect(connectOutlook.finish(config, attempt, denied)).rejects.toThrow('An admin');
});
