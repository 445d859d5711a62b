import { expect, onTestFinished, test, vi } from 'vitest';
import { configFrom } from '../../src/platform/config/config.js';
import { vetUrl } from '../../src/platform/http/guarded-fetch.js';
import * as guard from '../../src/platform/http/host-guard.js';
import { AccessRevoked } from '../../src/ports/connection.js';
import { NotSent } from '../../src/ports/mailbox.js';
import { imapClient } from '../../src/providers/imap/client.js';
import { signInToImap } from '../../src/providers/imap/connect.js';
import { parseServer } from '../../src/providers/imap/servers.js';
import { checkSmtp } from '../../src/providers/imap/smtp.js';
import { mailboxContract } from '../ports/mailbox-contract.js';
import { buildMail } from '../support/mail-builder.js';
import { PASSWORD } from '../support/servers/dovecot.js';
import { useMailHost } from '../support/servers/mail-host.js';
import { startSmtp } from '../support/servers/smtp.js';

const newMailbox = useMailHost();
const config = configFrom({});
const patience = { greetingMs: 10_000, silenceMs: 10_000, filingMs: 1 };
const clock = () => new Date('2026-03-20T09:00:00Z');
const asker = { config, memberName: 'Ada', isAtTerminal: true, earlier: [] };

mailboxContract(
  'Dovecot',
  async () => {
    const { dovecot, relay, smtp, address, input } = await newMailbox();
    return {
      client: imapClient(config, clock, patience),
      signIn: () => signInToImap(asker, { ...input, password: PASSWORD }),
      deliver: (raw, receivedAt) => dovecot.deliver(address, raw, receivedAt),
      recipients: async () => smtp.taken.map(({ to }) => to),
      loseTrack: () => dovecot.rebuild(address),
      async revoke() {
        await dovecot.changePassword(address, 'another one');
        relay.dropAll();
      },
    };
  },
  ['loseTrack', 'revoke'],
);

async function connected(more = {}) {
  const host = await newMailbox();
  const grant = await signInToImap(asker, { ...host.input, password: PASSWORD });
  const connection = {
    id: 'c',
    name: host.address,
    state: grant.remember({}),
    secret: () => PASSWORD,
    replaceSecret: async () => {},
  };
  /** As a new process would, which knows where no mail is. */
  const open = () => imapClient(config, clock, { ...patience, ...more }).mailbox!(connection);
  const mail = {
    actionId: 'a1',
    from: { name: 'Ada', address: host.address },
    to: 'help@fernflix.example',
    subject: 'Stop',
    text: 'Please.',
  };
  return { ...host, open, mail, copies: () => host.dovecot.mailsIn(host.address, 'Sent') };
}

test('a mail keeps its id when it is moved, and is found by a process that never listed it', async () => {
  const { dovecot, address, deliver, open } = await connected();
  deliver(buildMail({ subject: 'Receipt' }));
  const first = open();
  const { ids } = await first.changes();
  dovecot.moveAll(address, 'INBOX', 'Archive');
  expect((await open().changes()).ids).toEqual(ids);
  for (const mailbox of [first, open()])
    expect(await mailbox.fetch(ids![0]!, 'now')).toMatchObject({ id: ids![0], folder: 'inbox' });
});

test('lists a crowded stretch in pages, across folders, and leaves out spam, drafts and photographs', async () => {
  const { deliver, open } = await connected();
  for (let index = 0; index < 520; index += 1)
    deliver(buildMail({ subject: `Note ${index}` }), '2026-03-01', index % 40 ? 'INBOX' : 'Archive');
  for (const folder of ['Junk', 'Drafts', 'Sent', 'Trash'])
    deliver(buildMail({ subject: folder }), '2025-06-01', folder);
  for (const [filename, contentType] of [
    ['a.jpg', 'image/jpeg'],
    ['a.pdf', 'application/pdf'],
  ] as const)
    deliver(buildMail({ attachments: [{ filename, contentType, content: Buffer.alloc(1_000_000) }] }), '2025-12-01');
  const mailbox = open();
  const pages: string[][] = [];
  for (let page: string | null | undefined; page !== null;) {
    const found = await mailbox.list({ after: new Date('2025-02-20'), page });
    pages.push(found.ids);
    page = found.nextPage;
  }
  expect(pages.map((ids) => ids.length).filter(Boolean)).toEqual([500, 20, 1, 1]);
  expect(new Set(pages.flat()).size).toBe(522);
});

