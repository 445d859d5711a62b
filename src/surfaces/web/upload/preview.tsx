import type { VNode } from 'preact';
import type { Block } from '../../../ports/card.js';
import { formatDate } from '../../../values/dates.js';
import { formatMoney } from '../../../values/money.js';
import { Blocks, Panel } from '../parts/card.js';
import { FieldView } from '../parts/form.js';
import { PostForm } from '../parts/press.js';
import { UPLOAD_AGAIN_PATH } from '../paths.js';
import type { KeptStatement } from './kept-statement.js';
import { withoutFlags } from './page-wording.js';
import { columnTitle, previewFields } from './preview-fields.js';

function rowsAsRead({ preview: { transactions } }: KeptStatement): Block[] {
  const rows = transactions.map(({ date, description, amountMinor, currency }) => {
    const sum = formatMoney({ amountMinor: Math.abs(amountMinor), currency });
    return { cells: [formatDate(date), description, ...(amountMinor < 0 ? [sum, ''] : ['', sum])] };
  });
  return rows.length > 0 ? [{ type: 'table', columns: ['Date', 'Description', 'Money out', 'Money in'], rows }] : [];
}

/** A statement's first rows, as they were read and as they are written, with the choices that were made. */
export function StatementPreview({ kept }: { kept: KeptStatement }): VNode {
  const { file, preview, importId } = kept;
  const { table, refusal } = preview;
  return (
    <Panel title={refusal ? `Say how to read ${file.name}` : `How ${file.name} was read`}>
      {refusal && <p class="problem">{withoutFlags(refusal)}</p>}
      <Blocks card={{ blocks: rowsAsRead(kept) }} />
      {table && (
        <div class="as-written" role="region" aria-label={`The first rows of ${file.name}, as written`} tabindex={0}>
          <table>
            <caption>As the file has them</caption>
            <thead>
              <tr>
                {table.names.map((_, index) => (
                  <th scope="col">{columnTitle(table, index)}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {table.rows.map((cells) => (
                <tr>
                  {cells.map((cell) => (
                    <td>{cell}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      <PostForm action={UPLOAD_AGAIN_PATH} class="form">
        <input type="hidden" name="_statement" value={kept.id} />
        <div class="choices">
          {previewFields(kept).map((field) => (
            <FieldView field={field} />
          ))}
        </div>
        <div class="buttons">
          <button class="button">Read it this way</button>
          <span class="note">
            {importId && 'It replaces this import. '}Files with the same layout are then read the same way.
          </span>
        </div>
      </PostForm>
    </Panel>
  );
}
