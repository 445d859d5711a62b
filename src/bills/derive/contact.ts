import { mightReachAPerson, senderOf } from '../../values/addresses.js';
import { sendsFrom, vendorByKey } from '../../values/catalogue/catalogue.js';
import { vendorKey } from '../../values/vendor-names.js';
import type { Contact } from '../bill.js';
import type { NoticeEvidence } from '../evidence.js';
import type { BillRecord } from './record.js';

function isOnSendersDomain(address: string, { sender, vendor }: NoticeEvidence): boolean {
  if (!sender) return false;
  const known = vendorByKey(vendorKey(vendor));
  return (
    senderOf(address) === senderOf(sender) || Boolean(known && sendsFrom(known, sender) && sendsFrom(known, address))
  );
}

function contactsIn(notice: NoticeEvidence): Contact[] {
  // An intermediary's own address reaches nobody at the vendor, even if we do not know its domain.
  const { contactAddress, replyTo, sender, intermediary, authentication, noReply } = notice;
  const answered = noReply ? [] : [replyTo, intermediary ? null : sender];
  return [contactAddress, ...answered].flatMap((address): Contact[] => {
    if (!address || !mightReachAPerson(address)) return [];
    const isOwn = isOnSendersDomain(address, notice);
    if (intermediary) return isOwn ? [] : [{ address, trust: 'unconfirmed' }];
    return isOwn ? [{ address, trust: authentication === 'pass' ? 'authenticated' : 'unconfirmed' }] : [];
  });
}

/** Where a cancellation may go. A later mail that proves nothing never displaces an address that was proved. */
export function contactOf({ notices, said }: BillRecord, noticeTo: string | null): Contact | null {
  if (said.contactAddress !== undefined)
    return said.contactAddress ? { address: said.contactAddress, trust: 'owner' } : null;
  if (noticeTo && mightReachAPerson(noticeTo)) {
    // A contract says where notice counts. An address that is not the vendor's own still needs the owner's word.
    const isOwn = notices.some(
      (one) => one.authentication === 'pass' && !one.intermediary && isOnSendersDomain(noticeTo, one),
    );
    return { address: noticeTo, trust: isOwn ? 'authenticated' : 'unconfirmed' };
  }
  const contacts = notices.slice(-24).toReversed().flatMap(contactsIn);
  return contacts.find(({ trust }) => trust === 'authenticated') ?? contacts[0] ?? null;
}