test('Sent holds one copy, whether or not the server files its own, and though the line drops while it is filed', async () => {
  const { dovecot, address, relay, smtp, open, mail, copies } = await connected();
  smtp.onTaken = (_user, raw) => dovecot.deliver(address, raw, clock(), 'Sent');
  await open().send(mail);
  expect(copies()).toHaveLength(1);
  smtp.onTaken = () => null;
  const faults = ['drop', 'lost_reply'] as const;
  let appends = 0;
  relay.faultFor = (command) => (command === 'APPEND' ? (faults[appends++] ?? null) : null);
  await open().send({ ...mail, actionId: 'a2' });
  expect([copies().length, smtp.taken.length]).toEqual([2, 2]);
});

test('only a mail that has certainly not left counts as not sent', async () => {
  const { smtp, open, mail, copies } = await connected();
  const failure = () =>
    open()
      .send(mail)
      .catch((error) => error);
  for (const stage of ['recipient', 'text']) {
    for (const [code, worthRetrying] of [
      [451, true],
      [550, false],
    ] as const) {
      smtp.faultFor = (at) => (at === stage ? code : null);
      expect(await failure()).toSatisfy((error) => error instanceof NotSent && error.worthRetrying === worthRetrying);
    }
  }
  expect([smtp.taken, copies()]).toEqual([[], []]);
  smtp.faultFor = () => 'lost_reply';
  expect(await failure()).toSatisfy(
    (error) => error instanceof Error && !(error instanceof NotSent || error instanceof AccessRevoked),
  );
  expect(smtp.taken).toHaveLength(1);
  smtp.password = 'another one';
  expect((await failure()).message).toMatch(/does not accept the password.*Wrong: \*\*\*/);
});

test('a server that falls silent is named, and the next try loses nothing', async () => {
  const { relay, deliver, open } = await connected({ silenceMs: 1500 });
  deliver(buildMail());
  const mailbox = open();
  relay.faultFor = (command) => (command === 'UID SEARCH' ? 'hang' : null);
  await expect(mailbox.changes()).rejects.toThrow('did not answer in time');
  relay.faultFor = () => null;
  expect((await mailbox.changes()).ids).toHaveLength(1);
});

test('off loopback, no password goes in the clear or under a certificate that is not trusted', async () => {
  const [{ dovecot, relay, smtp, input }, plain] = [await newMailbox(), await startSmtp()];
  // The servers are on loopback, and are taken for servers elsewhere.
  const vetHost = guard.vetHost;
  const spy = vi
    .spyOn(guard, 'vetHost')
    .mockImplementation(async (...host) => ({ ...(await vetHost(...host)), isLoopback: false }));
  onTestFinished(async () => {
    spy.mockRestore();
    await plain.close();
  });
  const signIn = (imap: string) => signInToImap(asker, { ...input, imap, password: PASSWORD });
  await expect(signIn(input.imap)).rejects.toThrow('offers no STARTTLS');
  await expect(signIn(`imap://127.0.0.1:${dovecot.port}`)).rejects.toThrow('certificate that is not trusted');
  const check = (port: number) =>
    checkSmtp(
      {
        server: parseServer('smtp', `smtp://127.0.0.1:${port}`),
        user: 'ada',
        password: PASSWORD,
        localHosts: ['127.0.0.1'],
      },
      patience,
    );
  await expect(check(plain.port)).rejects.toThrow('offers no STARTTLS');
  await expect(check(smtp.port)).rejects.toThrow('certificate that is not trusted');
  await expect(vetUrl(new URL(`http://127.0.0.1:${plain.port}`), ['127.0.0.1'])).rejects.toThrow('not encrypted');
  expect([relay.commands.filter((command) => /^(LOGIN|AUTH)/.test(command)), plain.signIns, smtp.signIns]).toEqual([
    [],
    [],
    [],
  ]);
});
