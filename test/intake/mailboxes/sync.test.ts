import { expect, onTestFinished, test, vi } from 'vitest';
import { mailboxJobs } from '../../../src/intake/mailboxes/jobs.js';
import { listenToProviders } from '../../../src/intake/connections/listen.js';
import { startJobs } from '../../../src/platform/jobs/start-jobs.js';
import { ADA, mailboxHousehold, receipt } from '../../support/google/mailbox-household.js';
import { plainMail } from '../../support/google/plain-mail.js';
import { startPubSub, SUBSCRIPTION, TOPIC } from '../../support/google/pubsub.js';
import { buildMail } from '../../support/mail-builder.js';

const WITH_TOPIC = { PUBSUB_TOPIC: TOPIC, PUBSUB_SUBSCRIPTION: SUBSCRIPTION };

async function connected(env = {}) {
  const home = await mailboxHousehold(env);
  for (const date of ['2026-03-20', '2026-04-20', '2026-05-20']) home.google.deliver(ADA, receipt(date));
  await home.connect();
  expect(await home.tick()).toEqual([]);
  return home;
}

test('a notification that comes three times reads its mail once, with no poll', async () => {
  const pubsub = await startPubSub();
  const { google, services, db } = await connected({ ...pubsub.env, RENEWALS_POLL_SECONDS: '3600' });
  const polls = google.calls('history').length;
  const jobs = await startJobs(services.database, mailboxJobs(services), services.log);
  const pull = await listenToProviders(services);
  onTestFinished(async () => {
    await Promise.all([pull.stop(), jobs.stop()]);
    pubsub.close();
  });
  await vi.waitFor(() => expect(google.calls('history').length).toBeGreaterThan(polls), 30_000);

  const { id } = google.deliver(ADA, receipt('2026-06-01', 'Moss'));
  for (let copy = 0; copy < 3; copy++) pubsub.publish(google.notification(ADA));
  pubsub.publish({ emailAddress: 'stranger@elsewhere.example', historyId: 1 });
  await vi.waitFor(async () => expect([await db.notice.count(), pubsub.unacknowledged()]).toEqual([4, 0]), 30_000);
  expect(google.calls('get').filter(({ url }) => url.pathname.endsWith(id))).toHaveLength(1);
});

test('sent mail, drafts and spam yield nothing; mail to oneself and mail rescued from spam do', async () => {
  const { google, db, tick } = await connected();
  const deliver = (vendor: string, ...labels: string[]) =>
    google.deliver(ADA, receipt('2026-06-01', vendor), { labels });
  const vendors = async () =>
    (await db.notice.groupBy({ by: ['vendor'], orderBy: { vendor: 'asc' } })).map(({ vendor }) => vendor);
  deliver('Sent', 'SENT');
  deliver('Draft', 'DRAFT');
  deliver('Moss', 'SENT', 'INBOX');
  const spam = deliver('Reed', 'SPAM');
  await tick();
  expect(await vendors()).toEqual(['Fernflix', 'Moss']);
  google.rescueFromSpam(ADA, spam.id);
  await tick();
  expect(await vendors()).toEqual(['Fernflix', 'Moss', 'Reed']);
});

test('a deleted mail and a failing one hold back neither the cursor nor the next mail', async () => {
  const { google, db, tick } = await connected();
  google.account(ADA).messages.delete(google.deliver(ADA, plainMail('Gone')).id);
  const failing = google.deliver(ADA, receipt('2026-06-01', 'Moss'));
  google.deliver(ADA, receipt('2026-06-01', 'Reed'));
  google.faults.choose((_, url) => (url.pathname.endsWith(failing.id) ? 500 : null));
  expect(await tick()).toMatchObject([{ name: 'mailbox.retry' }]);
  expect(await db.connection.findFirst()).toMatchObject({
    state: expect.stringContaining(google.notification(ADA).historyId),
    failingSince: null,
  });
  expect(await db.waitingMail.findMany()).toMatchObject([{ externalId: failing.id }]);
  expect(await db.notice.count()).toBe(4);
  google.faults.clear();
  expect(await tick()).toEqual([]);
  expect([await db.notice.count(), await db.waitingMail.count()]).toEqual([5, 0]);
});

