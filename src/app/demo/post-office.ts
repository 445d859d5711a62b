import { z } from 'zod';
import type { Clock } from '../../platform/clock.js';
import type { Connection } from '../../ports/connection.js';
import type { Mailbox, OutgoingMail, SentMail, StoredMail } from '../../ports/mailbox.js';
import type { Provider } from '../../ports/provider.js';
import { composeMail } from '../../providers/compose-mail.js';
import { addressOf } from './script.js';
import { composeVendorMail, RECEIVER, sentAt, type VendorMail } from './vendor-mail.js';

export type PostedMail = OutgoingMail & SentMail;

interface FiledMail extends Pick<StoredMail, 'threadId' | 'receivedAt' | 'folder'> {
  address: string;
  /** A mail is put into words only if it is read. */
  raw(): Promise<Uint8Array>;
}

/** The members' mailboxes, in memory. Nothing that is sent from them leaves the process. */
export class PostOffice {
  /** All that the product has sent, oldest first. */
  readonly sent: PostedMail[] = [];
  /** A mail's id is its place here, and a connection's state is a length that this list once had. */
  private readonly mails: FiledMail[] = [];

  readonly provider: Provider = {
    name: 'demo',
    title: 'The post office',
    company: 'The post office',
    hasMailbox: true,
    signIn: {
      word: 'demo',
      summary: "Connect one of the demo's mailboxes",
      fields: { address: z.string() },
      unlisted: true,
      by: 'input',
      finish: (_, { address }) => {
        const seen = this.mails.length;
        return Promise.resolve({
          name: String(address),
          secret: 'none',
          remember: (state) => ({ seen, ...state }),
          missing: [],
        });
      },
    },
    open: (_, clock) => ({ mailbox: (connection) => this.mailbox(connection, clock), check: () => Promise.resolve() }),
  };

  /** A mail starts a thread of its own, unless it is given one. */
  file(mail: Omit<FiledMail, 'threadId'>, threadId?: string): SentMail {
    const id = String(this.mails.length);
    this.mails.push({ ...mail, threadId: threadId ?? id });
    return { id, threadId: threadId ?? id };
  }

  deliver(mail: VendorMail, threadId?: string): void {
    const raw = (): Promise<Uint8Array> => composeVendorMail(mail);
    this.file({ address: addressOf(mail.to.name), receivedAt: sentAt(mail), folder: 'inbox', raw }, threadId);
  }

  private mailbox({ name: address, state }: Connection, clock: Clock): Mailbox {
    const idsWhere = (wanted: (mail: FiledMail, place: number) => boolean): string[] =>
      this.mails.flatMap((mail, place) => (mail.address === address && wanted(mail, place) ? [String(place)] : []));
    return {
      receiver: RECEIVER,
      changes: () => {
        const seen = this.mails.length;
        return Promise.resolve({
          ids: idsWhere((_, place) => place >= Number(state['seen'])),
          remember: () => ({ seen }),
        });
      },
      list: ({ after, before, allFoldersAfter }) => {
        const ids = idsWhere(({ receivedAt, folder }) => {
          const from = folder === 'inbox' ? after : allFoldersAfter;
          return from !== undefined && receivedAt > from && !(before && receivedAt >= before);
        });
        return Promise.resolve({ ids: ids.toReversed(), nextPage: null });
      },
      fetch: async (id) => {
        const mail = this.mails[Number(id)];
        if (mail?.address !== address) return null;
        return { id, threadId: mail.threadId, receivedAt: mail.receivedAt, folder: mail.folder, raw: await mail.raw() };
      },
      send: async (mail) => {
        const receivedAt = clock();
        const raw = await composeMail(mail, receivedAt);
        const sent = this.file(
          { address, receivedAt, folder: 'sent', raw: () => Promise.resolve(raw) },
          mail.replyTo?.threadId,
        );
        this.sent.push({ ...mail, ...sent });
        return sent;
      },
      saveDraft: ({ actionId }) => Promise.resolve({ id: actionId }),
      findSent: ({ actionId }) => {
        const found = this.sent.find((mail) => mail.actionId === actionId);
        return Promise.resolve(found ? { id: found.id, threadId: found.threadId } : null);
      },
    };
  }
}
