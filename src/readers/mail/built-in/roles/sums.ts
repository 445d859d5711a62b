import type { MailText } from '../page/page.js';
import { cover } from '../page/span.js';
import type { Amount } from './amount-roles.js';

const MAX_COLUMNS = 5;

/** Some receipts put no word beside the total. It is the figure that the subtotal, taxes and discounts add up to. */
function markSum(amounts: Amount[]): void {
  let sum: number | null = null;
  for (const amount of amounts) {
    if (amount.role === 'subtotal') sum = amount.amountMinor;
    else if (sum === null) continue;
    else if (amount.role === 'tax') sum += amount.amountMinor;
    else if (amount.role === 'discount') sum -= amount.amountMinor;
    else if (amount.role === null && amount.amountMinor === sum) amount.role = 'total';
  }
}

/** With no subtotal either, it is the figure on a line of its own that the last column adds up to. */
function markColumnSum(page: MailText, amounts: Amount[]): void {
  let [sum, rows, previousEnd] = [0, 0, 0];
  for (const amount of amounts) {
    const line = page.line(amount);
    if (line.end !== amount.end) continue;
    if (line.start !== previousEnd + 1) [sum, rows] = [0, 0];
    if (rows > 1 && amount.role === null && amount.start === line.start && amount.amountMinor === sum)
      amount.role = 'total';
    [sum, rows, previousEnd] = [sum + amount.amountMinor, rows + 1, line.end];
  }
}

/** "Total 10.00 1.90 11.90": in a row of net, tax and gross, the label speaks of the last. */
function markLastOfRow(page: MailText, amounts: Amount[]): void {
  for (const [index, labelled] of amounts.entries()) {
    if (labelled.role !== 'total' && labelled.role !== 'amountDue') continue;
    let last = labelled;
    for (const next of amounts.slice(index + 1, index + MAX_COLUMNS)) {
      if (next.role !== null || !/^[ \t]$/.test(page.words({ start: last.end, end: next.start }))) break;
      last = next;
    }
    const isGross = last.currency === labelled.currency && last.amountMinor > labelled.amountMinor;
    if (isGross)
      [last.role, labelled.role, last.evidence] = [labelled.role, 'subtotal', cover(labelled.evidence, last)];
  }
}

/** In "10.00 € (12.00 € incl. VAT)", the second is what the label speaks of. */
function markGross(page: MailText, amounts: Amount[]): void {
  for (const [index, net] of amounts.entries()) {
    const gross = amounts[index + 1];
    if (!gross || gross.start - net.end > 20 || !page.foldedWords({ start: net.end, end: gross.start }).endsWith('('))
      continue;
    const taxed = page.says('including', { start: gross.end, end: gross.end + 14 });
    if (taxed && gross.amountMinor > net.amountMinor) [gross.role, net.role] = [net.role, 'subtotal'];
  }
}

/** Corrects the roles that words gave, by how the figures of a table add up. */
export function markSums(page: MailText, amounts: Amount[]): void {
  markGross(page, amounts);
  markLastOfRow(page, amounts);
  markSum(amounts);
  markColumnSum(page, amounts);
}
