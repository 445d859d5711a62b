import { expect, test } from 'vitest';
import { scanJob } from '../../../src/intake/mailboxes/scan.js';
import { syncJob } from '../../../src/intake/mailboxes/sync.js';
import { changeState } from '../../../src/ledger/connections.js';
import { writeLedger } from '../../../src/ledger/ledger.js';
import { ADA, mailboxHousehold, receipt } from '../../support/google/mailbox-household.js';
import { plainMail } from '../../support/google/plain-mail.js';
import { addressOf, testHousehold } from '../../support/household.js';

const running = new AbortController().signal;
const chatter = (index: number) => plainMail(`Lunch ${index}?`, new Date(Date.UTC(2026, 4, 25, 0, index)));

test('a backfill reads 13 months, bills first and behind new mail, and ends in one summary and no card', async () => {
  const { google, services, db, ada, connect, tick, run, told } = await mailboxHousehold();
  google.behaviour.pageSize = 20;
  google.deliver(ADA, receipt('2025-04-20', 'Ancient'));
  const bills = ['2025-05-20', '2026-04-20', '2026-05-20'].map((date) => google.deliver(ADA, receipt(date)).id);
  for (let index = 0; index < 22; index++) google.deliver(ADA, chatter(index));
  await connect();
  const { sourceId } = await db.mailbox.findFirstOrThrow();

  // Each step has a job of its own making, as after a restart: the likely bills listed and read, two pages of everything, one batch.
  for (let step = 0; step < 5; step++) await scanJob(services).run(sourceId, running);
  expect(
    google
      .calls('get')
      .slice(0, 3)
      .map(({ url }) => url.pathname.split('/').at(-1)),
  ).toEqual(bills.toReversed());
  expect((await run(ada, 'mailboxes')).data).toMatchObject([{ status: 'reading', progress: { read: 23, total: 25 } }]);
  expect(await told('baseline:')).toEqual([]);

  const fresh = google.deliver(ADA, plainMail('Dinner?', services.clock()));
  await syncJob(services).run(sourceId, running);
  expect([await db.mail.count({ where: { externalId: fresh.id } }), await db.waitingMail.count()]).toEqual([1, 2]);

  expect(await tick()).toEqual([]);
  expect(google.calls('get')).toHaveLength(26);
  expect([await db.notice.count(), await db.decision.count()]).toEqual([3, 0]);
  expect(await told('baseline:')).toMatchObject([{ to: null, card: expect.stringContaining('155.88') }]);
  expect((await run(ada, 'mailboxes')).data).toMatchObject([{ status: 'ok', progress: null }]);
});

test('an outage in a backfill loses nothing, and holds the summary back', async () => {
  const { google, db, connect, tick, told } = await mailboxHousehold();
  for (const month of [1, 2, 3, 4, 5]) google.deliver(ADA, receipt(`2026-0${month}-20`));
  await connect();
  google.faults.inject('get', 'rate_403', Infinity);
  expect(await tick()).not.toEqual([]);
  expect(await told('baseline:')).toEqual([]);
  google.faults.clear();
  expect(await tick()).toEqual([]);
  expect([await db.notice.count(), (await told('baseline:')).length]).toEqual([5, 1]);
});

test('a backfill outlives a refused search for likely bills and a page token that has expired', async () => {
  const { google, db, connect, tick } = await mailboxHousehold();
  google.behaviour.pageSize = 2;
  for (const month of [3, 4, 5]) google.deliver(ADA, receipt(`2026-0${month}-20`));
  await connect();
  google.faults.choose((operation) =>
    operation === 'list' && [1, 3, 7].includes(google.calls('list').length) ? 400 : null,
  );
  expect(await tick()).toEqual([]);
  expect([await db.notice.count(), google.calls('get').length]).toEqual([3, 3]);
});

test('a backlog of new mail goes to the background', async () => {
  const { google, services, db, connect, tick } = await mailboxHousehold();
  await connect();
  await tick();
  for (let index = 0; index < 51; index++) google.deliver(ADA, chatter(index));
  await syncJob(services).run((await db.mailbox.findFirstOrThrow()).sourceId, running);
  expect(await db.waitingMail.count({ where: { background: true } })).toBe(51);
  await tick();
  expect(await db.mail.count()).toBe(51);
});

