import { senderOf } from '../../values/addresses.js';
import type { NoticeEvidence } from '../evidence.js';
import type { Instruction } from '../instructions.js';
import type { BillRow } from '../matching/draft.js';

/** The notices, each with the amount that stands under the label that a member's correction picked for its sender. */
export function withPickedPrices(
  notices: NoticeEvidence[],
  rows: readonly BillRow[],
  instructions: readonly Instruction[],
): NoticeEvidence[] {
  const labels = new Map<string, string | null>();
  for (const instruction of instructions) {
    if (instruction.kind !== 'edit') continue;
    if (instruction.priceLabel) labels.set(instruction.priceLabel.sender, instruction.priceLabel.label);
    // Taking back the typed prices takes back what was learnt from them.
    else if (instruction.fields.price === null) labels.clear();
  }
  if (labels.size === 0) return notices;
  return notices.map((notice) => {
    const label = notice.sender && labels.get(senderOf(notice.sender));
    const figure = notice.figures?.find((one) => one.label === label);
    if (!figure || figure.amountMinor === notice.amountMinor || notice.kind === 'refund') return notice;
    const { amountMinor, currency } = figure;
    // What the bank shows was paid, whatever the price is.
    const wasPaid =
      currency === notice.currency && rows.some((row) => Math.abs(row.amountMinor) === notice.amountMinor);
    const { taxMinor: _tax, regularAmountMinor: _regular, ...rest } = notice;
    return wasPaid ? { ...rest, regularAmountMinor: amountMinor } : { ...rest, amountMinor, currency };
  });
}
