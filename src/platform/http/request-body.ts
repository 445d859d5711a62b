import type { IncomingMessage } from 'node:http';
import { Refusal } from '../../values/refusal.js';

/** The server answers it with 413, if a route does not. */
export class BodyTooLarge extends Refusal {
  constructor(maxBytes: number) {
    super(`The request is larger than the limit of ${maxBytes.toLocaleString('en-US')} bytes.`);
  }
}

/** It can be asked for again. Bolt, too, takes a body that was read before from `rawBody`. */
export async function readBody(request: IncomingMessage & { rawBody?: Buffer }, maxBytes: number): Promise<Buffer> {
  return (request.rawBody ??= await collectBody(request, maxBytes));
}

function collectBody(request: IncomingMessage, maxBytes: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    if (Number(request.headers['content-length']) > maxBytes) return reject(new BodyTooLarge(maxBytes));
    if (request.destroyed) return reject(request.errored ?? new Error('The request has already been read or closed.'));
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= maxBytes) chunks.push(chunk);
      else reject(new BodyTooLarge(maxBytes));
    });
    request.once('end', () => resolve(Buffer.concat(chunks)));
    request.once('error', reject);
    request.once('close', () => reject(new Error('The request ended before its body did.')));
  });
}

/**
 * Holds a body of undeclared length to a limit, whoever reads it, an SDK included. It counts where the parser hands the
 * bytes over, since a `data` listener would start the flow before the route was ready. Past the limit the body never ends.
 */
export function limitBody(request: IncomingMessage, maxBytes: number, onExcess: () => void): void {
  const push = request.push.bind(request);
  let size = 0;
  request.push = (chunk: Buffer | null, encoding?: BufferEncoding): boolean => {
    if (size > maxBytes) return true;
    size += chunk?.length ?? 0;
    if (size <= maxBytes) return push(chunk, encoding);
    onExcess();
    return true;
  };
}
