import { z } from 'zod';
import type { Clock } from '../../platform/clock.js';
import { AccessRevoked, ConnectionPaused } from '../../ports/connection.js';
import { NotSent, type Mailbox, type OutgoingMail } from '../../ports/mailbox.js';
import { ACTION_HEADER } from '../../values/own-mail.js';
import { messageOf } from '../../values/refusal.js';
import { composeInThread, headerIn, idsOf, threadOf } from '../mail-thread.js';
import { GraphError, query, Unanswered, type Graph } from './graph.js';
import { messagePath, withId } from './reader.js';
import { allows, type MicrosoftState } from './state.js';

const NEWEST_SENT = 100;
const MOST_OPENED = 10;

const sentMail = withId.extend({
  internetMessageId: z.string().catch(''),
  toRecipients: z.array(z.object({ emailAddress: z.object({ address: z.string() }) })).catch([]),
});

function notSent(error: unknown): never {
  if (error instanceof AccessRevoked || error instanceof NotSent) throw error;
  const isFinal = error instanceof GraphError && error.status < 500 && error.status !== 408;
  throw new NotSent(messageOf(error), !isFinal, { cause: error });
}

export function outlookWriter(
  graph: Graph,
  state: MicrosoftState,
  clock: Clock,
): Pick<Mailbox, 'send' | 'saveDraft' | 'findSent'> {
  async function saveDraft(mail: OutgoingMail): Promise<{ id: string }> {
    const body = (await composeInThread(mail, clock()).catch(notSent)).toString('base64');
    return graph.json(withId, '/messages', { method: 'post', body }).catch(notSent);
  }

  return {
    saveDraft,

    // Only by way of a draft does a mail have an id, which its copy in Sent then keeps.
    async send(mail) {
      if (!allows(state, 'send')) throw new NotSent('Renewals was not allowed to send mail. Connect it again.', false);
      const { id } = await saveDraft(mail);
      try {
        await graph.call(`${messagePath(id)}/send`, { method: 'post' });
      } catch (error) {
        if (error instanceof Unanswered || (error instanceof GraphError && error.status >= 500)) throw error;
        // Asking during a rate limit would prolong it, and a draft that stays harms nobody.
        if (!(error instanceof ConnectionPaused))
          await graph.call(messagePath(id), { method: 'delete' }).catch(() => null);
        notSent(error);
      }
      return { id, threadId: idsOf(mail).threadId };
    },

    async findSent(mail) {
      const { messageId, threadId } = idsOf(mail);
      const options = {
        $select: 'id,internetMessageId,toRecipients',
        $orderby: 'sentDateTime desc',
        $top: String(NEWEST_SENT),
      };
      const { items } = await graph.all(
        sentMail,
        `/mailFolders/sentitems/messages${query(options)}`,
        undefined,
        (got) => got.length >= NEWEST_SENT,
      );
      const same = items.find(({ internetMessageId }) => internetMessageId === messageId);
      if (same) return { id: same.id, threadId };
      // Exchange may have given it a Message-ID of its own.
      const alike = items.filter(({ toRecipients }) =>
        toRecipients.some(({ emailAddress }) => emailAddress.address.toLowerCase() === mail.to.toLowerCase()),
      );
      for (const { id } of alike.slice(0, MOST_OPENED)) {
        const raw = Buffer.from(await (await graph.call(`${messagePath(id)}/$value`)).arrayBuffer());
        if (headerIn(raw, ACTION_HEADER) === mail.actionId) return { id, threadId: threadOf(raw, id) };
      }
      return null;
    },
  };
}
