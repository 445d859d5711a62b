import { htmlToText } from './html-text.js';

const MAX_REMEMBERED = 1000;
const CHUNK_LENGTH = 6000;
const signs = new Map<string, string>();

function signFor(entity: string): string {
  let sign = signs.get(entity);
  if (sign === undefined) {
    // Between letters, so that a space is kept and an invisible mark is dropped.
    sign = htmlToText(`a${entity}a`).text.slice(1, -1);
    if (signs.size < MAX_REMEMBERED) signs.set(entity, sign);
  }
  return sign;
}

function linesOf(html: string): string {
  return html
    .replace(/<(?:style|title)[^<>]*>[^<]*|<(?!\/(?:t[dhr]|p|div|h\d|li)>|br\b)[^<>]*>/gi, '')
    .replace(/\s{2,}|[\r\n\t]/g, ' ')
    .replace(/<\/t[dh]>/gi, ' ')
    .replace(/ ?(?:<[^<>]*> *){1,100}/g, '\n')
    .replace(/&#?\w{1,10};/g, signFor);
}

/**
 * The first lines of a page, up to `length` characters, at a fraction of the cost of parsing it. Hidden text stays in,
 * and table cells are not paired.
 */
export function roughText(html: string, length: number): string {
  let text = '';
  for (let start = 0; start < html.length && text.length < length;) {
    const tag = html.indexOf('<', start + CHUNK_LENGTH);
    const end = tag < 0 ? html.length : tag;
    // The filler after a preview line is spaces by now, and must not count as words.
    text += linesOf(html.slice(start, end)).replace(/ {2,}/g, ' ');
    start = end;
  }
  return text.trim().slice(0, length);
}
