import { pricesOf } from '../ledger/bill-history.js';
import type { Reading } from '../ledger/ledger.js';
import { mailboxForBill } from '../ledger/mailboxes.js';
import { memberById } from '../ledger/members.js';
import { vendorAddresses } from '../ledger/vendor-addresses.js';
import type { BillSummary } from '../policy/bill-summary.js';
import { composeLetter, type Letter, type LetterRequest } from './letters/compose-letter.js';

export type LetterTopic = Pick<LetterRequest, 'purpose' | 'target' | 'charge' | 'earlier'>;

/** From a template, and signed by the person whom the vendor knows. */
export async function writeLetter(reading: Reading, bill: BillSummary, topic: LetterTopic): Promise<Letter> {
  const mailbox = await mailboxForBill(reading, bill);
  const member = await memberById(reading, mailbox?.source.ownerId ?? bill.ownerId);
  const address = (await vendorAddresses(reading, bill)).account ?? mailbox?.source.key ?? member.email;
  const name = member.isPlaceholder ? (address ?? '') : member.name;
  const prices = await pricesOf(reading, 'system', bill.id);
  return composeLetter({ ...topic, bill, prices, writer: { name, address }, today: reading.today });
}