test('a mail that fails for days is told of once, and recorded with the cause', async () => {
  const { google, services, db, tick, told } = await connected();
  const { id } = google.deliver(ADA, receipt('2026-06-01', 'Moss'));
  google.faults.inject('get', 403, Infinity);
  await tick();
  expect(await told('mailbox-')).toEqual([]);
  const data = { attempts: 20, failingSince: new Date(Date.now() - 4 * 86_400_000) };
  await services.database.write((writing) => writing.db.waitingMail.updateMany({ data }));
  await tick();
  expect(await tick()).toEqual([]);
  expect(await told('mailbox-')).toMatchObject([{ title: `I cannot read 1 mail in ${ADA}` }]);
  expect(await db.mail.findFirst({ where: { externalId: id } })).toMatchObject({
    verdict: 'unreadable',
    reason: expect.stringContaining('403'),
  });
});

test('the watch is renewed daily, and renewing it skips no mail', async () => {
  const { google, db, tick, pass } = await connected(WITH_TOPIC);
  await tick();
  expect(google.calls('watch')).toHaveLength(1);
  pass(1);
  google.deliver(ADA, receipt('2026-06-02', 'Moss'));
  google.faults.inject('history', 403);
  await tick();
  expect([google.calls('watch').length, await db.notice.count()]).toEqual([2, 4]);
});

test('while the watch fails for eight days mail comes by polling, and the owner is told once', async () => {
  const { google, db, ada, tick, pass, told } = await connected(WITH_TOPIC);
  google.faults.inject('watch', 403, Infinity);
  for (let day = 1; day <= 8; day++) {
    pass(1);
    if (day === 8) google.deliver(ADA, receipt('2026-06-09', 'Moss'));
    await tick();
  }
  expect(await db.notice.count()).toBe(4);
  expect(await told('connection-')).toMatchObject([{ to: ada.id, card: expect.stringContaining('I still poll') }]);
  google.faults.clear();
  await tick();
  expect(await told('connection-')).toMatchObject([{ title: `${ADA} works again` }]);
});

test('a short outage is silent, and a long one is told once', async () => {
  const { google, tick, pass, told } = await connected(WITH_TOPIC);
  google.faults.inject('*', 503, Infinity);
  await tick();
  expect(await told('connection-')).toEqual([]);
  for (const days of [1, 1]) {
    pass(days);
    await tick();
  }
  expect(await told('connection-')).toMatchObject([{ title: `I cannot read ${ADA}` }]);
});

test('ten days offline, a rise on day 3 and a forgotten history id: the gap is rescanned and one card raised', async () => {
  const { google, db, tick, pass, told } = await connected();
  const text = 'The price of your monthly Fernflix subscription will increase from $12.99 to $15.99 on June 20, 2026.';
  google.deliver(
    ADA,
    buildMail({
      from: 'Fernflix <billing@fernflix.example>',
      subject: 'Your price is changing',
      date: '2026-06-04',
      text,
    }),
  );
  google.forgetHistory(ADA);
  pass(10);
  await tick();
  google.forgetHistory(ADA);
  await tick();
  expect(await db.decision.findMany({ include: { findings: true } })).toMatchObject([
    { findings: [{ kind: 'price_rise' }] },
  ]);
  expect(google.calls('get')).toHaveLength(4);
  expect(await told('baseline:')).toHaveLength(1);
});

test.each([
  [8, 'still in Testing'],
  [2, 'changed Google password'],
])('invalid_grant on day %i: one message naming the cause, no more calls, and it catches up', async (days, cause) => {
  const { google, db, ada, tick, pass, told, connect } = await connected(WITH_TOPIC);
  pass(days);
  google.revoke(ADA);
  google.deliver(ADA, receipt('2026-06-02', 'Moss'));
  expect(await tick()).toEqual([]);
  const calls = google.calls().length;
  pass(1);
  await tick();
  expect(google.calls()).toHaveLength(calls);
  expect(await told('connection-')).toMatchObject([
    { to: ada.id, title: `Please reconnect ${ADA}`, card: expect.stringContaining(cause) },
  ]);

  expect(await connect()).toMatchObject({ isReconnection: true });
  await tick();
  expect(await db.notice.count()).toBe(4);
  expect(await told('connection-')).toMatchObject([{ title: `${ADA} is connected again` }]);
});

test('a stop does not wait for a Google that hangs, and is not taken for a failure', async () => {
  const { google, services, db } = await connected();
  const polls = google.calls('history').length;
  google.faults.inject('history', 'timeout', Infinity);
  const jobs = await startJobs(services.database, mailboxJobs(services), services.log);
  await expect.poll(() => google.calls('history').length).toBeGreaterThan(polls);
  await jobs.stop();
  expect(google.calls('history')).toHaveLength(polls + 1);
  expect(await db.connection.findFirst()).toMatchObject({ failingSince: null });
});
