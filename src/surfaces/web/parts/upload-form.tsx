import type { VNode } from 'preact';
import type { Field } from '../../../ports/card.js';
import { MAX_UPLOAD_BYTES, MAX_UPLOAD_FILES } from '../limits.js';
import { FieldView } from './form.js';
import { Icon } from './icon.js';
import { PostForm } from './press.js';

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

const PRIVATE_FIELD: Field = { name: 'private', label: 'Only I see the bills in these files', type: 'checkbox' };

/** With `contractOf`, it takes the contract of that bill. */
export function UploadForm({ withOptions, contractOf }: { withOptions?: boolean; contractOf?: string }): VNode {
  return (
    <PostForm action="/upload" enctype="multipart/form-data" class="form upload">
      {contractOf && <input type="hidden" name="bill" value={contractOf} />}
      <label class="drop">
        <Icon name="/upload" />
        <strong>{contractOf ? 'Drop the contract here' : 'Drop mail, statements or contracts here'}</strong>
        <span class="note">
          {contractOf ? '' : 'Mail as .eml or .mbox. Statements as CSV, Excel, OFX, QIF, CAMT, MT940 or PDF. '}Contracts
          as PDF or text.
        </span>
        <input
          type="file"
          name="files"
          multiple
          required
          data-most-bytes={MAX_UPLOAD_BYTES}
          data-most-files={MAX_UPLOAD_FILES}
        />
      </label>
      {withOptions && (
        <details>
          <summary>Options for statements</summary>
          <div class="form">
            {STATEMENT_FIELDS.map((field) => (
              <FieldView field={field} />
            ))}
          </div>
        </details>
      )}
      {withOptions && <FieldView field={PRIVATE_FIELD} />}
      <div class="buttons">
        <button class="button primary">Import</button>
        <progress aria-label="Sent so far" max={1} value={0} hidden />
        <span class="note" role="status" />
      </div>
    </PostForm>
  );
}
