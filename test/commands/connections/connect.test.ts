import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { Reply, Terminal } from '../../../src/commands/command.js';
import { connectRoutes } from '../../../src/commands/connections/connect-routes.js';
import { ADA, BEN, mailboxHousehold } from '../../support/google/mailbox-household.js';
import { listenerFor } from '../../../src/platform/http/server.js';

const linkIn = ({ data }: Reply) => (data as { link: string }).link;

function terminalWith(readLine: (consentUrl: string) => Promise<string | null>) {
  const lines: string[] = [];
  const consentUrl = () => lines.find((line) => line.startsWith('http'))!;
  const terminal: Terminal = {
    print: (line) => void lines.push(line),
    readLine: () => readLine(consentUrl()),
    progress() {},
  };
  return { lines, consentUrl, call: { surface: 'terminal' as const, terminal } };
}

test('a terminal waits for the redirect past the end of its input and a stray request, and seals the token', async () => {
  const { google, services, db, ada, run } = await mailboxHousehold();
  const { consentUrl, call } = terminalWith(async () => null);
  const connecting = run(ada, 'connect gmail', { noBrowser: true, private: true }, call);
  await vi.waitFor(() => expect(consentUrl()).toBeDefined(), 30_000);
  const redirect = await google.consent(consentUrl(), ADA, { withhold: ['calendar.events.owned'] });
  expect((await fetch(redirect.replace('state=', 'state=x'))).status).toBe(400);
  expect(await (await fetch(redirect)).text()).toContain('cannot put reminders in the calendar');
  expect((await connecting).data).toMatchObject({ address: ADA, isPrivate: true });
  const { sealedSecret } = await db.connection.findFirstOrThrow();
  expect(sealedSecret).not.toContain(services.secrets.open(sealedSecret));
});

test('a terminal takes the pasted address after a wrong paste', async () => {
  const { google, ada, run } = await mailboxHousehold();
  let pastes = 0;
  const { lines, call } = terminalWith(async (consentUrl) =>
    pastes++ === 0 ? consentUrl : google.consent(consentUrl, ADA),
  );
  expect((await run(ada, 'connect gmail', { noBrowser: true }, call)).card.title).toBe(`${ADA} is connected`);
  expect(lines.at(-1)).toContain('not the address that the sign-in sent you to');
});

test('with no public URL, only the member who asked can paste the address, and only once', async () => {
  const { google, db, ada, ben, run } = await mailboxHousehold();
  const offer = await run(ben, 'connect gmail', { readCalendar: true });
  const address = await google.consent(linkIn(offer), BEN);
  const finish = offer.form!.press.command;
  await expect(run(ada, finish, { address })).rejects.toThrow('another member');
  await run(ben, finish, { address });
  await expect(run(ben, finish, { address })).rejects.toThrow('already used');
  expect(await db.connection.findMany()).toMatchObject([
    { state: expect.stringContaining('owned.readonly'), name: BEN, ownerId: ben.id },
  ]);
});

test('with a public URL the link survives a preview, works once, and expires', async () => {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const publicUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const { google, services, ben, run, pass } = await mailboxHousehold({ RENEWALS_PUBLIC_URL: publicUrl });
  server.on('request', listenerFor(connectRoutes(services), services.log));
  const open = (url: string) => fetch(url, { redirect: 'manual' });

  const link = linkIn(await run(ben, 'connect gmail'));
  await open(link);
  const redirect = await google.consent((await open(link)).headers.get('location')!, BEN);
  expect((await fetch(redirect, { method: 'HEAD' })).status).toBe(405);
  expect(await (await open(redirect)).text()).toContain(`${BEN} is connected`);
  expect([(await open(redirect)).status, (await open(link)).status]).toEqual([400, 400]);

  const late = linkIn(await run(ben, 'connect gmail'));
  pass(1 / 24);
  expect(await (await open(late)).text()).toContain('expired');
});

test('reconnecting changes neither owner nor privacy', async () => {
  const { ada, ben, connect } = await mailboxHousehold();
  await connect(ADA, ada);
  await connect(BEN, ben, true);
  await expect(connect(ADA, ben)).rejects.toThrow('another member');
  await expect(connect(ADA, ada, true)).rejects.toThrow('connected as shared');
  expect(await connect(BEN, ben, false)).toMatchObject({ isPrivate: true });
});
