import { hasBillingWord } from './first-look.js';
import { htmlToText, type BodyText } from '../formats/html/html-text.js';
import type { Letter } from './mail.js';
import type { Message } from '../formats/mime/message.js';
import { roughText } from '../formats/html/rough-text.js';

const MAX_LINKS = 500;
/** HTML with fewer words than this may be pictures, with the words in the text part. */
const SPARSE_HTML_LENGTH = 1000;
/** A bill that is sent as bulk mail has said what it is well before this. */
const ROUGH_LENGTH = 2500;
const URLS = /\bhttps?:\/\/[^\s<>"]{1,2048}/g;

function plainContent(text: string): BodyText {
  const links: Letter['links'] = [];
  for (const { 0: found, index } of text.matchAll(URLS)) {
    const before = text.slice(Math.max(0, index - 120), index).replace(/[\s<([:]+$/, '');
    links.push({
      text: before.slice(before.lastIndexOf('\n') + 1).trim(),
      url: found.replace(/[.,;:!?)\]']{1,5}$/, ''),
    });
    if (links.length === MAX_LINKS) break;
  }
  return { text: text.replace(/[^\P{Cc}\n\t]/gu, '').trim(), links, markup: [] };
}

function lengthInWords(text: string): number {
  return text.replace(URLS, '').replace(/\s+/g, '').length;
}

/** A mail's text and HTML. The HTML is parsed only when it is needed, and only once. */
export class Body {
  readonly plain: string;
  readonly html: string;
  #content: BodyText | undefined;

  constructor({ plain, html }: Message) {
    this.plain = plain;
    this.html = html;
  }

  /** The top of the content, far cheaper than `content`. Null where it would not do: the words may be in the text part, or in markup. */
  roughText(): string | null {
    const text = roughText(this.html, ROUGH_LENGTH);
    return text.length <= SPARSE_HTML_LENGTH || this.html.includes('Invoice') ? null : text;
  }

  /** The same from the text part. Null where that is a stub, or has markup in it. */
  plainOpening(): string | null {
    const text = this.plain
      .replace(URLS, '')
      .replace(/[^\S\n]{2,}|[^\S\n ]/g, ' ')
      .slice(0, ROUGH_LENGTH);
    return text.length <= SPARSE_HTML_LENGTH || /\{|<\w/.test(text) ? null : text;
  }

  content(): BodyText {
    return (this.#content ??= this.#chooseContent());
  }

  /** HTML comes first, since it keeps the tables and a text part is often a stub. Not where it is mostly pictures. */
  #chooseContent(): BodyText {
    // Some senders put their HTML in the text part.
    const html = this.html || (/^\s*<(?:!doctype html|html|body|table|div)\b/i.test(this.plain) ? this.plain : '');
    if (html === '') return plainContent(this.plain);
    const content = htmlToText(html);
    if (content.text.length > SPARSE_HTML_LENGTH || html === this.plain) return content;
    if (/\d/.test(content.text) && hasBillingWord(content.text)) return content;
    const plainSaysMore =
      lengthInWords(this.plain) > 3 * lengthInWords(content.text) &&
      !/[{<]/.test(this.plain.replace(/<(?:https?|mailto):|<\S{1,64}@/g, ''));
    return plainSaysMore ? { ...content, text: plainContent(this.plain).text } : content;
  }
}
