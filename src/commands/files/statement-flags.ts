import { z } from 'zod';
import type { Field } from '../../ports/card.js';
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

/** The flags of `import`, under the names that it takes. */
export const STATEMENT_FIELDS: Field[] = [
  { name: 'currency', label: 'Currency', type: 'text', hint: 'A code such as EUR, where the file names none' },
  {
    name: 'dateOrder',
    label: 'Date order',
    type: 'select',
    options: [
      { value: 'dmy', label: 'Day first: 31/12/2026' },
      { value: 'mdy', label: 'Month first: 12/31/2026' },
    ],
  },
  {
    name: 'charges',
    label: 'Money going out',
    type: 'select',
    options: [
      { value: 'negative', label: 'Is negative: -9.99' },
      { value: 'positive', label: 'Is positive: 9.99' },
    ],
  },
  { name: 'encoding', label: 'Encoding', type: 'text', hint: 'Such as windows-1252, where accents come out wrong' },
  { name: 'account', label: 'Account name', type: 'text', hint: 'Tells two accounts at one bank apart' },
];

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
