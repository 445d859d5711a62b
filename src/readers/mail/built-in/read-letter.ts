import type { Notice, UsageSignal } from '../../../values/notice.js';
import type { Letter } from '../mail.js';
import { advertsIn } from './page/adverts.js';
import { MailText } from './page/page.js';
import { Scan } from './page/scan.js';
import { readNotices } from './notice/read-notices.js';
import { scamReason } from './scam.js';
import { readUsage } from './usage.js';
import { readSeller } from './seller/vendor.js';

export const BUILT_IN_READER = 'built-in/1';

export interface LetterReading {
  notices: Notice[];
  usage: UsageSignal[];
  /** ISO 639-1. */
  language: string | null;
  /** Why the wording is that of a fake renewal. The notices are still given: a real vendor may write like that. */
  scam: string | null;
}

export function readLetter(letter: Letter, { homeCurrency }: { homeCurrency: string }): LetterReading {
  const scan = new Scan(letter, homeCurrency);
  const page = new MailText(scan);
  const matter = new MailText(scan, advertsIn(page));
  const seller = readSeller(matter);
  return {
    notices: seller ? readNotices(matter, seller) : [],
    usage: seller ? readUsage(page).map((signal) => ({ ...signal, vendor: seller.vendor })) : [],
    language: page.languages.main?.language ?? null,
    scam: scamReason(page),
  };
}
