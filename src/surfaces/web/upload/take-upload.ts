import { setTimeout as pause } from 'node:timers/promises';
import type { z } from 'zod';
import { importCommand, importFlags } from '../../../commands/files/import.js';
import { checkedFlags } from '../../../commands/files/statement-flags.js';
import { checkInput } from '../../../commands/run-command.js';
import type { InputFile } from '../../../intake/files/input-file.js';
import { openScratch } from '../../../platform/files/scratch.js';
import { Refusal } from '../../../values/refusal.js';
import { admit, admitForm, forgedFormView, refusalView } from '../admit.js';
import type { Exchange } from '../exchange.js';
import { redirect } from '../respond.js';
import { sendView } from '../send-view.js';
import { isOwnForm, type Visit } from '../session.js';
import { ForgedUpload, receiveFiles } from './receive-files.js';
import { Upload } from './upload.js';

const RESULT_PATH = '/upload/result';
/** Most imports end within this time. A longer one goes on behind a page that shows its progress. */
const PATIENCE_MS = 3000;

type ImportFlags = z.output<typeof importFlags>;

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

async function readAndShow(visit: Visit, upload: Upload, files: InputFile[], flags: ImportFlags): Promise<void> {
  const { services, member, surface, response } = visit;
  await Promise.race([
    upload.read({ services, member, surface }, files, flags),
    pause(PATIENCE_MS, null, { ref: false }),
  ]);
  redirect(response, RESULT_PATH);
}

export async function takeUpload(exchange: Exchange): Promise<void> {
  const visit = await admit(exchange);
  if (!visit) return;
  const { site, member, request } = visit;
  const scratch = openScratch(visit.services.config.dataDir, { upload: { memberId: member.id, names: [] } });
  try {
    refuseWhileBusy(visit);
    const { files, fields } = await receiveFiles(request, scratch.folder, (sent) =>
      isOwnForm(visit, sent.get('_token')),
    );
    if (files.length === 0) throw new Refusal('No file was chosen.');
    const flags = flagsOf(fields);
    refuseWhileBusy(visit);
    const upload = new Upload(scratch);
    site.uploads.get(member.id)?.discard(visit);
    site.uploads.set(member.id, upload);
    await readAndShow(visit, upload, files, flags);
  } catch (error) {
    scratch.remove();
    if (visit.response.headersSent) return;
    if (error instanceof ForgedUpload) await sendView(visit, forgedFormView('/upload'));
    else if (error instanceof Refusal) await sendView(visit, refusalView(error.message, '/upload', 422));
    else throw error;
  }
}

/** Reads the statements that asked for a flag again, with the answer. */
export async function takeAnswer(exchange: Exchange): Promise<void> {
  const admitted = await admitForm(exchange);
  if (!admitted) return;
  const { visit, fields } = admitted;
  const upload = visit.site.uploads.get(visit.member.id);
  if (!upload?.waiting.length)
    return sendView(visit, refusalView('Those files are no longer kept. Please upload them again.', '/upload', 422));
  try {
    const files = upload.waiting.map(({ file }) => file);
    await readAndShow(visit, upload, files, { ...upload.flags, ...flagsOf(fields) });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await sendView(visit, refusalView(error.message, RESULT_PATH, 422));
  }
}
