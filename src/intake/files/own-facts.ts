import { recordEvent } from '../../ledger/history/events.js';
import type { Writing } from '../../ledger/ledger.js';
import { nameKeyOf, type Member } from '../../ledger/members/members.js';
import { recordInstruction, type Author } from '../../ledger/evidence/instructions.js';
import type { OwnFacts } from '../../readers/statements/lists/own-columns.js';
import type { BillFields } from '../../bills/instructions.js';

/** What an export of ours adds to the fields that make a bill. As in `add`, only its owner may say where its mail goes. */
export function ownFields(
  { lead, byHand, contact, dayOfMonth, cleared, parts }: OwnFacts,
  isOwner: boolean,
): BillFields {
  return {
    ...Object.fromEntries(cleared.map((field) => [field, null])),
    ...parts,
    ...(lead && { lead }),
    ...(byHand && { paidByHand: true }),
    ...(contact && isOwner && { contactAddress: contact }),
    ...(dayOfMonth && { anchorDay: dayOfMonth }),
  };
}

export async function sayComingPrices(
  writing: Writing,
  billId: string,
  { comingPrices }: OwnFacts,
  author: Author,
): Promise<void> {
  for (const { amountMinor, currency, from, endsPromotion, accepted } of comingPrices) {
    const price = { amountMinor, currency };
    await recordInstruction(writing, billId, { kind: 'expect_price', price, from, endsPromotion }, author);
    if (accepted) await recordInstruction(writing, billId, { kind: 'accept_price', price, interval: null }, author);
  }
}

/** False where somebody in it is no member here: the others' parts would be wrong without them. */
export async function restoreSplit(
  writing: Writing,
  billId: string,
  { split }: OwnFacts,
  members: readonly Member[],
  { memberId }: Author,
): Promise<boolean> {
  const shares = members.flatMap(({ id, nameKey }) => {
    const weight = split.find(({ member }) => nameKeyOf(member) === nameKey)?.weight;
    return weight ? { memberId: id, weight } : [];
  });
  if (shares.length < split.length) return false;
  if (shares.length === 0) return true;
  await writing.db.share.createMany({ data: shares.map((share) => ({ ...share, billId })) });
  await recordEvent(writing, {
    type: 'bill.split',
    billId,
    memberId,
    summary: 'Split it as the export said.',
    facts: { shares },
  });
  return true;
}
