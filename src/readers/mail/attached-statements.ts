import { isFreeMailDomain } from '../../values/addresses.js';
import { vendorByDomain } from '../../values/catalogue/catalogue.js';
import { parseMessage, type Attachment } from '../formats/mime/message.js';
import { asBuffer } from '../formats/mime/sniff.js';
import type { MailReading } from './mail.js';

const STATEMENT_WORD =
  /statement|transactions|auszug|umsätze|relev[eé]|extracto|estratto|afschrift|extrato|utdrag|wyci[aą]g|明細|명세서|对账单/i;
/** Only banks write these. */
const BANK_FORMAT = /\.(?:ofx|qfx|qif|sta|mt940)\b|camt/i;
const STATEMENT_FORMAT = /\.(?:[ct]sv|txt|ofx|qfx|qif|xlsx?|xml|sta|mt940)$/i;
const MOST_FILES = 5;
const NAME_BYTES = 200;

/** Without parsing the mail again. */
function hasTellingFileName(bytes: Buffer): boolean {
  for (let at = bytes.indexOf('filename'); at >= 0; at = bytes.indexOf('filename', at + NAME_BYTES)) {
    const name = bytes.toString('utf8', at, at + NAME_BYTES).split(/\n\r?\n/)[0] ?? '';
    if (STATEMENT_WORD.test(name) || BANK_FORMAT.test(name)) return true;
  }
  return false;
}

/**
 * The sender's address, where the mail may bring a bank's statement. A statement's lines are believed without question,
 * so its sender must be proven, and be neither a person, a forwarder nor a vendor.
 */
export function statementSender({ envelope, verdict }: MailReading, raw: Uint8Array): string | null {
  const { from, authentication, forwardedBy, subject } = envelope;
  if (!from || authentication !== 'pass' || forwardedBy || verdict === 'suspect' || verdict === 'own') return null;
  if (!STATEMENT_WORD.test(subject) && !hasTellingFileName(asBuffer(raw))) return null;
  return isFreeMailDomain(from.address) || vendorByDomain(from.address) ? null : from.address;
}

/** The first few attachments that are of a kind in which statements come. */
export async function attachedTables(raw: Uint8Array): Promise<Attachment[]> {
  const { pdfs, files } = await parseMessage(raw);
  return [...files.filter(({ filename }) => STATEMENT_FORMAT.test(filename)), ...pdfs].slice(0, MOST_FILES);
}
