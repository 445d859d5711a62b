import type { gmail_v1 } from 'googleapis/build/src/apis/gmail/index.js';
import type { OutgoingMail, SentMail } from '../../../ports/mailbox.js';
import { ACTION_HEADER } from '../../../values/own-mail.js';
import { oneLine } from '../../compose-mail.js';
import { hasStatus } from '../account/google-error.js';
import { COSTS, type GmailApi } from './api.js';

const CLOCK_SKEW_MS = 120_000;
/** The newest few are searched for the header whatever their time, in case this machine's clock is wrong. */
const ALWAYS_SEARCHED = 5;
const MOST_SEARCHED = 500;

async function get(api: GmailApi, id: string, format: 'metadata' | 'raw'): Promise<gmail_v1.Schema$Message | null> {
  const units = format === 'raw' ? COSTS.raw : COSTS.headers;
  try {
    return await api.read(units, (users, options) => users.messages.get({ userId: 'me', id, format }, options));
  } catch (error) {
    if (hasStatus(error, 404)) return null;
    throw error;
  }
}

export function headerOf(message: gmail_v1.Schema$Message, name: string): string {
  return message.payload?.headers?.find((header) => header.name?.toLowerCase() === name.toLowerCase())?.value ?? '';
}

/**
 * Gmail replaces Message-ID, so the mail is known by its action header. Should that be lost too, a mail with no such
 * header counts if it has the same recipient and subject and left since the attempt. Sent is walked, not searched,
 * because the search index lags.
 */
export async function findSent(api: GmailApi, mail: OutgoingMail, since: Date): Promise<SentMail | null> {
  const { default: PostalMime } = await import('postal-mime');
  const params = { userId: 'me', labelIds: ['SENT'], includeSpamTrash: true, maxResults: MOST_SEARCHED };
  const { messages } = await api.read(COSTS.list, (users, options) => users.messages.list(params, options));
  const recipient = mail.to.toLowerCase();
  let lookalike: SentMail | null = null;

  for (const [position, id] of (messages ?? []).flatMap((message) => message.id ?? []).entries()) {
    const summary = await get(api, id, 'metadata');
    if (!summary) continue;
    const sent = { id, threadId: summary.threadId ?? id };
    if (headerOf(summary, ACTION_HEADER) === mail.actionId) return sent;
    const isRecent = Number(summary.internalDate) >= since.getTime() - CLOCK_SKEW_MS;
    if (!isRecent && position >= ALWAYS_SEARCHED) break;
    if (!headerOf(summary, 'To').toLowerCase().includes(recipient)) continue;

    const parsed = await PostalMime.parse(Buffer.from((await get(api, id, 'raw'))?.raw ?? '', 'base64url'));
    const actionId = parsed.headers.find(({ key }) => key === ACTION_HEADER.toLowerCase())?.value;
    if (actionId === mail.actionId) return sent;
    const isAlike =
      parsed.to?.some(({ address }) => address?.toLowerCase() === recipient) &&
      oneLine(parsed.subject ?? '') === oneLine(mail.subject);
    if (actionId === undefined && isRecent && isAlike) lookalike = sent;
  }
  return lookalike;
}
