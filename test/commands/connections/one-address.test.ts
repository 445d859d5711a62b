import { expect, test } from 'vitest';
import { saveConnection } from '../../../src/intake/connections/connect.js';
import { imap } from '../../../src/providers/imap/imap.js';
import { testHousehold, type TestHousehold } from '../../support/household.js';
import { receipts } from '../../support/vendor-mails.js';

const SAM = 'sam@home.example';

/** What a sign-in to an IMAP server leaves. */
async function signIn(home: TestHousehold, as: string, name: string, host: string) {
  const state = { imap: `imaps://${host}`, smtp: null, user: name, receiver: '', vouchedHosts: [] };
  const grant = { name, login: `${name} at ${host}`, secret: 'a word', remember: () => state, missing: [] };
  return saveConnection(
    home.services,
    { provider: imap, memberId: (await home.member(as)).id, isPrivate: false },
    grant,
  );
}

test("a server of one's own tells nothing of a private mailbox, and keeps nobody from connecting theirs", async () => {
  const home = await testHousehold();
  await home.connect('Sam', { isPrivate: true });
  const { id: _id, address: _address, ...ofNobodys } = await signIn(home, 'Alex', 'nobody@home.example', 'own.example');
  expect(await signIn(home, 'Alex', SAM, 'own.example')).toMatchObject(ofNobodys);
  expect((await home.run(`reconnect ${SAM}`, 'Sam', 'web')).card.title).toBe('Connect Gmail');
  await home.run(`disconnect ${SAM} --forget`);
  expect(await home.json('mailboxes', 'Sam')).toMatchObject([{ owner: 'Alex' }, { owner: 'Sam', status: 'ok' }]);
});

test('a disconnected shared mailbox passes only to whoever signs in to the same account', async () => {
  const home = await testHousehold({ members: ['Alex', 'Sam', 'Kim'] });
  const { id } = await signIn(home, 'Sam', SAM, 'mail.example');
  await expect(signIn(home, 'Kim', SAM, 'own.example')).rejects.toThrow('another member');
  await home.run(`disconnect ${SAM}`, 'Sam');
  expect((await signIn(home, 'Kim', SAM, 'own.example')).id).not.toBe(id);
  expect(await home.db.source.findUnique({ where: { id } })).toMatchObject({ ownerId: (await home.member('Sam')).id });
  expect((await signIn(home, 'Alex', SAM, 'mail.example')).id).toBe(id);
});

test('mail with no Message-ID counts once in two mailboxes', async () => {
  const home = await testHousehold();
  for (const raw of receipts('Streamly', '2026-02-25', 3, '15.49')) {
    const bare = Buffer.from(String(raw).replace(/^Message-ID:.*\r\n/m, ''));
    for (const name of ['alex', 'sam'])
      home.google.deliver(`${name}@home.example`, bare, { receivedAt: new Date('2026-02-26') });
  }
  await home.connect('Alex');
  await home.connect('Sam');
  expect([await home.db.notice.count(), await home.db.charge.count(), await home.db.decision.count()]).toEqual([
    6, 3, 0,
  ]);
});
