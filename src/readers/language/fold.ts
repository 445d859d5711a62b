const PLAIN: Partial<Record<string, string>> = {
  ß: 's',
  ł: 'l',
  Ł: 'l',
  ø: 'o',
  Ø: 'o',
  đ: 'd',
  ı: 'i',
  '‘': "'",
  '’': "'",
  '´': "'",
  '〜': '~',
};

/** Full-width forms, Arabic figures and the many spaces and dashes become ASCII. Every character keeps its place. */
export function narrow(text: string): string {
  return text.replace(
    /[\u00a0\u0660-\u0669\u066b\u066c\u06f0-\u06f9\u2000-\u200a\u2010-\u2015\u202f\u2212\u3000\uff01-\uff5e\uffe5\uffe6]/g,
    (character, at: number) => {
      if (/[\u066b\u066c]/.test(character)) return character === '\u066b' ? '.' : ',';
      if (/[\u0660-\u06f9]/.test(character)) return String(character.charCodeAt(0) % 16);
      if (/[\u2010-\u2015\u2212]/.test(character)) return '-';
      // Chinese puts no space after its comma, which would then join a price to the year that follows.
      if (character === '，' && !/^[\d０-９]{3}(?![\d０-９])/.test(text.slice(at + 1, at + 5))) return character;
      return character.normalize('NFKC');
    },
  );
}

/** Lower case with no accents. Every character keeps its place, so a match can be quoted from the original. */
export function fold(text: string): string {
  return narrow(text)
    .replace(
      /[´\u00c0-\u024f\u1e00-\u1eff‘’〜]/g,
      (character) => PLAIN[character] ?? character.normalize('NFD').charAt(0),
    )
    .toLowerCase();
}
