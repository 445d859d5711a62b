const [TAB, LF, CR, SPACE, EQUALS] = [9, 10, 13, 32, 61];

const HEX = Int8Array.from({ length: 256 }, (_, byte) =>
  '0123456789abcdef'.indexOf(String.fromCharCode(byte).toLowerCase()),
);

/** Moves the runs between equals signs whole, which is twice as fast as a loop over bytes. */
function decodeQuotedPrintable(encoded: Buffer): Buffer {
  const bytes = Buffer.from(encoded);
  let length = 0;
  for (let at = 0; at < bytes.length;) {
    if (bytes[at] !== EQUALS) {
      const sign = bytes.indexOf(EQUALS, at);
      const end = sign < 0 ? bytes.length : sign;
      bytes.copyWithin(length, at, end);
      length += end - at;
      at = end;
      continue;
    }
    const high = HEX[bytes[at + 1] ?? 0] ?? -1;
    const low = HEX[bytes[at + 2] ?? 0] ?? -1;
    if (high >= 0 && low >= 0) {
      bytes[length++] = high * 16 + low;
      at += 3;
      continue;
    }
    let next = at + 1;
    while (bytes[next] === SPACE || bytes[next] === TAB || bytes[next] === CR) next++;
    if (next >= bytes.length || bytes[next] === LF) at = next;
    else bytes[length++] = EQUALS;
    at++;
  }
  return bytes.subarray(0, length);
}

function decodeBase64(encoded: Buffer): Buffer {
  const text = encoded.toString('latin1');
  const padding = text.indexOf('=');
  if (padding < 0 || text.length - padding < 16) return Buffer.from(text, 'base64');
  // Some senders pad every line, and Node stops at the first padding.
  const decoded = Buffer.allocUnsafe(text.length);
  let length = 0;
  for (const [piece] of text.matchAll(/[^=]{2,}/g)) length += decoded.write(piece, length, 'base64');
  return decoded.subarray(0, length);
}

export function undoTransferEncoding(body: Buffer, encoding: string): Buffer {
  if (encoding === 'base64') return decodeBase64(body);
  return encoding === 'quoted-printable' ? decodeQuotedPrintable(body) : body;
}