test.each(['a backlog is read newest first', 'an older mail is put aside'])(
  'what leans on history waits while %s, and no longer',
  async (kind) => {
    const home = await testHousehold({ today: '2026-03-01' });
    await home.connect('Alex');
    await home.goTo('2026-06-01');
    const deliver = (raw: Uint8Array) => home.google.deliver(addressOf('Alex'), raw).id;
    const older = deliver(receipt('2026-02-01'));
    for (const date of ['2026-05-01', '2026-06-01']) deliver(receipt(date));
    deliver(receipt('2026-06-01', 'Reed'));
    if (kind.includes('backlog')) for (let index = 0; index < 48; index++) deliver(chatter(index));
    else {
      home.google.faults.choose((_, url) => (url.pathname.endsWith(older) ? 403 : null));
      await home.settle();
      home.google.faults.clear();
    }
    await home.settle();
    expect(await home.db.decision.findMany({ include: { bill: true } })).toMatchObject([
      { state: 'open', bill: { vendor: 'Reed' } },
    ]);
  },
);

test('a rate limit pauses the whole mailbox until the end that Gmail gives, and blames no mail', async () => {
  const { google, services, db, connect, tick } = await mailboxHousehold();
  for (const month of [3, 4, 5]) google.deliver(ADA, receipt(`2026-0${month}-20`));
  await connect();
  google.faults.choose((operation) => {
    if (operation === 'get') google.account(ADA).limitedUntil = new Date(Date.now() + 3 * 3_600_000);
    return null;
  });
  expect(await tick()).toMatchObject([{ error: expect.stringContaining('left alone until') }]);
  const asked = google.calls().length;
  await tick();
  expect(google.calls().length).toBe(asked);
  expect(google.calls('get')).toHaveLength(1);
  expect(await db.waitingMail.count({ where: { attempts: 0 } })).toBe(3);

  google.faults.clear();
  google.account(ADA).limitedUntil = null;
  await services.database.write((write) => write.db.connection.updateMany({ data: { pausedUntil: new Date() } }));
  expect(await tick()).toEqual([]);
  expect(await db.notice.count()).toBe(3);
});

test('a backfill fetches no spam, drafts, sent mail or photographs, and a gap brings what was sent since', async () => {
  const { google, connect, tick, pass } = await mailboxHousehold();
  const large = (name: string) => `${chatter(0)}\r\nContent-Type: x/y; name="${name}"\r\n${'0'.repeat(1_100_000)}`;
  for (const label of ['SPAM', 'DRAFT', 'SENT']) google.deliver(ADA, receipt('2026-05-20'), { labels: [label] });
  google.deliver(ADA, large('beach.jpg'));
  const wanted = [
    google.deliver(ADA, receipt('2026-05-20'), { labels: ['SENT', 'INBOX'] }),
    google.deliver(ADA, receipt('2026-04-20'), { labels: ['TRASH'] }),
    google.deliver(ADA, large('0042.pdf')),
  ];
  await connect();
  await tick();
  pass(20);
  wanted.push(google.deliver(ADA, plainMail('Re: my account', new Date('2026-06-10')), { labels: ['SENT'] }));
  google.forgetHistory(ADA);
  await tick();
  expect(google.calls('get').map(({ url }) => url.pathname.split('/').at(-1))).toEqual(wanted.map(({ id }) => id));
});

test("findings do not wait for unlikely mail, which waits for the next day's bytes while new mail is read", async () => {
  const home = await testHousehold({ today: '2026-06-01' });
  const deliver = (raw: string | Uint8Array) => home.google.deliver(addressOf('Alex'), raw);
  for (let index = 0; index < 25; index++) deliver(chatter(index));
  deliver(receipt('2026-06-01', 'Reed'));
  home.google.faults.choose((operation) => {
    if (operation === 'get' && home.google.calls('get').length === 2)
      void writeLedger(home.services, async (writing) => {
        const { id } = await writing.db.connection.findFirstOrThrow();
        await changeState(writing, id, (state) => ({ ...state, downloadedKb: 999_999 }));
      });
    return null;
  });
  await home.connect('Alex');
  expect(await home.db.waitingMail.count()).toBe(5);
  expect(await home.db.decision.findMany({ include: { bill: true } })).toMatchObject([{ bill: { vendor: 'Reed' } }]);
  await home.receive('Alex', receipt('2026-06-01', 'Moss'));
  expect([await home.db.notice.count(), await home.db.waitingMail.count()]).toEqual([2, 5]);

  await home.goTo('2026-06-03');
  expect(await home.db.waitingMail.count()).toBe(0);
});
