import { expect, test } from 'vitest';
import { ADA, BEN, mailboxHousehold, receipt } from '../../support/google/mailbox-household.js';
import { SUBSCRIPTION, TOPIC } from '../../support/google/pubsub.js';

async function twoMailboxes(isPrivate: boolean) {
  const home = await mailboxHousehold({ PUBSUB_TOPIC: TOPIC, PUBSUB_SUBSCRIPTION: SUBSCRIPTION });
  home.google.deliver(ADA, receipt('2026-04-20'));
  home.google.deliver(BEN, receipt('2026-05-20'));
  await home.connect(ADA, home.ada);
  await home.connect(BEN, home.ben, isPrivate);
  await home.tick();
  return home;
}

test('a private mailbox does not exist for an admin, and a shared one is not for others to change', async () => {
  const { ada, ben, run } = await twoMailboxes(true);
  expect((await run(ben, 'mailboxes')).data).toMatchObject([
    { address: ADA, watched: true },
    { address: BEN, private: true },
  ]);
  expect(JSON.stringify(await run(ada, 'mailboxes'))).not.toContain(BEN);
  await expect(run(ada, 'mailbox disconnect', { mailbox: BEN })).rejects.toThrow('There is no mailbox');
  await expect(run(ben, 'mailbox reread', { mailbox: 'ada' })).rejects.toThrow('Only its owner or an admin');
});

test('a reread replaces a wrong reading under the same bill, and keeps that of a deleted mail', async () => {
  const { google, services, db, ada, run, tick } = await twoMailboxes(false);
  const deleted = google.deliver(ADA, receipt('2026-05-25', 'Moss'));
  await tick();
  google.account(ADA).messages.delete(deleted.id);
  const bills = () => db.bill.findMany({ select: { id: true, state: true }, orderBy: { id: 'asc' } });
  const before = await bills();
  await services.database.write((writing) => writing.db.notice.updateMany({ data: { amountMinor: 1 } }));

  expect((await run(ada, 'mailbox reread')).data).toEqual({ address: ADA, mails: 2 });
  expect(await tick()).toEqual([]);
  const notices = await db.notice.findMany({ orderBy: { mail: { date: 'asc' } } });
  expect(notices.map(({ amountMinor }) => amountMinor)).toEqual([1299n, 1n, 1n]);
  expect(await bills()).toEqual(before);
});

test('disconnecting gives the access back and keeps the bills, and connecting again reads only what is new', async () => {
  const { google, db, ben, run, tick, connect } = await twoMailboxes(false);
  expect((await run(ben, 'mailbox disconnect')).data).toEqual({ address: BEN, forgotten: false, revoked: true });
  expect([google.isGranted(BEN), google.account(BEN).watchedTopic, google.isGranted(ADA)]).toEqual([false, null, true]);
  google.deliver(BEN, receipt('2026-06-01', 'Moss'));
  await tick();
  expect([await db.mailbox.count(), await db.notice.count()]).toEqual([1, 2]);
  await connect(BEN, ben);
  await tick();
  expect([await db.notice.count(), google.calls('get').length]).toEqual([3, 3]);
});

test('forgetting leaves no trace of a bill known only from that mailbox, even while Google is down', async () => {
  const { google, db, ben, run, tick } = await twoMailboxes(false);
  google.deliver(BEN, receipt('2026-06-01', 'Moss'));
  await tick();
  const everything = async () => {
    const tables = [
      db.bill.findMany(),
      db.notice.findMany(),
      db.mail.findMany(),
      db.event.findMany(),
      db.message.findMany(),
      db.finding.findMany(),
    ];
    return JSON.stringify(await Promise.all(tables), (_, value) => (typeof value === 'bigint' ? String(value) : value));
  };
  expect(await everything()).toMatch(/moss/i);

  google.faults.inject('*', 403, Infinity);
  expect((await run(ben, 'mailbox disconnect', { forget: true })).data).toMatchObject({ revoked: false });
  expect(await everything()).not.toMatch(/moss/i);
  expect(await db.bill.findMany({ include: { charges: true } })).toMatchObject([
    { state: 'live', charges: [{ date: '2026-04-20' }] },
  ]);
});
