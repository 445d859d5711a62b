import type { MailAccounts } from '../../ports/mail-accounts.js';
import type { Mailbox, OutgoingMail } from '../../ports/mailbox.js';
import { addressOf } from './script.js';
import { composeVendorMail, sentAt, type VendorMail } from './vendor-mail.js';

export type PostedMail = OutgoingMail & { threadId: string };

/** The members' mailboxes, in memory. Nothing that is sent from them leaves the process. */
export class PostOffice implements MailAccounts {
  /** All that the product has sent, oldest first. */
  readonly sent: PostedMail[] = [];
  /** A mail's id is its place here, and a cursor is a length that this list once had. */
  private readonly received: { mail: VendorMail; threadId: string }[] = [];

  deliver(mail: VendorMail, threadId: string = `in-${this.received.length}`): void {
    this.received.push({ mail, threadId });
  }

  /** The demo gives each mailbox its address in place of a token. */
  mailbox({ sealedToken: address }: { sealedToken: string }): Promise<Mailbox> {
    const cursor = (): string => String(this.received.length);
    const idsWhere = (wanted: (mail: VendorMail, place: number) => boolean): string[] =>
      this.received.flatMap(({ mail }, place) =>
        addressOf(mail.to.name) === address && wanted(mail, place) ? [String(place)] : [],
      );
    const unused = (): Promise<never> => Promise.reject(new Error("The demo's mailboxes only poll and send."));
    return Promise.resolve({
      receiver: 'mx.google.com',
      profile: () => Promise.resolve({ address, cursor: cursor() }),
      addedSince: (since) => Promise.resolve({ ids: idsWhere((_, place) => place >= Number(since)), cursor: cursor() }),
      list: ({ after }) =>
        Promise.resolve({ ids: idsWhere((mail) => sentAt(mail) > after).toReversed(), nextPage: null }),
      fetch: async (id) => {
        const found = this.received[Number(id)];
        if (!found) return null;
        const { mail, threadId } = found;
        return { id, threadId, raw: await composeVendorMail(mail), receivedAt: sentAt(mail), folder: 'inbox' };
      },
      send: (mail) => {
        const id = `out-${this.sent.length}`;
        const threadId = mail.replyTo?.threadId ?? id;
        this.sent.push({ ...mail, threadId });
        return Promise.resolve({ id, threadId });
      },
      saveDraft: ({ actionId }) => Promise.resolve({ id: actionId }),
      findSent: () => Promise.resolve(null),
      stopWatching: () => Promise.resolve(),
      watch: unused,
    });
  }

  calendar(): Promise<null> {
    return Promise.resolve(null);
  }
}
