import { z } from 'zod';
import { parseColumns } from '../../readers/statements/columns/named-columns.js';
import type { StatementFlags } from '../../readers/statements/statement-file.js';
import { checkedCurrency } from '../bills/bill-flags.js';
import { line } from '../fields.js';

export const statementFlags = z.object({
  currency: line('the currency, where the file names none').optional(),
  dateOrder: z.enum(['dmy', 'mdy']).optional().describe('dmy or mdy, where the dates could be either'),
  charges: z.enum(['positive', 'negative']).optional().describe('positive or negative: the sign of money going out'),
  columns: line("a table's columns, counted from 1, such as date=1,description=3,amount=5").optional(),
  encoding: line("a statement's or list's encoding, such as windows-1250, where it is misread").optional(),
});

export function checkedFlags({
  currency,
  dateOrder,
  charges,
  columns,
  encoding,
}: z.output<typeof statementFlags>): StatementFlags {
  return {
    ...(currency ? { currency: checkedCurrency(currency) } : {}),
    ...(dateOrder ? { dateOrder } : {}),
    ...(charges ? { charges } : {}),
    ...(columns ? { columns: parseColumns(columns) } : {}),
    ...(encoding ? { encoding } : {}),
  };
}
