import { createWriteStream } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Busboy } from '@fastify/busboy';
import type { InputFile } from '../../../intake/files/input-file.js';
import { bodyTooLarge } from '../../../platform/http/routes.js';
import { Refusal } from '../../../values/refusal.js';
import { MAX_UPLOAD_BYTES, MAX_UPLOAD_FILES } from '../limits.js';

const LIMITS = { files: MAX_UPLOAD_FILES, fields: 20, fieldSize: 2000, parts: MAX_UPLOAD_FILES + 20 };
const LONGEST_NAME = 120;
const BROKEN = 'The upload was cut short or is not a form with files. Please send it again.';

export class ForgedUpload extends Error {}

export interface Received {
  files: InputFile[];
  fields: URLSearchParams;
}

function newParser({ headers }: IncomingMessage): InstanceType<typeof Busboy> {
  const type = headers['content-type'] ?? '';
  try {
    if (type.startsWith('multipart/form-data'))
      return new Busboy({ headers: { 'content-type': type }, limits: LIMITS });
  } catch {
    // It names no boundary.
  }
  throw new Refusal(BROKEN);
}

/**
 * Streams each file to `folder`, under a number: the sender's name for it is only ever shown. Nothing is saved before
 * the fields that have come so far pass `isOwn`.
 */
export async function receiveFiles(
  request: IncomingMessage,
  folder: string,
  isOwn: (fields: URLSearchParams) => boolean,
): Promise<Received> {
  const parser = newParser(request);
  const received: Received = { files: [], fields: new URLSearchParams() };
  const stop = new AbortController();
  // One at a time, or thousands of small mails would be as many open files.
  let saving = Promise.resolve();
  try {
    await new Promise<void>((resolve, reject) => {
      const tooMany = (): void =>
        reject(new Refusal(`An upload may hold ${MAX_UPLOAD_FILES} files. Send an mbox, or a part at a time.`));
      parser.on('field', (name, value) => received.fields.set(name, value));
      parser.on('file', (_field, stream: Readable, fileName: string | undefined) => {
        stream.on('error', () => reject(new Refusal(BROKEN)));
        if (!isOwn(received.fields)) return reject(new ForgedUpload());
        if (!fileName) return void stream.resume();
        const path = join(folder, String(received.files.length));
        received.files.push({ path, name: fileName.replace(/\p{Cc}/gu, '').slice(-LONGEST_NAME) });
        saving = saving.then(() => pipeline(stream, createWriteStream(path, { mode: 0o600 }), { signal: stop.signal }));
        saving.catch(reject);
      });
      parser.on('filesLimit', tooMany).on('partsLimit', tooMany);
      parser.on('error', () => reject(new Refusal(BROKEN))).on('finish', resolve);
      request.once('close', () => request.complete || reject(new Refusal(BROKEN)));
      if (request.destroyed) reject(new Refusal(BROKEN));
      let size = 0;
      request.pipe(parser);
      request.on('data', (chunk: Buffer) => {
        size += chunk.length;
        if (size > MAX_UPLOAD_BYTES) reject(bodyTooLarge(MAX_UPLOAD_BYTES));
      });
    });
    await saving;
  } catch (error) {
    request.unpipe(parser).resume();
    stop.abort();
    await saving.catch(() => undefined);
    throw error;
  }
  if (!isOwn(received.fields)) throw new ForgedUpload();
  return received;
}
