import { isFreeMailDomain } from '../../../values/addresses.js';
import { hostOf } from '../../../values/catalogue/hosts.js';
import { anyOf } from '../../../values/word-lists.js';
import type { Envelope } from '../mail.js';
import type { MailHeaders } from '../../formats/mime/headers.js';
import { isKnownHost, SENDERS } from '../trust/brands.js';
import { sameDomain } from '../trust/domains.js';
import { senderIn } from './inline-forward.js';
import { foldersOf, REPLY_SUBJECT } from './mail-programs.js';

const COMPANY_DESK = new RegExp(`^${anyOf(SENDERS.list('companyDesks'))}[^@]*@`);

export function isCompany(address: string): boolean {
  return !isFreeMailDomain(address) && (COMPANY_DESK.test(address) || isKnownHost(hostOf(address)));
}

/** Whether a reply was typed by a customer. "You charged me 12.99 a month, please cancel" is not a bill. */
export function isPersonalReply({ from, subject }: Envelope, headers: MailHeaders, quoting: string | null): boolean {
  // Some vendors chain each invoice to the last by its headers alone.
  if (quoting === null && !REPLY_SUBJECT.test(subject)) return false;
  const address = from?.address ?? '';
  if (isFreeMailDomain(address) || /(?:^|,)Sent(?:,|$)/.test(foldersOf(headers))) return true;
  if (isCompany(address)) return false;
  const recipient = headers.sender('to')?.address ?? '';
  const quoted = senderIn(quoting ?? '').address;
  return sameDomain(address, recipient) || isCompany(recipient) || (isCompany(quoted) && !sameDomain(address, quoted));
}
