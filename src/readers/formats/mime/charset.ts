import { isAscii, isUtf8 } from 'node:buffer';
import { analyse } from 'chardet';
import iconv from 'iconv-lite';

const WESTERN = 'windows-1252';
const SAMPLE_BYTES = 8192;
const SAYS_NOTHING = /^(?:utf-?8|(?:us-)?ascii|ansi_x3\.4-1968|)$/;
const WESTERN_LABEL = /^(?:iso[-_]?8859[-_]1|latin-?1|(?:windows|cp)-?1252)$/;
// Senders name the small set and use its superset.
const SUPERSETS: [RegExp, string][] = [
  [WESTERN_LABEL, WESTERN],
  [/^(?:x-)?gb(?:k|[-_]?2312(?:-80)?)$/, 'gb18030'],
  [/^iso-8859-8-[ie]$/, 'iso-8859-8'],
  [/^(?:unicode-1-1-)?utf-7$/, 'utf-7'],
];

function decodeAs(bytes: Buffer, label: string): string | null {
  const name = SUPERSETS.find(([pattern]) => pattern.test(label))?.[1] ?? label;
  // iconv-lite also answers to names that are not charsets.
  if (/^(?:base64|hex|binary)$/.test(name) || !iconv.encodingExists(name)) return null;
  return iconv.decode(bytes, name);
}

function countOf(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}

/** In a Latin script, accented letters stand among plain ones. Other scripts come as long runs of high bytes. */
function looksLatin(sample: Buffer): boolean {
  const text = sample.toString('latin1').replaceAll('\xa0', ' ');
  return countOf(text, /[\x80-\xff]{4}/g) * 4 < countOf(text, /[\x80-\xff]/g) * 0.2 + 1;
}

/** The words around the high bytes, since markup drowns a detector's statistics. */
function sampleOf(bytes: Buffer): Buffer {
  const words = bytes.toString('latin1', 0, 32 * SAMPLE_BYTES).replace(/<[^<>]{0,2000}>/g, ' ');
  const start = Math.max(0, words.search(/[\x80-\xff]/) - 200);
  return Buffer.from(words.slice(start, start + SAMPLE_BYTES), 'latin1');
}

function guess(bytes: Buffer): string {
  const asUtf8 = bytes.toString('utf8');
  // UTF-8 with a stray byte or two, as when a footer in another charset was appended.
  if (countOf(asUtf8, /\uFFFD/g) * 2 < countOf(asUtf8, /[\u0080-\uFFFC]/g)) return asUtf8;
  const sample = sampleOf(bytes);
  const latin = looksLatin(sample);
  for (const { name, confidence } of analyse(sample)) {
    const isLatinSet = /^(?:ISO-8859-[129]|windows-125[024])$/.test(name);
    if (isLatinSet !== latin || /^(?:UTF|ASCII)/.test(name) || (latin && confidence < 20)) continue;
    const text = decodeAs(bytes, name.toLowerCase());
    if (text !== null && !text.includes('\uFFFD')) return text;
  }
  return iconv.decode(bytes, WESTERN);
}

export function utf16Of(bytes: Buffer): 'utf-16le' | 'utf-16be' | null {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  return bytes[0] === 0xfe && bytes[1] === 0xff ? 'utf-16be' : null;
}

/** Text from bytes whose label may be right, wrong or missing. What the bytes prove comes before what the label says. */
export function decodeText(bytes: Buffer, declared: string = ''): string {
  const label = declared.trim().toLowerCase();
  const wide = utf16Of(bytes) ?? (/^utf-?16/.test(label) && bytes.includes(0) ? label : null);
  if (wide) return decodeAs(bytes, wide) ?? iconv.decode(bytes, 'utf-16');
  if (isAscii(bytes)) {
    if (bytes.includes(0x1b) && bytes.includes('\x1b$')) return new TextDecoder('iso-2022-jp').decode(bytes);
    return label.endsWith('utf-7') ? iconv.decode(bytes, 'utf-7') : bytes.toString('latin1');
  }
  if (isUtf8(bytes)) return bytes.toString('utf8', bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0);

  const inMarkup = /<meta[^<>]{0,200}charset=["']?([\w-]{1,30})/i.exec(bytes.toString('latin1', 0, 2048))?.[1];
  for (const name of [label, inMarkup?.toLowerCase() ?? '']) {
    if (SAYS_NOTHING.test(name) || (WESTERN_LABEL.test(name) && !looksLatin(sampleOf(bytes)))) continue;
    const text = decodeAs(bytes, name);
    if (text !== null && countOf(text, /\uFFFD/g) <= text.length / 200) return text;
  }
  return guess(bytes);
}

/** Control characters U+0080 to U+009F are Windows punctuation, or the euro sign, read as Latin-1. */
export function mendWindowsSigns(text: string): string {
  return text.replace(/[\x80-\x9f]/g, (sign) => iconv.decode(Buffer.from(sign, 'latin1'), WESTERN));
}
