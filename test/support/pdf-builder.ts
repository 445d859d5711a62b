/** Rows of text. A tab in a row starts a new column, and a cell that begins with ^ runs up the page. */
type Page = string[];

function pageContent(rows: Page, columnWidth: number) {
  // Drawn column by column, as many invoice generators do, so a reader must put the rows together by position.
  const cells = rows
    .flatMap((row, line) => row.split('\t').map((text, column) => ({ text, line, column })))
    .toSorted((a, b) => a.column - b.column);
  return cells
    .map(({ text, line, column }) => {
      const escaped = text.replace(/[\\()]/g, '\\$&').replaceAll('€', '\x80');
      const place = `${text.startsWith('^') ? '0 1 -1 0' : '1 0 0 1'} ${50 + column * columnWidth} ${780 - line * 16}`;
      return `BT /F1 10 Tf ${place} Tm (${escaped.replace(/^\^/, '')}) Tj ET`;
    })
    .join('\n');
}

/** A small PDF in a standard font, so Latin-1 and the euro sign only. `locked` makes it ask for a password. */
export function buildPdf(pages: Page[], { locked = false, columnWidth = 250 } = {}): Buffer {
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, index) => `${5 + index * 2} 0 R`).join(' ')}] >>`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>',
    `<< /Filter /Standard /V 1 /R 2 /P -4 /O <${'ab'.repeat(32)}> /U <${'cd'.repeat(32)}> >>`,
    ...pages.flatMap((rows, index) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents ${6 + index * 2} 0 R /Resources << /Font << /F1 3 0 R >> >> >>`,
      `<< /Length ${pageContent(rows, columnWidth).length} >>\nstream\n${pageContent(rows, columnWidth)}\nendstream`,
    ]),
  ];
  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const lock = locked ? '/Encrypt 4 0 R /ID [<0123> <0123>]' : '';
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${lock} >>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + table + trailer, 'latin1');
}
