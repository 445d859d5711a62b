import iconv from 'iconv-lite';
import { Refusal } from '../../values/refusal.js';
import { quoted } from './line-refusal.js';

const NAME_IT = 'Pass --encoding with the right one, such as utf-8 or windows-1252.';

async function detect(bytes: Buffer): Promise<string> {
  const { chardet } = await import('jschardet');
  const { encoding } = chardet.detect(bytes, {
    maxBytes: bytes.length || 1,
    encodingEra: chardet.EncodingEra.MODERN_WEB,
  });
  if (encoding) return encoding.replace(/-sig$/i, '');
  throw new Refusal(
    `The file is not text, or its encoding is unknown. Export CSV, xlsx, OFX, QIF or CAMT.053. ${NAME_IT}`,
  );
}

/** A file's text with `\n` line ends, in the encoding that the user named or else in the one that jschardet finds. */
export async function decodeText(file: Uint8Array, named?: string): Promise<{ text: string; encoding: string }> {
  const bytes = Buffer.from(file.buffer, file.byteOffset, file.byteLength);
  const encoding = named ?? (await detect(bytes));
  if (!iconv.encodingExists(encoding)) throw new Refusal(`The encoding ${quoted(encoding)} is not known. ${NAME_IT}`);
  const text = iconv.decode(bytes, encoding);
  // One broken character among whole ones is no wrong encoding: banks cut fields to a length in bytes.
  if (text.includes('\uFFFD') && !bytes.includes('\uFFFD') && !/[\x80-\uFFFC]/.test(text))
    throw new Refusal(`The file is not in the encoding ${quoted(encoding)}. ${NAME_IT}`);
  return { text: text.replaceAll('\ufeff', '').replace(/\r\r\n|\r\n?/g, '\n'), encoding };
}
