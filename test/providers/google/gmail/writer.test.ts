import PostalMime from 'postal-mime';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { AccessRevoked } from '../../../../src/ports/connection.js';
import { openGoogleAccount, type GoogleAccount } from '../../../../src/providers/google/account/open-account.js';
import { NotSent, type OutgoingMail } from '../../../../src/ports/mailbox.js';
import { askedPauseMs } from '../../../../src/platform/jobs/backoff.js';
import { startGoogle, type GoogleStandIn } from '../../../support/google/google.js';
import { plainMail } from '../../../support/google/plain-mail.js';

const ADA = 'ada@household.example';
const mail: OutgoingMail = {
  actionId: 'action-1',
  from: { name: 'Ada Ström', address: ADA },
  to: 'help@fernflix.example',
  subject: 'Kündigung: please cancel',
  text: 'Please cancel my plan.\nThank you.',
};
let google: GoogleStandIn;
let gmail: GoogleAccount['gmail'];

beforeEach(async () => {
  google = await startGoogle();
  gmail = openGoogleAccount(google.settings, google.grant(ADA), { pauseMs: 1 }).gmail;
});
afterEach(() => google.close());

const failureOf = (sending: Promise<unknown>) =>
  sending.then(
    () => expect.unreachable('it was sent'),
    (error: unknown) => error,
  );

test('answers in the thread, or outside it once the thread is deleted', async () => {
  const { id, threadId } = google.deliver(
    ADA,
    `Message-ID: <receipt@fernflix.example>\r\n${plainMail('Your receipt')}`,
  );
  const replyTo = { threadId, messageId: 'receipt@fernflix.example' };
  const sent = await gmail.send({ ...mail, replyTo });
  expect(await google.sentBy(ADA)).toMatchObject([
    {
      ...sent,
      threadId,
      to: mail.to,
      subject: mail.subject,
      actionId: 'action-1',
      inReplyTo: '<receipt@fernflix.example>',
    },
  ]);
  for (const each of [id, sent.id]) google.account(ADA).messages.delete(each);
  expect((await gmail.send({ ...mail, replyTo })).threadId).not.toBe(threadId);
});

test('a follow-up that nobody has answered names the Message-ID that Gmail gave the first mail', async () => {
  const { threadId } = await gmail.send(mail);
  const replyTo = { threadId, messageId: null };
  await gmail.saveDraft({ ...mail, replyTo });
  for (const actionId of ['action-2', 'action-3']) await gmail.send({ ...mail, actionId, replyTo });
  const [first, second, third] = await google.sentBy(ADA);
  expect(second).toMatchObject({ threadId, inReplyTo: first!.messageId });
  expect(third).toMatchObject({ threadId, inReplyTo: second!.messageId });
  expect((await PostalMime.parse(third!.raw)).references).toBe(`${first!.messageId} ${second!.messageId}`);
});

test('a send that meets a rate limit waits for the end that the message gives', async () => {
  google.account(ADA).limitedUntil = new Date(Date.now() + 3_600_000);
  expect(askedPauseMs(await failureOf(gmail.send(mail)))).toBeGreaterThan(3_000_000);
});

test('a draft is not sent', async () => {
  await gmail.saveDraft(mail);
  expect(await google.draftsOf(ADA)).toMatchObject([{ to: mail.to, text: expect.stringContaining('cancel my plan') }]);
  expect(await google.sentBy(ADA)).toEqual([]);
});

test('no text becomes a header or a recipient', async () => {
  const smuggled = 'x\r\nBcc: eve@elsewhere.example\r\n\r\n';
  await gmail.send({
    ...mail,
    actionId: smuggled,
    subject: smuggled,
    text: smuggled,
    from: { name: `"${smuggled}", eve@elsewhere.example`, address: ADA },
    replyTo: { threadId: 'none', messageId: smuggled },
  });
  const parsed = await PostalMime.parse((await google.sentBy(ADA))[0]!.raw);
  expect(parsed.headers.map(({ key }) => key)).not.toContain('bcc');
  expect(parsed).toMatchObject({ from: { address: ADA }, to: [{ address: mail.to }] });
  expect(parsed.inReplyTo).toBeUndefined();

  for (const to of ['a@b.example, eve@elsewhere.example', `a@b.example${smuggled}`, 'A <a@b.example>', '']) {
    expect(await failureOf(gmail.send({ ...mail, to }))).toMatchObject({ worthRetrying: false });
  }
  expect(google.calls('send')).toHaveLength(1);
});

test.each([
  [429, true],
  ['rate_403', true],
  [403, false],
  [400, false],
] as const)('after %s the mail has certainly not left', async (fault, worthRetrying) => {
  google.faults.inject('send', fault);
  const failure = await failureOf(gmail.send(mail));
  expect(failure).toBeInstanceOf(NotSent);
  expect(failure).toMatchObject({ worthRetrying });
  expect(google.calls('send')).toHaveLength(1);
});

test.each([
  [500, false],
  ['timeout', false],
  ['lost_reply', true],
  ['500_after_acting', true],
] as const)('after %s the outcome is unknown, and Sent settles it', async (fault, hasLeft) => {
  const since = new Date();
  const timeoutMs = fault === 'timeout' ? 400 : undefined;
  const hasty = openGoogleAccount(google.settings, google.grant(ADA), { timeoutMs }).gmail;
  google.faults.inject('send', fault);
  expect(await failureOf(hasty.send(mail))).not.toBeInstanceOf(NotSent);
  expect(google.calls('send')).toHaveLength(1);
  expect((await gmail.findSent(mail, since)) !== null).toBe(hasLeft);
});

test('a refused access token does not repeat the send', async () => {
  await gmail.profile();
  google.expireAccessTokens();
  expect(await failureOf(gmail.send(mail))).toMatchObject({ worthRetrying: true });
  google.revoke(ADA);
  expect(await failureOf(gmail.send(mail))).toBeInstanceOf(AccessRevoked);
  expect(google.calls('send')).toHaveLength(2);
});

test('nothing has left while Google refuses connections', async () => {
  const gone = await startGoogle();
  const cutOff = openGoogleAccount(gone.settings, gone.grant(ADA)).gmail;
  await gone.close();
  expect(await failureOf(cutOff.send(mail))).toMatchObject({ worthRetrying: true });
});

test('a grant without sending says what is missing', async () => {
  const reader = openGoogleAccount(google.settings, google.grant(ADA, ['read'])).gmail;
  expect(await failureOf(reader.send(mail))).toMatchObject({
    worthRetrying: false,
    message: expect.stringContaining('not allowed to send mail'),
  });
});

test("another action's mail with the same subject is not taken for this one", async () => {
  await gmail.send({ ...mail, actionId: 'action-0' });
  expect(await gmail.findSent(mail, new Date())).toBeNull();
});

test('without its header a mail is known by recipient, subject and time', async () => {
  google.behaviour.keepsCustomHeaders = false;
  const sent = await gmail.send(mail);
  expect(await gmail.findSent(mail, new Date())).toEqual(sent);
  expect(await gmail.findSent({ ...mail, to: 'elp@fernflix.example' }, new Date())).toBeNull();
  expect(await gmail.findSent({ ...mail, subject: 'Other' }, new Date())).toBeNull();
  expect(await gmail.findSent(mail, new Date(Date.now() + 3_600_000))).toBeNull();
});
