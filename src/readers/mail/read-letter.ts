import type { Notice, UsageSignal } from '../../values/notice.js';
import type { Letter } from './mail.js';
import { withTerms } from './terms/with-terms.js';
import { advertsIn } from './text/adverts.js';
import { MailText } from './text/mail-text.js';
import { Scan } from './text/scan.js';
import { judge } from './judgement/judge.js';
import type { Sign } from './judgement/signs.js';
import { weigh } from './judgement/weigh.js';
import { readValues } from './roles/values.js';
import { kindOf, readNotices } from './notice/read-notices.js';
import { scamReason } from './scam.js';
import { readUsage } from './usage.js';
import { readSeller } from './seller/vendor.js';

export const BUILT_IN_READER = 'built-in/2';

export interface LetterReading {
  notices: Notice[];
  /** What the notices were judged by. */
  signs: () => Sign[];
  usage: UsageSignal[];
  /** ISO 639-1. */
  language: string | null;
  /** Why the wording is that of a fake renewal. The notices are still given: a real vendor may write like that. */
  scam: string | null;
}

export function readLetter(letter: Letter, { homeCurrency }: { homeCurrency: string }): LetterReading {
  const scan = new Scan(letter, homeCurrency);
  const mail = new MailText(scan);
  const withoutAdverts = new MailText(scan, advertsIn(mail));
  const seller = readSeller(withoutAdverts);
  const values = readValues(withoutAdverts);
  const kind = kindOf(values);
  let weighed: Sign[] | undefined;
  const signs = (): Sign[] => (weighed ??= seller ? weigh(values, kind, seller) : []);
  const candidates = seller && kind ? readNotices(values, kind, seller) : [];
  const judged = candidates.flatMap((notice) => judge(notice, signs()));
  // The terms under the receipt for a flight or a fridge are no bill's.
  const isPurchase = judged.length === 0 && kind?.value === 'receipt' && mail.says('paid', mail.subject);
  return {
    notices: isPurchase ? [] : withTerms(judged, mail, seller?.vendor, { homeCurrency, signs }),
    signs,
    usage: seller ? readUsage(mail).map((signal) => ({ ...signal, vendor: seller.vendor })) : [],
    language: mail.languages.main?.language ?? null,
    scam: scamReason(mail),
  };
}
