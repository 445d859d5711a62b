import { expect, test } from 'vitest';
import { loadSecrets } from '../../../src/platform/secrets/secrets.js';
import { postgresUrl } from '../../support/database.js';
import { testHousehold } from '../../support/household.js';
import { receipt } from '../../support/vendor-mails.js';

test('a failing job is listed with its cause for those who may know, and can be retried', async () => {
  const home = await testHousehold();
  await home.connect('Sam', { isPrivate: true });
  expect(await home.json('jobs')).toEqual([]);
  const { sourceId } = await home.db.mailbox.findFirstOrThrow();
  const failure = {
    attempts: 9,
    error: 'It broke for sam@home.example',
    failingSince: new Date(),
    retryAt: new Date(Date.now() + 900_000),
  };
  await home.services.database.bookkeep((db) =>
    db.jobFailure.createMany({
      data: [
        { ...failure, name: 'mailbox.sync', subject: sourceId },
        { ...failure, name: 'ledger.review', subject: 'all', error: 'It broke on some bill' },
      ],
    }),
  );

  expect(await home.json('jobs', 'Sam')).toMatchObject([
    { name: 'ledger.review', error: null },
    { name: 'mailbox.sync', about: 'sam@home.example', attempts: 9, error: failure.error },
  ]);
  expect(await home.json('jobs')).toMatchObject([{ error: 'It broke on some bill' }, { about: null, error: null }]);
  expect(JSON.stringify(await home.run('jobs', 'Alex', 'slack'))).not.toMatch(/broke|sam@|mailbox/);

  await expect(home.run('jobs retry', 'Sam')).rejects.toThrow('Only an admin');
  await expect(home.run('jobs retry nonsense')).rejects.toThrow('No job called');
  expect((await home.send('jobs retry', {})).data).toEqual({ retried: 1 });
  expect(await home.json('jobs retry')).toEqual({ retried: 2 });
  await home.settle();
  expect(await home.json('jobs')).toEqual([]);
});

test.skipIf(postgresUrl)('after the key file is rotated, the running service still reads mail', async () => {
  const home = await testHousehold();
  await home.connect('Alex');
  const before = await home.db.connection.findFirstOrThrow();
  expect(await home.json('key rotate')).toMatchObject({ resealed: 1, keyFile: expect.stringMatching(/secret\.key$/) });
  expect(() => home.services.secrets.open(before.sealedSecret)).toThrow('Wrong secret key');
  await home.receive('Alex', receipt('Streamly', '2026-03-01', '15.49'));
  expect(await home.json('list')).toHaveLength(1);
});

test('a key in the environment is rotated to RENEWALS_NEW_SECRET_KEY, and never from a chat', async () => {
  const newKey = 'the-new-key-of-this-household';
  const home = await testHousehold({
    env: { RENEWALS_SECRET_KEY: 'the-old-key-of-this-household', RENEWALS_NEW_SECRET_KEY: newKey },
  });
  await home.connect('Alex');
  const token = home.services.secrets.open((await home.db.connection.findFirstOrThrow()).sealedSecret);
  await expect(home.send('key rotate', {})).rejects.toThrow('not a command here');
  const reply = await home.run('key rotate');
  expect(JSON.stringify(reply)).not.toContain(newKey);
  const { sealedSecret } = await home.db.connection.findFirstOrThrow();
  expect(loadSecrets({ ...home.services.config, secretKey: newKey }).open(sealedSecret)).toBe(token);
});

test('a failing job that may concern a private bill, mailbox or calendar is no row for anybody else', async () => {
  const home = await testHousehold();
  await home.connect('Sam', { isPrivate: true });
  await home.run('add Passport --next 2027-06-01 --lead P60D', 'Sam');
  const { key } = await home.db.calendarEntry.findFirstOrThrow();
  const failure = { attempts: 1, error: 'It broke', failingSince: new Date(), retryAt: new Date() };
  const data = [
    ...['action.send', 'decision.redraw', 'outbox.deliver', 'mailbox.sync'].map((name) => ({
      name,
      subject: 'erased',
    })),
    { name: 'calendar.sync', subject: key },
    { name: 'calendar.visits', subject: 'all' },
  ].map((job) => ({ ...job, ...failure }));
  await home.services.database.bookkeep((db) => db.jobFailure.createMany({ data }));
  expect((await home.run('jobs', 'Alex', 'slack')).data).toEqual([]);
  expect(await home.json('jobs', 'Sam')).toMatchObject([{ name: 'calendar.sync', about: 'Passport' }]);
  expect(await home.json('jobs')).toHaveLength(data.length);
});
