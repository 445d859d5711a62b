import { Unzip, UnzipInflate } from 'fflate';
import { Refusal } from '../../../values/refusal.js';
import { eachInChunks, slicesOf } from '../chunks.js';
import { checkLimit, MAX_EXPANDED_BYTES, MAX_ZIP_ENTRIES } from '../../limits.js';

// Deflate expands a thousandfold at most, so one slice cannot run far past the limit.
const SLICE_BYTES = 8 * 1024;

/** The wanted members of a zip. Sizes are counted as they unpack, since the sizes that a zip declares may lie. */
export async function unzip(bytes: Uint8Array, wanted: RegExp): Promise<Record<string, Buffer>> {
  const members = new Map<string, Buffer>();
  let [entries, expanded, unfinished] = [0, 0, 0];
  const archive = new Unzip((member) => {
    checkLimit((entries += 1), MAX_ZIP_ENTRIES, 'zipped parts');
    const name = member.name.replaceAll('\\', '/');
    if (!wanted.test(name)) return;
    const chunks: Uint8Array[] = [];
    unfinished += 1;
    member.ondata = (error: Error | null, chunk: Uint8Array, final: boolean): void => {
      if (error) throw error;
      checkLimit((expanded += chunk.length) / 1024 ** 2, MAX_EXPANDED_BYTES / 1024 ** 2, 'MB once unpacked');
      chunks.push(chunk);
      if (!final) return;
      members.set(name, Buffer.concat(chunks.splice(0)));
      unfinished -= 1;
    };
    member.start();
  });
  archive.register(UnzipInflate);
  const damaged = new Refusal('The workbook is damaged or cut short. Download it again.');
  try {
    await eachInChunks(slicesOf(bytes, SLICE_BYTES), (slice) => archive.push(slice), 8);
    archive.push(new Uint8Array(), true);
  } catch (error) {
    throw error instanceof Refusal ? error : damaged;
  }
  // A zip that was cut between two members lacks only its closing record.
  const isClosed = Buffer.from(bytes.subarray(-70_000)).includes('PK\x05\x06');
  if (unfinished > 0 || !isClosed) throw damaged;
  return Object.fromEntries(members);
}
