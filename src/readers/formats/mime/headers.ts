import iconv from 'iconv-lite';
import { addressParser, decodeWords, type Header } from 'postal-mime';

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

/** Node 20 decodes Windows-1252 as Latin-1, which leaves control characters for the euro sign and for punctuation. */
export function mendWindowsSigns(text: string): string {
  return text.replace(/[\x80-\x9f]/g, (sign) => iconv.decode(Buffer.from(sign, 'latin1'), 'windows-1252'));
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

/** Names are given in lower case. */
export class MailHeaders {
  readonly #values = new Map<string, string[]>();
  readonly #senders = new Map<string, Sender | null>();

  constructor(headers: readonly Header[]) {
    for (const { key, value } of headers) {
      // `From :` counts as a From, so that a second one cannot hide.
      const values = this.all(key.trim());
      if (values.length < MAX_REPEATS) this.#values.set(key.trim(), [...values, value.slice(0, MAX_VALUE_LENGTH)]);
    }
  }

  has(name: string): boolean {
    return this.#values.has(name);
  }

  /** Topmost first. */
  all(name: string): string[] {
    return this.#values.get(name) ?? [];
  }

  get(name: string): string {
    return this.all(name)[0] ?? '';
  }

  /** With encoded words decoded. */
  text(name: string): string {
    return readable(this.get(name));
  }

  sender(name: string): Sender | null {
    if (!this.#senders.has(name)) this.#senders.set(name, this.has(name) ? parseSender(this.get(name)) : null);
    return this.#senders.get(name) ?? null;
  }

  /** The value before any parameters, such as `text/html`. */
  token(name: string): string {
    return /^[^\s;(]*/.exec(this.get(name))?.[0].toLowerCase() ?? '';
  }
}
