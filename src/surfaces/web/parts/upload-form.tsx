import type { VNode } from 'preact';
import { STATEMENT_FIELDS } from '../../../commands/files/statement-flags.js';
import type { Field } from '../../../ports/card.js';
import { MAX_UPLOAD_BYTES, MAX_UPLOAD_FILES } from '../limits.js';
import { FieldView } from './form.js';
import { Icon } from './icon.js';
import { PostForm } from './press.js';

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
