import { setTimeout as pause } from 'node:timers/promises';
import type { Call } from '../../../commands/command.js';
import { importCommand, importFlags } from '../../../commands/files/import.js';
import { checkedFlags } from '../../../commands/files/statement-flags.js';
import { checkInput } from '../../../commands/check-input.js';
import { openScratch } from '../../../platform/files/scratch.js';
import { Refusal } from '../../../values/refusal.js';
import { forgedFormView, refusalView } from '../access/admit.js';
import { sendView } from '../parts/view.js';
import { isOwnForm, readFields } from '../access/session.js';
import type { PageContext, Visit } from '../site.js';
import { previewOf, type ImportFlags } from './kept-statement.js';
import { changesIn } from './preview-fields.js';
import { ForgedUpload, receiveFiles } from './receive-files.js';
import { Upload } from './upload.js';

const GONE = 'Those files are no longer kept. Please upload them again.';
const RESULT_PATH = '/upload/result';
/** Most imports end within this time. A longer one goes on behind a page that shows its progress. */
const PATIENCE_MS = 3000;

function flagsOf(fields: URLSearchParams): ImportFlags {
  const given = [...fields].flatMap(([name, value]): [string, string | boolean][] =>
    value.trim() === '' ? [] : [[name, name === 'private' ? value === 'true' : value]],
  );
  const flags = checkInput({ ...importCommand, input: importFlags }, Object.fromEntries(given));
  checkedFlags(flags);
  return flags;
}

function refuseWhileBusy({ site, member }: Visit): void {
  if (site.uploads.get(member.id)?.result === null)
    throw new Refusal('Your last upload is still being read. Send this one when that has ended.');
}

function callOf({ services, member, surface }: Visit): Call {
  return { services, member, surface };
}

async function showWhenRead(c: PageContext, reading: Promise<void>): Promise<Response> {
  await Promise.race([reading, pause(PATIENCE_MS, null, { ref: false })]);
  return c.redirect(RESULT_PATH, 303);
}

export async function takeUpload(c: PageContext): Promise<Response> {
  const { visit } = c.var;
  const { site, member } = visit;
  const scratch = openScratch(visit.services.config.dataDir, { upload: { memberId: member.id, names: [] } });
  try {
    refuseWhileBusy(visit);
    const { files, fields } = await receiveFiles(c.env.incoming, scratch.folder, (sent) =>
      isOwnForm(visit, sent.get('_token')),
    );
    if (files.length === 0) throw new Refusal('No file was chosen.');
    const flags = flagsOf(fields);
    refuseWhileBusy(visit);
    const upload = new Upload(scratch);
    site.uploads.get(member.id)?.discard(visit);
    site.uploads.set(member.id, upload);
    return await showWhenRead(c, upload.read(callOf(visit), files, flags));
  } catch (error) {
    scratch.remove();
    if (error instanceof ForgedUpload) return sendView(c, forgedFormView('/upload'));
    if (error instanceof Refusal) return sendView(c, refusalView(error.message, '/upload', 422));
    throw error;
  }
}

/** Reads the statements that asked for a flag again, with the answer. */
export async function takeAnswer(c: PageContext): Promise<Response> {
  const { visit } = c.var;
  const fields = await readFields(c);
  const upload = visit.site.uploads.get(visit.member.id);
  if (!upload?.waiting.length) return sendView(c, refusalView(GONE, '/upload', 422));
  try {
    const files = upload.waiting.map(({ file }) => file);
    return await showWhenRead(c, upload.read(callOf(visit), files, { ...upload.flags, ...flagsOf(fields) }));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return sendView(c, refusalView(error.message, RESULT_PATH, 422));
  }
}

/** Reads a statement again as the form under its preview says. Its import stays if that reading is refused. */
export async function takeChanges(c: PageContext): Promise<Response> {
  const { visit } = c.var;
  const fields = await readFields(c);
  const upload = visit.site.uploads.get(visit.member.id);
  const kept = upload?.kept.find(({ id }) => id === fields.get('_statement'));
  if (!upload || !kept) return sendView(c, refusalView(GONE, '/upload', 422));
  try {
    const flags = { ...kept.flags, ...flagsOf(changesIn(fields, kept)) };
    const preview = await previewOf(visit, kept.file.name, kept.bytes, flags);
    if (!preview) throw new Refusal('Read that way, the file is no statement.');
    refuseWhileBusy(visit);
    Object.assign(kept, { flags, preview });
    return await showWhenRead(c, preview.refusal ? Promise.resolve() : upload.readAgain(callOf(visit), kept));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return sendView(c, refusalView(error.message, RESULT_PATH, 422));
  }
}
