import { printable, type Sender } from '../../formats/mime/headers.js';
import { bare, headerBlockAt, isWhole } from './header-block.js';
import { isAttribution } from './quoted-reply.js';
import { FORWARD_MARKER, FORWARD_SUBJECT, ORIGINAL_MARKER, REPLY_SUBJECT } from './mail-programs.js';

export interface InlineForward {
  /** The address is empty where the mail program wrote only a name. */
  from: Sender;
  replyTo: string | null;
  subject: string;
  /** As the forwarder's mail program wrote it. */
  dateLine: string;
  text: string;
}

/** A forwarder's note and signature are not longer than this. */
const MAX_NOTE_LINES = 200;
const MAX_MARKER_LENGTH = 100;
const ADDRESS = /[\p{L}\d._%+=-]{1,64}@[\p{L}\d-]{1,63}(?:\.[\p{L}\d-]{1,63}){1,8}/u;
const ON_BEHALF = / (?:on behalf of|im auftrag von|de la part de|en nombre de|em nome de|per conto di|namens) /i;

/** `Name <a@b>`, `Name [mailto:a@b]`, `Name <a@b<mailto:a@b>>`, an address alone or a name alone. */
export function senderIn(written: string): Sender {
  const value = written.split(ON_BEHALF).at(-1) ?? '';
  // In brackets comes first, since the name before them is free to look like an address.
  const bracket = value.search(/[<[]/);
  const found = ADDRESS.exec(value.slice(Math.max(0, bracket))) ?? ADDRESS.exec(value);
  const name = value.slice(0, bracket < 0 ? found?.index : bracket).replace(/^["'* ]+|["'*( ]+$/g, '');
  return { name: printable(name), address: found?.[0].toLowerCase() ?? '' };
}

function unquoted(lines: string[], depth: number): string {
  const marks = new RegExp(`^(?:> ?){0,${depth}}`);
  return lines.map((line) => line.replace(marks, '')).join('\n');
}

/** The outermost forward in a text. Null if there is none, or if what looks like one is part of a quoted reply. */
export function inlineForwardIn(subject: string, text: string): InlineForward | null {
  const head = text.split('\n', MAX_NOTE_LINES + 40);
  const saysForward = FORWARD_SUBJECT.test(subject);
  const saysReply = REPLY_SUBJECT.test(subject);
  let marker: 'forward' | 'original' | null = null;

  for (const [index, line] of head.slice(0, MAX_NOTE_LINES).entries()) {
    const words = line.length > MAX_MARKER_LENGTH ? line.slice(0, MAX_MARKER_LENGTH) : bare(line);
    if (words === '') continue;
    const block = headerBlockAt(head, index);
    if (block) {
      const { from = '', replyTo = '', date = '', subject: original } = block.fields;
      const isMarked = marker === 'forward' || (marker === 'original' && !saysReply);
      if (isMarked || (!saysReply && isWhole(block)) || (saysForward && original !== undefined)) {
        return {
          from: senderIn(from),
          replyTo: senderIn(replyTo).address || null,
          subject: printable(original ?? subject.replace(FORWARD_SUBJECT, '')),
          dateLine: date,
          text: unquoted(text.split('\n').slice(block.end), /^[> ]*/.exec(line)?.[0].match(/>/g)?.length ?? 0).trim(),
        };
      }
      if (isWhole(block)) return null;
    }
    if (saysReply && isAttribution(head, index)) return null;
    marker = FORWARD_MARKER.test(words) ? 'forward' : ORIGINAL_MARKER.test(words) ? 'original' : null;
  }
  return null;
}
