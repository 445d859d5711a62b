import { afterEach, beforeEach, expect, test } from 'vitest';
import { AccessRevoked } from '../../../../src/ports/connection.js';
import { openGoogleAccount, type GoogleAccount } from '../../../../src/providers/google/account/open-account.js';
import { StalePage } from '../../../../src/ports/mailbox.js';
import { startGoogle, type GoogleStandIn } from '../../../support/google/google.js';
import { plainMail } from '../../../support/google/plain-mail.js';

const ADA = 'ada@household.example';
let google: GoogleStandIn;
let gmail: GoogleAccount['gmail'];

beforeEach(async () => {
  google = await startGoogle({ pageSize: 2 });
  gmail = openGoogleAccount(google.settings, google.grant(ADA), { pauseMs: 1 }).gmail;
});
afterEach(() => google.close());

test('follows history over pages, and keeps a cursor too big for a number', async () => {
  const { cursor } = await gmail.profile();
  const ids = ['a', 'b', 'c', 'd', 'e'].map((subject) => google.deliver(ADA, plainMail(subject)).id);
  const added = (await gmail.addedSince(cursor))!;
  expect(added).toEqual({ ids, cursor: String(BigInt(cursor) + 35n) });
  expect(await gmail.addedSince(added.cursor)).toEqual({ ids: [], cursor: added.cursor });
});

test('a mail rescued from spam counts as arriving', async () => {
  const { id } = google.deliver(ADA, plainMail('a'), { labels: ['SPAM'] });
  const { cursor } = await gmail.profile();
  google.rescueFromSpam(ADA, id);
  expect((await gmail.addedSince(cursor))?.ids).toEqual([id]);
});

test('a forgotten cursor or page is stale', async () => {
  const { cursor } = await gmail.profile();
  google.forgetHistory(ADA);
  expect(await gmail.addedSince(cursor)).toBeNull();
  await expect(gmail.list({ after: new Date(0), page: 'expired' })).rejects.toThrow(StalePage);
});

test('lists a window newest first, page by page, or only the likely bills', async () => {
  const [, first, second, third] = ['Old receipt', 'Your receipt', 'Lunch?', 'Photos', 'Late receipt'].map(
    (subject, month) => google.deliver(ADA, plainMail(subject, new Date(Date.UTC(2026, month, 15)))).id,
  );
  const window = { after: new Date('2026-02-01'), before: new Date('2026-05-01') };
  const page = await gmail.list(window);
  expect(page.ids).toEqual([third, second]);
  expect(await gmail.list({ ...window, page: page.nextPage! })).toEqual({ ids: [first], nextPage: null });
  expect((await gmail.list({ ...window, likelyBills: true })).ids).toEqual([first]);
});

test.each([
  [['INBOX'], 'inbox'],
  [[], 'inbox'],
  [['SENT', 'INBOX'], 'inbox'],
  [['SENT'], 'sent'],
  [['SENT', 'TRASH'], 'sent'],
  [['DRAFT'], 'drafts'],
  [['SPAM'], 'spam'],
  [['TRASH'], 'trash'],
])('mail labelled %j is in %s', async (labels, folder) => {
  const raw = Buffer.concat([Buffer.from(plainMail('a')), Buffer.from([0xfb, 0xff, 0xfe])]);
  const { id, receivedAt } = google.deliver(ADA, raw, { labels });
  expect(await gmail.fetch(id, 'now')).toEqual({
    id,
    threadId: id,
    raw,
    receivedAt,
    folder,
    isAlsoSent: labels.includes('SENT'),
  });
});

test('a passing 404 is tried again, and a lasting one means that the mail is gone', async () => {
  const { id } = google.deliver(ADA, plainMail('a'));
  google.faults.inject('get', 404);
  expect(await gmail.fetch(id, 'now')).toMatchObject({ id });
  expect(await gmail.fetch('gone', 'now')).toBeNull();
});

test.each([429, 'rate_403', 500, 'lost_reply'] as const)(
  'a read outlasts %s three times, but not four',
  async (fault) => {
    google.faults.inject('profile', fault, 3);
    expect((await gmail.profile()).address).toBe(ADA);
    google.faults.inject('profile', fault, 4);
    await expect(gmail.profile()).rejects.toThrow(/^Google/);
    expect(google.calls('profile')).toHaveLength(8);
  },
);

test('any other 403 is not repeated', async () => {
  google.faults.inject('watch', 403);
  await expect(gmail.watch('projects/p/topics/t')).rejects.toThrow('Google answered 403');
  expect(google.calls('watch')).toHaveLength(1);
});

test('one access token serves until Google refuses it', async () => {
  await Promise.all([gmail.profile(), gmail.profile()]);
  expect(google.calls('token')).toHaveLength(1);
  google.expireAccessTokens();
  expect((await gmail.profile()).address).toBe(ADA);
  google.revoke(ADA);
  await expect(gmail.profile()).rejects.toThrow(AccessRevoked);
  expect(google.calls('token')).toHaveLength(3);
});

test('background reads wait for quota while new mail goes ahead', async () => {
  const paced = openGoogleAccount(google.settings, google.grant(ADA), { unitsPerMinute: 300 }).gmail;
  const { id } = google.deliver(ADA, plainMail('a'));
  for (let count = 0; count < 4; count++) await paced.fetch(id, 'background');
  const stop = new AbortController();
  const waiting = paced.fetch(id, 'background', stop.signal);
  await paced.fetch(id, 'now');
  stop.abort();
  await expect(waiting).rejects.toThrow(/abort/);
  expect(google.calls('get')).toHaveLength(5);
});
