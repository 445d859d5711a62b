import type { VNode } from 'preact';
import { button } from '../../../cards/blocks.js';
import { flagOf } from '../../../commands/syntax.js';
import { billById, billName } from '../../../ledger/bills/bills.js';
import type { BillSummary } from '../../../policy/bill-summary.js';
import { MAX_UPLOAD_BYTES } from '../limits.js';
import { Blocks, Panel } from '../parts/card.js';
import { FieldView } from '../parts/form.js';
import { PostForm, PressButton } from '../parts/press.js';
import { UploadForm } from '../parts/upload-form.js';
import { STATEMENT_FIELDS } from '../../../commands/files/statement-flags.js';
import { UPLOAD_ANSWER_PATH } from '../paths.js';
import { ask, parameterOf } from './query.js';
import type { View } from '../parts/view.js';
import type { Visit } from '../site.js';
import { withoutFlags } from '../upload/page-wording.js';
import { StatementPreview } from '../upload/preview.js';
import type { Upload } from '../upload/upload.js';

const section = '/upload';
const REFRESH_SECONDS = 2;

function contractPage(bill: BillSummary): View {
  const body = (
    <div class="card narrow">
      <UploadForm contractOf={bill.id} />
    </div>
  );
  return {
    title: `The contract of ${billName(bill)}`,
    section,
    lead: 'It is kept with the bill, for those who may see the bill.',
    body,
  };
}

export async function uploadPage(visit: Visit): Promise<View> {
  const bill = await billById(visit.ledger, visit.member, parameterOf(visit, 'bill'));
  if (bill) return contractPage(bill);
  const body = (
    <div class="stack narrow">
      <div class="card">
        <UploadForm withOptions />
      </div>
      <Panel title="Your imports">
        <Blocks card={(await ask(visit, 'imports')).card} />
      </Panel>
    </div>
  );
  const lead = `Up to ${MAX_UPLOAD_BYTES / 1024 ** 3} GB at a time. Mail and statements are deleted once they are read.`;
  return { title: 'Upload', section, lead, actions: <PressButton button={button('Skipped mail', 'skipped')} />, body };
}

function Question({ waiting }: Pick<Upload, 'waiting'>): VNode {
  const asked = STATEMENT_FIELDS.filter(({ name }) => waiting.some(({ refusal }) => refusal.includes(flagOf(name))));
  return (
    <Panel title="One answer is missing">
      <PostForm action={UPLOAD_ANSWER_PATH} class="form">
        {waiting.map(({ file, refusal }) => (
          <p>
            <strong>{file.name}.</strong> {withoutFlags(refusal)}
          </p>
        ))}
        {asked.map((field) => (
          <FieldView field={{ ...field, required: true }} />
        ))}
        <div class="buttons">
          <button class="button primary">Import with this answer</button>
        </div>
      </PostForm>
    </Panel>
  );
}

export async function uploadResultPage(visit: Visit): Promise<View> {
  const upload = visit.site.uploads.get(visit.member.id);
  if (!upload) return uploadPage(visit);
  const { result, progress, waiting, kept } = upload;
  if (!result) {
    const body = (
      <div class="card narrow">
        <progress aria-label="Read so far" max={1} value={progress.share} />
        <p class="note">{progress.file}</p>
      </div>
    );
    return {
      title: 'Reading your files',
      section,
      lead: 'It goes on if you leave this page.',
      body,
      refresh: REFRESH_SECONDS,
    };
  }
  const body = (
    <div class="stack narrow">
      {waiting.length > 0 && <Question waiting={waiting} />}
      <div class="card">
        <Blocks card={result} isPage />
      </div>
      {kept.map((statement) => (
        <StatementPreview kept={statement} />
      ))}
    </div>
  );
  return {
    title: result.title,
    section,
    lead: <a href={section}>Upload more, or undo an import</a>,
    body,
    from: section,
  };
}
