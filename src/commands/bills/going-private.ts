import { button, buttons, text } from '../../cards/blocks.js';
import type { CommandInput } from '../../ports/card.js';
import { billName } from '../../ledger/bills/bills.js';
import type { Ledger } from '../../ledger/ledger.js';
import { memberNames } from '../../ledger/members/members.js';
import { sharesByBill } from '../../ledger/bills/shares.js';
import type { BillSummary } from '../../policy/bill-summary.js';
import { Refusal } from '../../values/refusal.js';
import type { Call, Reply } from '../command.js';

/** What making this bill private would do to its split. Null where it has none. */
export async function splitWarning(ledger: Ledger, bill: BillSummary): Promise<string | null> {
  const shares = (await sharesByBill(ledger)).get(bill.id);
  if (!shares) return null;
  const nameOf = await memberNames(ledger);
  const names = new Intl.ListFormat('en').format(shares.map(({ memberId }) => nameOf(memberId)));
  return `It is split among ${names}. While it is private nobody owes anything for it, for past months either. Sharing it again restores the split.`;
}

/** The question to put before the edit, or null to go ahead. A script cannot be asked, and loses nothing by it. */
export async function askBeforeHiding(
  { surface, terminal }: Call,
  bill: BillSummary,
  warning: string,
  edit: CommandInput,
): Promise<Reply | null> {
  const title = `Make ${billName(bill)} private?`;
  if (surface !== 'terminal') {
    const goOn = button('Make it private', 'edit', { ...edit, bill: bill.id, warned: true }, { style: 'primary' });
    const blocks = [text(`${warning} Nothing is saved yet.`), ...buttons(goOn)];
    return { card: { title, blocks }, data: { warning } };
  }
  if (!terminal?.isAttended) return null;
  terminal.print(`${warning}\n${title} [y/N]`);
  const answer = await terminal.readLine(new AbortController().signal);
  if (!/^y(es)?$/i.test(answer?.trim() ?? '')) throw new Refusal('Nothing was changed.');
  return null;
}
