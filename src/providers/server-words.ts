const LONGEST = 200;

/** What a server said, fit to be quoted: one short line, without the secret that it may have echoed. */
export function serverWords(text: string, secret: string = ''): string {
  const safe = secret ? text.replaceAll(secret, '***') : text;
  return safe
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .slice(0, LONGEST);
}
