import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { asMember, type ChatUser } from '../../commands/from-chat.js';
import type { Reply } from '../../commands/command.js';
import { importFlags, importReply } from '../../commands/files/import.js';
import { parseWords, splitWords } from '../../commands/parse-words.js';
import { checkInput } from '../../commands/check-input.js';
import type { InputFile } from '../../intake/files/input-file.js';
import type { Services } from '../../ledger/services.js';
import { openScratch } from '../../platform/files/scratch.js';
import { Refusal } from '../../values/refusal.js';
import { oneLine } from './literal-text.js';

const MOST_FILES = 10;
const LARGEST_MB = 50;
const LARGEST_BYTES = LARGEST_MB * 1024 * 1024;
const DOWNLOAD_MS = 120_000;

const UPLOAD_SYNTAX = { name: 'import', summary: '', input: importFlags };

export interface Upload {
  name: string;
  /** As the chat declares it, if it does. */
  size?: number;
  /** Throws a `Refusal` where the file is not to be had. */
  fetch(signal: AbortSignal): Promise<Response>;
}

function tooLarge(name: string): Refusal {
  return new Refusal(`${name} is larger than ${LARGEST_MB} MB. Export a shorter period, or use "renewals import".`);
}

async function download(upload: Upload, { name, path }: InputFile): Promise<void> {
  if ((upload.size ?? 0) > LARGEST_BYTES) throw tooLarge(name);
  const { ok, status, body } = await upload.fetch(AbortSignal.timeout(DOWNLOAD_MS));
  if (!ok || !body) throw new Refusal(`${name} could not be fetched (HTTP ${status}). Please send it again.`);
  async function* limited(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    let size = 0;
    for await (const chunk of chunks) {
      size += chunk.length;
      if (size > LARGEST_BYTES) throw tooLarge(name);
      yield chunk;
    }
  }
  await pipeline(limited(body), createWriteStream(path, { mode: 0o600 }));
}

/** Imports the files of a direct message. Flags in its text apply, and the words before them are just talk. */
export function answerUploads(
  services: Services,
  user: ChatUser,
  uploads: readonly Upload[],
  text: string,
): Promise<Reply> {
  return asMember(services, user, async (call) => {
    if (uploads.length > MOST_FILES) throw new Refusal(`Send ${MOST_FILES} files at most in one message.`);
    const words = splitWords(text);
    const firstFlag = words.findIndex((word) => /^--\w/.test(word));
    const flags = checkInput(
      UPLOAD_SYNTAX,
      firstFlag < 0 ? {} : parseWords(UPLOAD_SYNTAX, words.slice(firstFlag), true),
    );
    const names = uploads.map(({ name }) => oneLine(name, 120));
    const scratch = openScratch(services.config.dataDir, { upload: { memberId: call.member.id, names } });
    try {
      const files: InputFile[] = [];
      for (const upload of uploads) {
        const file = { name: oneLine(upload.name, 120), path: join(scratch.folder, String(files.length)) };
        await download(upload, file);
        files.push(file);
      }
      return await importReply(call, files, flags);
    } finally {
      scratch.remove();
    }
  });
}
