import { Refusal } from '../../values/refusal.js';
import { hasBillingWord } from './first-look.js';
import { MAX_PDFS } from '../limits.js';
import type { Attachment } from '../formats/mime/message.js';

// Terms and conditions are full of fees, periods and notices that are not this bill's.
const SMALL_PRINT =
  /terms|conditions|privacy|\bagb|\bcg[uv]\b|widerruf|datenschutz|voorwaarden|villkor|regulamin|condici[oó]n|condizioni/i;

function spelledOut(filename: string): string {
  return filename.replace(/[_.-]+/g, ' ');
}

export function isSmallPrint(filename: string): boolean {
  return SMALL_PRINT.test(spelledOut(filename));
}

export function isNamedLikeABill(pdf: Attachment): boolean {
  return hasBillingWord(spelledOut(pdf.filename));
}

/** The text of a mail's PDFs, invoices first, and why any of them could not be read. */
export async function readPdfs(pdfs: Attachment[]): Promise<{ texts: string[]; problems: string[] }> {
  const texts: string[] = [];
  const problems: string[] = [];
  const wanted = pdfs
    .filter((pdf) => !isSmallPrint(pdf.filename))
    .toSorted((a, b) => Number(isNamedLikeABill(b)) - Number(isNamedLikeABill(a)));
  for (const pdf of wanted.slice(0, MAX_PDFS)) {
    const { pdfText } = await import('../formats/pdf/pdf-text.js');
    try {
      texts.push(await pdfText(pdf.bytes));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problems.push(`The attachment ${pdf.filename || 'without a name'} was not read: ${error.message}.`);
    }
  }
  if (wanted.length > MAX_PDFS) problems.push(`Only ${MAX_PDFS} of its ${wanted.length} PDFs were read.`);
  return { texts, problems };
}
