import type { gmail_v1 } from 'googleapis/build/src/apis/gmail/index.js';
import { AccessRevoked, NotGranted } from '../../../ports/connection.js';
import { NotSent, type Mailbox, type OutgoingMail } from '../../../ports/mailbox.js';
import { messageOf } from '../../../values/refusal.js';
import { composeMail } from '../../compose-mail.js';
import { hasStatus, toGoogleError } from '../account/google-error.js';
import { describeRefusal } from '../account/scopes.js';
import { COSTS, type GmailApi, type GmailCall } from './api.js';
import { findSent, headerOf } from './find-sent.js';

export type GmailWriter = Pick<Mailbox, 'send' | 'saveDraft' | 'findSent'>;

function beforeRequest(error: unknown): never {
  if (error instanceof AccessRevoked || error instanceof NotSent) throw error;
  throw new NotSent(messageOf(error), !(error instanceof NotGranted), { cause: error });
}

export function gmailWriter(api: GmailApi, now: () => Date): GmailWriter {
  async function write<T>(
    ability: 'send' | 'draft',
    mail: OutgoingMail,
    call: (message: gmail_v1.Schema$Message) => GmailCall<T>,
  ): Promise<T> {
    const users = await api.users().catch(beforeRequest);
    const thread = mail.replyTo && (await livingThread(mail.replyTo.threadId).catch(beforeRequest));
    const raw = (await composeMail(mail, now(), thread?.messageIds).catch(beforeRequest)).toString('base64url');
    await api.quota.spend(COSTS[ability], 'now');
    const options = await api.session.authorise(ability).catch(beforeRequest);
    try {
      return await api.session.once(options, () => call({ raw, threadId: thread?.id })(users, options));
    } catch (error) {
      const fault = toGoogleError(error);
      if (fault.mayHaveActed) throw fault;
      // A refused token is stale or revoked, and asking for a new one tells which.
      if (fault.status === 401) await api.session.authorise(ability).catch(beforeRequest);
      const why = fault.reason === 'insufficientPermissions' ? describeRefusal(ability) : fault.message;
      throw new NotSent(why, fault.mayPass || fault.status === 401, { cause: fault });
    }
  }

  /**
   * Gmail refuses a mail for a thread that its owner has deleted. It joins one only by naming a Message-ID in it, and
   * those of our own mail are Gmail's choice.
   */
  async function livingThread(id: string): Promise<{ id: string; messageIds: string[] } | undefined> {
    try {
      const params = { userId: 'me', id, format: 'metadata', metadataHeaders: ['Message-ID'] };
      const { messages = [] } = await api.read(COSTS.thread, (users, options) => users.threads.get(params, options));
      const mails = messages.filter(({ labelIds }) => !labelIds?.includes('DRAFT'));
      return { id, messageIds: mails.map((message) => headerOf(message, 'Message-ID')) };
    } catch (error) {
      if (hasStatus(error, 400, 404)) return undefined;
      throw error;
    }
  }

  return {
    async send(mail) {
      const { id, threadId } = await write(
        'send',
        mail,
        (requestBody) => (users, options) => users.messages.send({ userId: 'me', requestBody }, options),
      );
      if (!id) throw new Error('Gmail took the mail but gave no id for it.');
      return { id, threadId: threadId ?? id };
    },

    async saveDraft(mail) {
      const { id } = await write(
        'draft',
        mail,
        (message) => (users, options) => users.drafts.create({ userId: 'me', requestBody: { message } }, options),
      );
      if (!id) throw new Error('Gmail took the draft but gave no id for it.');
      return { id };
    },

    findSent: (mail, since) => findSent(api, mail, since),
  };
}
