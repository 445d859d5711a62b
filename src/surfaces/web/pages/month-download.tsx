import type { VNode } from 'preact';
import { addMonths, formatMonth, type CalendarDate } from '../../../values/dates.js';
import { Panel } from '../parts/card.js';
import { FieldView } from '../parts/form.js';
import type { PageContext } from '../site.js';
import { chosenMonth, firstOfMonth } from './query.js';

export const MONTH_ZIP_PATH = '/charges.zip';

export function MonthDownload({ months, today }: { months: CalendarDate[]; today: CalendarDate }): VNode {
  const options = months.toReversed().map((month) => ({ value: month.slice(0, 7), label: formatMonth(month) }));
  const lastMonth = addMonths(firstOfMonth(today), -1).slice(0, 7);
  const value = (options.find((option) => option.value === lastMonth) ?? options[0])?.value;
  const hint =
    'The charges, the invoices from your own mailbox or a shared billing one, and a list of those that are missing';
  return (
    <Panel title="For the accountant">
      <form class="form" action={MONTH_ZIP_PATH}>
        <FieldView field={{ name: 'month', label: 'Month', type: 'select', options, value, hint }} />
        <div class="buttons">
          <button class="button">Download a zip</button>
        </div>
      </form>
    </Panel>
  );
}

export async function sendMonthZip(c: PageContext): Promise<Response> {
  const { visit } = c.var;
  const month = chosenMonth(visit).slice(0, 7);
  if (c.req.query('month') !== month) return c.text('That is not a month such as 2027-03.\n', 422);
  const { monthZip } = await import('../../../commands/upkeep/month-zip.js');
  const { bytes } = await monthZip(visit.services, visit.member, month);
  return c.body(Buffer.from(bytes), 200, {
    'content-type': 'application/zip',
    'content-disposition': `attachment; filename="charges-${month}.zip"`,
  });
}
