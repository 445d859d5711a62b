import { isFreeMailDomain } from '../../../values/addresses.js';
import { hostOf } from '../../../values/catalogue/hosts.js';
import type { Envelope } from '../mail.js';
import type { MailHeaders } from '../../formats/mime/headers.js';
import { isKnownHost } from '../trust/brands.js';
import { sameDomain } from '../trust/domains.js';
import { senderIn } from './inline-forward.js';
import { REPLY_SUBJECT } from './wording.js';

const COMPANY_DESK =
  /^(?:no-?_?reply|do-?_?not|bill|invoic|receipt|pay|account|support|help|service|kunden|customer|care|info|hello|contact|kontakt|team|member|subscri|abo|renewal|rechnung|factur|sales|retention|cancel|notif)[^@]*@/;

function isCompany(address: string): boolean {
  return !isFreeMailDomain(address) && (COMPANY_DESK.test(address) || isKnownHost(hostOf(address)));
}

/** Whether a reply was typed by a customer. "You charged me 12.99 a month, please cancel" is not a bill. */
export function isPersonalReply({ from, subject }: Envelope, headers: MailHeaders, quoting: string | null): boolean {
  // Some vendors chain each invoice to the last by its headers alone.
  if (quoting === null && !REPLY_SUBJECT.test(subject)) return false;
  const address = from?.address ?? '';
  if (isFreeMailDomain(address) || /(?:^|,)Sent(?:,|$)/.test(headers.get('x-gmail-labels'))) return true;
  if (isCompany(address)) return false;
  const recipient = headers.sender('to')?.address ?? '';
  const quoted = senderIn(quoting ?? '').address;
  return sameDomain(address, recipient) || isCompany(recipient) || (isCompany(quoted) && !sameDomain(address, quoted));
}
