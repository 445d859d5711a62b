import PostalMime from 'postal-mime';
import { describe, expect, test } from 'vitest';
import { AccessRevoked, type ConnectionState, type StateChange } from '../../src/ports/connection.js';
import { NotSent, type Mailbox, type MailQuery, type OutgoingMail } from '../../src/ports/mailbox.js';
import type { Client } from '../../src/ports/provider.js';
import type { Grant } from '../../src/ports/sign-in.js';

/** One empty mailbox at a real server or a stand-in, and the world's side of it. Clean up with `onTestFinished`. */
export interface MailServer {
  client: Client;
  signIn(): Promise<Grant>;
  /** Puts a mail in the inbox. `threadId` is only for a server that does not go by the headers. */
  deliver(raw: Buffer, receivedAt: Date, threadId?: string): unknown;
  /** The recipient of each mail that has really left. */
  recipients(): Promise<(string | undefined)[]>;
  /** Makes the server forget where every client stands, such as by a new UIDVALIDITY. */
  loseTrack?(): unknown;
  revoke?(): unknown;
}

const onDay = (day: number) => new Date(Date.UTC(2026, 2, day, 9));

/** It ends in bytes that are not text, which must come through as they are. */
function rawMail(subject: string, date: Date, ...headers: string[]) {
  const head = ['From: help@fernflix.example', `Subject: ${subject}`, `Date: ${date.toUTCString()}`, ...headers];
  return Buffer.from([...head, 'Content-Transfer-Encoding: 8bit', '', 'caf\xe9 \xff', ''].join('\r\n'), 'latin1');
}

/** Opens the mailbox anew for each step, from state that has been through JSON, as the product does. */
async function connectTo(server: MailServer) {
  const grant = await server.signIn();
  let { secret } = grant;
  let state: ConnectionState = {};
  const remember = (change: StateChange) => void (state = JSON.parse(JSON.stringify(change(state))));
  remember(grant.remember);
  const replaceSecret = async (fresh: string) => void (secret = fresh);
  const open = (): Mailbox =>
    server.client.mailbox!({ id: 'connection', name: grant.name, state, secret: () => secret, replaceSecret });
  const fetchAll = async (ids: string[] | null) => {
    const mails = [];
    for (const id of ids!) {
      const mail = (await open().fetch(id, 'now'))!;
      mails.push({ ...mail, parsed: await PostalMime.parse(mail.raw) });
    }
    return mails;
  };
  const subjectsOf = async (ids: string[] | null) => (await fetchAll(ids)).map(({ parsed }) => parsed.subject);
  const outgoing: OutgoingMail = {
    actionId: 'action-1',
    from: { name: 'Ada Ström', address: grant.name },
    to: 'help@fernflix.example',
    subject: 'Kündigung',
    text: 'Please cancel my plan.',
  };
  return {
    server,
    open,
    remember,
    fetchAll,
    subjectsOf,
    outgoing,
    deliver: (subject: string, day: number) => server.deliver(rawMail(subject, onDay(day)), onDay(day)),
    sync: async () => {
      const changes = await open().changes();
      remember(changes.remember);
      return changes.ids;
    },
    listed: async (query: MailQuery) => {
      const ids: string[] = [];
      for (let page: string | null | undefined; page !== null;) {
        const found = await open().list({ ...query, page });
        ids.push(...found.ids);
        page = found.nextPage;
      }
      return subjectsOf(ids);
    },
  };
}

