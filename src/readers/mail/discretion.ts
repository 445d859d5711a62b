import { isGroupAddress, kindInMail } from '../../bills/discretion/sensitive-kind.js';
import type { Notice } from '../../values/notice.js';
import type { Envelope, Letter } from './mail.js';
import { sameDomain } from './trust/domains.js';

/** A sender's own mailing list is no group of the reader's. */
function cameThroughAGroup({ couriers: { group }, from }: Envelope): boolean {
  return group !== undefined && !sameDomain(group.address, from?.address ?? '');
}

/** Adds what only the mail can say of whether its bill should start private, since its words are not kept. */
export function withDiscretion(notices: Notice[], letter: Letter, envelope: Envelope, recipient: string): Notice[] {
  if (notices.length === 0) return notices;
  // A store's receipt for several apps does not say which of them its words are about.
  const sensitive = notices.length === 1 ? kindInMail(letter.subject, letter.text) : null;
  const toGroup = cameThroughAGroup(envelope) || isGroupAddress(recipient);
  return notices.map((notice) => ({ ...notice, ...(sensitive && { sensitive }), ...(toGroup && { toGroup }) }));
}
