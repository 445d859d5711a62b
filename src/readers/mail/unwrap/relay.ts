import type { MailHeaders, Sender } from '../../formats/mime/headers.js';
import { sameDomain } from '../trust/domains.js';

export interface Relay {
  /** The address is empty where the group passed on only a name. */
  sender: Sender;
  replyTo: string | null;
  /** The group's own address. */
  group: string;
}

// Not List-Id or List-Unsubscribe, which vendors put on their own mail.
const GROUP_HEADERS = [
  'x-google-group-id',
  'x-original-from',
  'x-original-sender',
  'mailing-list',
  'x-beenthere',
  'list-post',
];
const VIA = /^(.{1,200}) (?:via|über|vía|per|przez|tramite|through|por meio de) \S/i;
const QUOTED_VIA = /^'(.{1,200})' \S/;

/** Where the group leaves From as it was, only its list headers name it. */
function listAddress(headers: MailHeaders): string {
  const named = ['list-post', 'x-beenthere', 'mailing-list', 'sender'].map((name) => headers.get(name).slice(0, 300));
  return /[\w.+-]{1,64}@[\w.-]{1,253}/.exec(named.join(' '))?.[0].toLowerCase() ?? '';
}

/** Who wrote to a group address such as billing@, where the group then passed the mail on. Null for direct mail. */
export function relayOf(headers: MailHeaders, from: Sender): Relay | null {
  const quotedName = QUOTED_VIA.exec(from.name)?.[1];
  const viaName = quotedName ?? VIA.exec(from.name)?.[1];
  const isGroup =
    GROUP_HEADERS.some((name) => headers.has(name)) ||
    (viaName !== undefined && /^list$/i.test(headers.get('precedence'))) ||
    (quotedName !== undefined && VIA.test(from.name));
  if (!isGroup) return null;

  const replyAddress = headers.sender('reply-to')?.address ?? null;
  const original = headers.sender('x-original-from');
  if (viaName === undefined && !original) return { sender: from, replyTo: replyAddress, group: listAddress(headers) };

  const replyTo = replyAddress && !sameDomain(replyAddress, from.address) ? replyAddress : null;
  const address = original?.address ?? headers.sender('x-original-sender')?.address ?? replyTo ?? '';
  return { sender: { name: original?.name || (viaName ?? ''), address }, replyTo, group: from.address };
}
