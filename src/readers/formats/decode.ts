import { isUtf8 } from 'node:buffer';
import { Refusal } from '../../values/refusal.js';
import { isKnownName } from '../statements/words/header-words.js';
import { foldName } from '../language/plain-words.js';

const SAMPLE_BYTES = 32 * 1024;
const WESTERN = 'windows-1252';
const LEGACY_ENCODINGS = [WESTERN, 'windows-1250', 'windows-1251', 'shift_jis', 'gb18030', 'euc-kr', 'big5'].concat([
  'windows-1253',
  'windows-1254',
  'windows-1255',
  'windows-1257',
  'iso-8859-2',
]);

/** UTF-16 shows itself by a mark, or by the zero that goes with each ASCII character. */
function wideEncoding(sample: Buffer): string | null {
  if (sample[0] === 0xff && sample[1] === 0xfe) return sample[2] === 0 && sample[3] === 0 ? 'utf-32le' : 'utf-16le';
  if (sample[0] === 0xfe && sample[1] === 0xff) return 'utf-16be';
  const zeros = (parity: number): number => sample.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  const [even, odd] = [zeros(0), zeros(1)];
  if (Math.max(even, odd) < sample.length / 6 || Math.min(even, odd) > sample.length / 20) return null;
  return odd > even ? 'utf-16le' : 'utf-16be';
}

/** Banks cut fields to a length in bytes, which leaves half a character here and there. */
function isMostlyUtf8(sample: Buffer): boolean {
  const text = sample.toString('utf8');
  const broken = text.match(/\ufffd/g)?.length ?? 0;
  return (text.match(/[\u0080-\ufffc]/g)?.length ?? 0) > 4 * broken;
}

function declaredEncoding(sample: Buffer): string | undefined {
  const head = sample.toString('latin1', 0, 500);
  const name = /<(?:\?xml[^>]{0,80}encoding|meta[^>]{0,80}charset)=["']?([\w-]+)|CHARSET:(\d{3,4})\b/i.exec(head);
  const declared = name?.[1] ?? (name?.[2] && `cp${name[2]}`);
  return declared && !/^utf|ascii|8859-1$/i.test(declared) ? declared : undefined;
}

function knownNamesIn(text: string): number {
  const cells = text.slice(0, 3000).split(/[,;\t|\r\n]/);
  return cells.filter((cell) => /[^ -~]/.test(cell) && !cell.includes('\ufffd') && isKnownName(foldName(cell))).length;
}

async function decodeLegacy(bytes: Buffer, sample: Buffer): Promise<string> {
  const [{ default: iconv }, { analyse }] = await Promise.all([import('iconv-lite'), import('chardet')]);
  const declared = declaredEncoding(sample);
  if (declared && iconv.encodingExists(declared)) return iconv.decode(bytes, declared);

  // Statistics mislead on a few accents, so they only count where whole words are outside ASCII.
  const otherScript = /[\x80-\xff]{4}/.test(sample.toString('latin1'));
  const guesses = analyse(sample)
    .filter(({ name, confidence }) => !name.startsWith('UTF') && (otherScript || confidence >= 30))
    .filter(({ name }) => otherScript !== /8859-[129]$|125[024]$/.test(name))
    .map(({ name }) => name.replace(/^ISO-8859-1$/, WESTERN).replace(/^ISO-8859-2$/, 'windows-1250'))
    .filter((name) => iconv.encodingExists(name));
  // Column names that turn into known words are better evidence than statistics.
  const [best] = [...guesses.slice(0, 1), ...LEGACY_ENCODINGS]
    .map((name) => ({ name, known: knownNamesIn(iconv.decode(sample, name)) }))
    .toSorted((a, b) => b.known - a.known);
  return iconv.decode(bytes, best?.name ?? WESTERN);
}

async function decodeBytes(bytes: Buffer): Promise<string> {
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const wide = wideEncoding(sample);
  if (wide) return (await import('iconv-lite')).default.decode(bytes, wide);
  if (sample.filter((byte) => byte < 8).length > 8 + sample.length / 100) {
    throw new Refusal('This is not a statement: the file is not text. Export CSV, xlsx, OFX, QIF or CAMT.053.');
  }
  if (isUtf8(bytes) || isMostlyUtf8(sample)) return bytes.toString('utf8');
  const marked = sample.toString('hex', 0, 3) === 'efbbbf';
  return decodeLegacy(marked ? bytes.subarray(3) : bytes, marked ? sample.subarray(3) : sample);
}

/** The text of a file in any usual encoding, with `\n` line ends. */
export async function decodeText(bytes: Uint8Array): Promise<string> {
  const text = await decodeBytes(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength));
  return text.replaceAll('\ufeff', '').replace(/\r\r\n|\r\n?/g, '\n');
}
