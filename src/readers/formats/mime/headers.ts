import { addressParser, decodeWords } from 'postal-mime';
import { decodeText, mendWindowsSigns } from './charset.js';

export interface Sender {
  name: string;
  /** Lower case. */
  address: string;
}

const MAX_VALUE_LENGTH = 16_384;
const MAX_REPEATS = 50;
const MAX_ADDRESS_LENGTH = 2000;

/** Without control characters and the invisible marks that can make a name read as another. */
export function printable(text: string): string {
  return text
    .replace(/[\u200B\u200E\u200F\u202A-\u202E\u2060-\u2069\uFEFF\u00AD]/g, '')
    .replace(/[\p{Cc}\s]+/gu, ' ')
    .trim();
}

function unfold(value: string): string {
  return value.replace(/\r?\n/g, '').trim();
}

function readable(value: string): string {
  return printable(mendWindowsSigns(value.includes('=?') ? decodeWords(value) : value));
}

function parseSender(value: string): Sender | null {
  const found = addressParser(value.slice(0, MAX_ADDRESS_LENGTH), { flatten: true });
  const index = found.findIndex(({ address }) => address?.includes('@'));
  if (index < 0) return null;
  // An unquoted comma, as in `Acme, Inc. <a@acme.example>`, splits one name into several entries.
  const names = found.slice(0, index + 1).map(({ name }) => name);
  return {
    name: readable(names.filter(Boolean).join(', ')),
    address: printable(found[index]?.address ?? '').toLowerCase(),
  };
}

/** A header block whose values are decoded on demand: of the dozens in a delivered mail, few are ever asked for. */
export class MailHeaders {
  readonly #folded = new Map<string, string[]>();

  /** `block` holds one character for each byte. */
  constructor(block: string) {
    for (const field of block.split(/\n(?![ \t])/)) {
      const colon = field.indexOf(':');
      if (colon < 1) continue;
      const name = field.slice(0, colon).trimEnd().toLowerCase();
      const values = this.#folded.get(name) ?? [];
      if (values.length < MAX_REPEATS) values.push(field.slice(colon + 1, colon + MAX_VALUE_LENGTH));
      this.#folded.set(name, values);
    }
  }

  /** Names are given in lower case. */
  has(name: string): boolean {
    return this.#folded.has(name);
  }

  /** Topmost first. */
  all(name: string): string[] {
    return this.#folded.get(name)?.map(unfold) ?? [];
  }

  get(name: string): string {
    return unfold(this.#folded.get(name)?.[0] ?? '');
  }

  /** With encoded words and raw 8-bit text decoded. */
  text(name: string): string {
    return this.has(name) ? readable(this.#unicode(this.get(name))) : '';
  }

  sender(name: string): Sender | null {
    const value = this.get(name);
    return value ? parseSender(this.#unicode(value)) : null;
  }

  /** The value before any parameters, such as `text/html`. */
  token(name: string): string {
    return /^[^\s;(]*/.exec(this.get(name))?.[0].toLowerCase() ?? '';
  }

  parameter(name: string, key: string): string {
    const pieces: string[] = [];
    let charset: string | null = null;
    const parameters = /[;\s]([\w-]{1,40})(\*\d{1,3})?(\*)? ?= ?(?:"([^"]*)"|([^;]*))/g;
    for (const [, found, section, extended, quoted, bare] of this.get(name).matchAll(parameters)) {
      if (found?.toLowerCase() !== key || (pieces.length > 0 && !section)) continue;
      let piece = quoted ?? bare?.trim() ?? '';
      if (extended) {
        charset ??= /^([\w-]*)'/.exec(piece)?.[1] ?? '';
        piece = piece
          .replace(/^[\w-]*'[\w-]*'/, '')
          .replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
      }
      pieces.push(piece);
    }
    return charset === null ? pieces.join('') : decodeText(Buffer.from(pieces.join(''), 'latin1'), charset);
  }

  filename(): string {
    const name = this.parameter('content-disposition', 'filename') || this.parameter('content-type', 'name');
    return name && readable(/[\u0100-\uffff]/.test(name) ? name : this.#unicode(name)).slice(0, 120);
  }

  // Taking the bytes apart again also makes a copy, so a kept subject does not keep its whole header block alive.
  #unicode(value: string): string {
    const bytes = Buffer.from(value, 'latin1');
    return decodeText(bytes, /[\x80-\xff]/.test(value) ? this.parameter('content-type', 'charset') : '');
  }
}
