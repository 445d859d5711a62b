import { readFile } from 'node:fs/promises';
import { readContract, type Contract } from '../../../readers/contracts/read-contract.js';
import { scanDocument } from '../../../readers/contracts/scan-document.js';
import { maySpeakOfTerms } from '../../../readers/contracts/term-text.js';
import { decodeText } from '../../../readers/formats/decode.js';
import { fold } from '../../../readers/language/fold.js';
import { MAX_PDF_PAGES, MEGABYTE } from '../../../readers/limits.js';
import { Refusal } from '../../../values/refusal.js';
import type { SniffedFile } from '../input-file.js';

const LARGEST_MB = 20;
const LONGEST_TEXT = 500_000;
const ASK_INSTEAD = "If it is a contract, give its notice period by editing the bill's term.";

export interface OpenContract extends Contract {
  bytes: Buffer;
  text: string;
}

async function textOf(bytes: Buffer, isNamed: boolean, encoding?: string): Promise<string | null> {
  if (bytes.subarray(0, 1024).includes('%PDF-')) {
    const { pdfText } = await import('../../../readers/formats/pdf/pdf-text.js');
    return pdfText(bytes, undefined, { first: MAX_PDF_PAGES, last: 0 }).catch((error: unknown) => {
      throw error instanceof Refusal ? new Refusal(`The PDF cannot be read: ${error.message}. ${ASK_INSTEAD}`) : error;
    });
  }
  if (bytes.includes('word/document.xml'))
    throw new Refusal('It is a Word document. Save it as a PDF, and hand that over.');
  const text = await decodeText(bytes, encoding).then(
    (decoded) => decoded.text,
    () => null,
  );
  if (text === null && isNamed)
    throw new Refusal(`It is neither a PDF nor text, so it may be a picture. ${ASK_INSTEAD}`);
  return text;
}

export interface ContractOptions {
  homeCurrency: string;
  /** The member has said whose contract it is. */
  isNamed: boolean;
  encoding?: string;
}

/** Null for a file that is no contract. */
export async function openContract(
  { path, size }: SniffedFile,
  { homeCurrency, isNamed, encoding }: ContractOptions,
): Promise<OpenContract | null> {
  if (size > LARGEST_MB * MEGABYTE) {
    if (isNamed) throw new Refusal(`A contract may have ${LARGEST_MB} MB at most.`);
    return null;
  }
  const bytes = await readFile(path);
  const text = (await textOf(bytes, isNamed, encoding))?.slice(0, LONGEST_TEXT);
  if (!text || !(isNamed || maySpeakOfTerms(fold(text)))) return null;
  const scanned = scanDocument(text, { homeCurrency, date: null, senderAddress: '' });
  const contract = readContract(scanned);
  const isTitled = scanned.says('title', { start: 0, end: 400 }) && Object.keys(contract.terms).length > 0;
  // A statement may name a contract too, but has a date on every line.
  const isProse = scanned.dates.length < 20 || scanned.dates.length * 200 < text.length;
  return isNamed || ((contract.isWhole || isTitled) && isProse) ? { ...contract, bytes, text } : null;
}
