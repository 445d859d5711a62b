import { createEmulator } from 'emulate';
import { expect, onTestFinished, test } from 'vitest';
import { openGoogleAccount } from '../../../src/providers/google/account/open-account.js';
import { USUAL_ABILITIES } from '../../../src/providers/google/account/scopes.js';
import { consentUrl, redeemConsent, newConsent, revokeToken } from '../../../src/providers/google/account/sign-in.js';
import { AccessRevoked } from '../../../src/ports/connection.js';

const ADA = 'ada@household.example';

// Our own stand-in could share our mistakes. This one was written by others.
test('the clients work against the emulate package', async () => {
  const receipt = { user_email: ADA, from: 'bills@fernflix.example', to: ADA, label_ids: ['INBOX'], body_text: 'Paid' };
  const messages = [
    { ...receipt, id: 'old', subject: 'Old', date: '2024-01-05T10:00:00Z' },
    { ...receipt, id: 'new', subject: 'Your receipt', date: '2026-01-05T10:00:00Z' },
  ];
  const emulator = await createEmulator({
    service: 'google',
    port: 0,
    seed: { google: { users: [{ email: ADA }], messages } },
  });
  onTestFinished(() => emulator.close());
  const settings = { clientId: 'client', clientSecret: 'secret', apiUrl: emulator.url };

  const signIn = newConsent('http://127.0.0.1:9/', [...USUAL_ABILITIES, 'read_calendar']);
  const screen = new URL(await consentUrl(settings, signIn));
  expect(await (await fetch(screen)).text()).toContain(ADA);
  const body = new URLSearchParams([...screen.searchParams, ['email', ADA]]);
  const chosen = await fetch(`${emulator.url}${screen.pathname}/callback`, {
    method: 'POST',
    body,
    redirect: 'manual',
  });
  const grant = await redeemConsent(settings, signIn, chosen.headers.get('location') ?? '');
  const { gmail, calendar } = openGoogleAccount(settings, grant);

  expect(await gmail.list({ after: new Date('2025-01-01') })).toEqual({ ids: ['new'], nextPage: null });
  const stored = (await gmail.fetch('new', 'background'))!;
  expect(Buffer.from(stored.raw).toString()).toContain('Subject: Your receipt');

  const { cursor } = await gmail.watch('projects/household/topics/gmail');
  const replyTo = { threadId: stored.threadId, messageId: null };
  const mail = {
    actionId: 'a1',
    from: { name: 'Ada', address: ADA },
    to: receipt.from,
    subject: 'Kündigung',
    text: 'x',
    replyTo,
  };
  await gmail.saveDraft(mail);
  expect(await gmail.findSent(mail, new Date())).toBeNull();
  const sent = await gmail.send(mail);
  expect(sent.threadId).toBe(stored.threadId);
  expect(await gmail.findSent(mail, new Date())).toEqual(sent);
  expect(await gmail.findSent({ ...mail, actionId: 'a2' }, new Date())).toBeNull();
  expect((await gmail.addedSince(cursor))?.ids).toContain(sent.id);
  expect((await gmail.fetch(sent.id, 'now'))?.folder).toBe('sent');

  const { token } = await accessToken(emulator.url, grant.refreshToken);
  const eventDates = async () => {
    const reply = await fetch(`${emulator.url}/calendar/v3/calendars/primary/events?q=Fernflix`, {
      headers: { authorization: `Bearer ${token}` },
    });
    return ((await reply.json()) as { items: { start: { date: string } }[] }).items.map(({ start }) => start.date);
  };
  for (const date of ['2027-03-01', '2027-03-08'])
    await calendar.put({ key: 'k', date, title: 'Fernflix', description: '' });
  expect(await eventDates()).toEqual(['2027-03-08']);
  expect(await calendar.list('2027-03-01', '2027-03-31')).toEqual([]);
  await calendar.remove('k');
  expect(await eventDates()).toEqual([]);

  await revokeToken(settings, grant.refreshToken);
  await expect(openGoogleAccount(settings, grant).gmail.addedSince(cursor)).rejects.toThrow(AccessRevoked);
});

async function accessToken(root: string, refresh_token: string) {
  const body = new URLSearchParams({ grant_type: 'refresh_token', refresh_token });
  const reply = (await (await fetch(`${root}/oauth2/token`, { method: 'POST', body })).json()) as {
    access_token: string;
  };
  return { token: reply.access_token };
}
