import { safeLink } from '../../../values/addresses.js';
import { vendorByName } from '../../../values/catalogue/catalogue.js';
import type { Notice } from '../../../values/notice.js';
import type { Envelope } from '../mail.js';
import type { OpenedMail } from '../open-mail.js';
import { FORWARD_SUBJECT } from '../unwrap/mail-programs.js';
import { isKnownHost } from './brands.js';
import { sameDomain } from './domains.js';
import { impersonationBy, type Impersonation } from './impersonation.js';

/** Whether a mail's senders are who they say, given what it was read to say. */
export function judgeSenders({ envelope, letter }: OpenedMail, notices: Notice[]): Impersonation {
  if (envelope.authentication === 'fail') {
    const claimed = (envelope.forwardedBy ?? envelope.from)?.address ?? 'its sender';
    return { is: 'forged', reason: `It failed sender authentication, so nothing shows that ${claimed} sent it.` };
  }
  // Anyone can type a forward, so the forwarder's own name is checked too.
  const forwarder = envelope.forwardedBy && impersonationBy(envelope.forwardedBy, { links: [], text: '' }, []);
  if (forwarder?.is === 'forged') return forwarder;
  if (!letter.from) return { is: 'clear' };
  // Where a forward has lost its header lines, the sender is the forwarder, who bills for nobody.
  const vendors = FORWARD_SUBJECT.test(letter.subject) ? [] : notices.map(({ vendor }) => vendor);
  return impersonationBy(letter.from, letter, vendors);
}

/** A made-up forward can name a known vendor's real address, so that vendor's link must not lead to a stranger. */
export function withoutStrangersLink(notice: Notice, { authentication, from }: Envelope): Notice {
  const { cancelUrl, ...rest } = notice;
  if (!cancelUrl || authentication === 'pass' || !vendorByName(notice.vendor)) return notice;
  const host = safeLink(cancelUrl)?.host ?? '';
  if (isKnownHost(host) || sameDomain(host, from?.address ?? '')) return notice;
  const { cancelUrl: _, ...quotes } = notice.quotes;
  return { ...rest, quotes };
}
