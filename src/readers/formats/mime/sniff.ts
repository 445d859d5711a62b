const HEAD_BYTES = 65_536;
const FIELD = /^([!-9;-~]{1,100}):/;
const WRITTEN_FIELDS = /^(?:from|to|subject|date)$/;
const TRANSPORT_FIELDS =
  /^(?:received|return-path|delivered-to|message-id|mime-version|content-type|dkim-signature|arc-seal|authentication-results)$/;

/** The line between the mails of an mbox. Its date tells it from a sentence that starts with "From". */
export const MBOX_SEPARATOR =
  /^From (?:\S{0,320} {1,4}[A-Z][a-z]{2},? [\w ]{5,12} \d\d?:\d\d|(?:\S{1,320}@\S{1,255}|MAILER-DAEMON|-)\s*$)/;

export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

export function utf16Of(bytes: Buffer): string | undefined {
  return { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)];
}

/** An editor may save a mail as UTF-16. This gives it back as UTF-8. */
export function withoutUtf16(bytes: Buffer): Buffer {
  const encoding = utf16Of(bytes);
  return encoding ? Buffer.from(new TextDecoder(encoding).decode(bytes)) : bytes;
}

function firstLines(head: Uint8Array): string[] {
  const bytes = withoutUtf16(asBuffer(head).subarray(0, HEAD_BYTES));
  const text = bytes.toString('latin1').replace(/^\xef\xbb\xbf/, '');
  return text.trimStart().split(/\r*\n|\r/, 400);
}

/** Whether a file that starts with these bytes is an mbox. */
export function isMbox(head: Uint8Array): boolean {
  const [first = '', second = ''] = firstLines(head);
  return first.startsWith('From ') && (MBOX_SEPARATOR.test(first) || FIELD.test(second));
}

/** Whether a file that starts with these bytes is one mail, whatever its name. Give it 4 KB or more. */
export function looksLikeMail(head: Uint8Array): boolean {
  const names = new Set<string>();
  for (const line of firstLines(head)) {
    if (/^[ \t]/.test(line)) continue;
    const name = FIELD.exec(line)?.[1];
    if (!name) break;
    names.add(name.toLowerCase());
  }
  // A statement may open with "From:", "To:" and "Date:" for its period, so those alone prove nothing.
  const written = [...names].filter((name) => WRITTEN_FIELDS.test(name)).length;
  const transport = [...names].filter((name) => TRANSPORT_FIELDS.test(name)).length;
  return (transport > 0 && transport + written > 1) || (names.has('from') && names.has('subject'));
}