/** What the product relies on in every `Mailbox`. `can` names the optional parts of `MailServer` that it has. */
export function mailboxContract(name: string, start: () => Promise<MailServer>, can: ('loseTrack' | 'revoke')[] = []) {
  const connect = async () => connectTo(await start());

  describe(`the mailbox of ${name}`, () => {
    test('names new mail, oldest first, until that has been remembered', async () => {
      const server = await start();
      await server.deliver(rawMail('Before', onDay(1)), onDay(1));
      const { open, deliver, sync, subjectsOf } = await connectTo(server);
      expect(await sync()).toEqual([]);
      for (const day of [2, 3, 4]) await deliver(`Day ${day}`, day);
      const { ids } = await open().changes();
      expect(await subjectsOf(ids)).toEqual(['Day 2', 'Day 3', 'Day 4']);
      expect(await sync()).toEqual(ids);
      expect(await sync()).toEqual([]);
    });

    test('keeps its place when its owner signs in again', async () => {
      const { server, remember, deliver, sync, subjectsOf } = await connect();
      await deliver('Meanwhile', 2);
      remember((await server.signIn()).remember);
      expect(await subjectsOf(await sync())).toEqual(['Meanwhile']);
    });

    test('gives a mail byte for byte at either pace, and null for one that it does not have', async () => {
      const { open, deliver, sync } = await connect();
      await deliver('Receipt', 2);
      const [id] = (await sync())!;
      for (const pace of ['now', 'background'] as const) {
        const mail = await open().fetch(id!, pace);
        expect(mail).toMatchObject({ id, folder: 'inbox', receivedAt: onDay(2) });
        expect(Buffer.from(mail!.raw)).toEqual(rawMail('Receipt', onDay(2)));
      }
      expect(await open().fetch(`${id}9999`, 'background')).toBeNull();
    });

    test('lists a period newest first, and takes a receipt for a likely bill', async () => {
      const { deliver, listed } = await connect();
      for (const [index, subject] of ['Old', 'Your receipt', 'Lunch', 'Photos', 'Late'].entries())
        await deliver(subject, 2 * index + 1);
      const period = { after: onDay(2), before: onDay(8) };
      expect(await listed(period)).toEqual(['Photos', 'Lunch', 'Your receipt']);
      expect(await listed({ ...period, likelyBills: true })).toContain('Your receipt');
    });

    test('sends a mail once, files it as sent, and finds it by its action alone', async () => {
      const { server, open, outgoing, sync, fetchAll, listed } = await connect();
      const since = new Date();
      expect(await open().findSent(outgoing, since)).toBeNull();
      const sent = await open().send(outgoing);
      expect(await server.recipients()).toEqual([outgoing.to]);
      expect(await open().findSent(outgoing, since)).toEqual(sent);
      expect(await open().findSent({ ...outgoing, actionId: 'action-2' }, since)).toBeNull();
      expect(await fetchAll(await sync())).toMatchObject([
        { ...sent, folder: 'sent', parsed: { subject: 'Kündigung' } },
      ]);
      expect(await listed({ after: onDay(1), allFoldersAfter: onDay(1) })).toEqual(['Kündigung']);
    });

    test('keeps a reply and the answer to it in the thread, and other mail out of it', async () => {
      const { server, open, outgoing, deliver, sync, fetchAll } = await connect();
      const { threadId } = await open().send(outgoing);
      const { messageId } = (await fetchAll(await sync()))[0]!.parsed;
      const headers = ['Message-ID: <reply@fernflix.example>', `In-Reply-To: ${messageId}`, `References: ${messageId}`];
      await server.deliver(rawMail('Re: your request', onDay(2), ...headers), onDay(2), threadId);
      await deliver('Other', 3);
      expect((await fetchAll(await sync())).map((mail) => mail.threadId === threadId)).toEqual([true, false]);
      const replyTo = { threadId, messageId: 'reply@fernflix.example' };
      const answer = await open().send({ ...outgoing, actionId: 'action-2', replyTo });
      expect(await fetchAll([answer.id])).toMatchObject([
        { threadId, parsed: { inReplyTo: '<reply@fernflix.example>' } },
      ]);
    });

    test('lets neither a draft nor a mail with a second recipient leave', async () => {
      const { server, open, outgoing, listed } = await connect();
      await open().saveDraft(outgoing);
      for (const to of ['a@b.example, eve@elsewhere.example', 'a@b.example\r\nBcc: eve@elsewhere.example'])
        await expect(open().send({ ...outgoing, to })).rejects.toThrow(NotSent);
      expect(await server.recipients()).toEqual([]);
      expect(await open().findSent(outgoing, new Date())).toBeNull();
      expect(await listed({ after: onDay(1), allFoldersAfter: onDay(1) })).toEqual([]);
    });

    if (can.includes('loseTrack'))
      test('says when it has lost track, lists the gap, and goes on from there', async () => {
        const { server, deliver, sync, listed, subjectsOf } = await connect();
        await deliver('In the gap', 2);
        await server.loseTrack!();
        expect(await sync()).toBeNull();
        await deliver('After', 3);
        expect(await listed({ after: onDay(1) })).toContain('In the gap');
        expect(await subjectsOf(await sync())).toEqual(['After']);
      });

    if (can.includes('revoke'))
      test('tells lost access from other failures, and then sends nothing', async () => {
        const { server, open, outgoing } = await connect();
        await server.revoke!();
        await expect(open().changes()).rejects.toThrow(AccessRevoked);
        await expect(open().send(outgoing)).rejects.toThrow(AccessRevoked);
        expect(await server.recipients()).toEqual([]);
      });
  });
}
