import { parentPort } from 'node:worker_threads';
import { read, set_cptable, SSF } from '@e965/xlsx';
import { zipSync } from 'fflate';

const OPTIONS = { dense: true, cellNF: true, cellFormula: false, cellHTML: false, cellText: false };

function cellOf({ t: type, v: value = '', z: format = '' }) {
  if (type === 'e') return '#ERROR';
  // To the library, the D of a bare "0.00 DKK" is a day.
  return type === 'n' ? [value, format, SSF.is_date(format) && !/#|0\.0/.test(format)] : String(value);
}

async function sheetsOf({ parts, binary }) {
  // Before Excel 97, a workbook's text was in a code page.
  if (binary) set_cptable(await import('@e965/xlsx/dist/cpexcel.full.mjs'));
  // Packed again from the parts that were counted, so that the library can find no others.
  const { Workbook = {}, SheetNames, Sheets } = read(binary ?? zipSync(parts, { level: 0 }), OPTIONS);
  const sheets = SheetNames.filter((_, index) => !Workbook.Sheets?.[index]?.Hidden).map((name) => ({
    rows: (Sheets[name]['!data'] ?? []).flatMap((cells, index) => ({ line: index + 1, cells: cells.map(cellOf) })),
    merges: Sheets[name]['!merges'] ?? [],
  }));
  return { sheets, from1904: Boolean(Workbook.WBProps?.date1904) };
}

parentPort.on('message', (file) => {
  void sheetsOf(file)
    .catch((error) => ({ fault: /password|encrypt/i.test(error?.message) ? 'locked' : 'crashed' }))
    .then((answer) => parentPort.postMessage(answer));
});
