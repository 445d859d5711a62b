import type { Notice, UsageSignal } from '../../values/notice.js';
import { wordingOf } from './fitted/wording.js';
import type { Letter } from './mail.js';
import { chooseKind } from './notice/choose-kind.js';
import { withTerms } from './terms/with-terms.js';
import { advertsIn } from './text/adverts.js';
import { MailText } from './text/mail-text.js';
import { Scan } from './text/scan.js';
import { isPossible, judge } from './judgement/judge.js';
import type { Sign } from './judgement/signs.js';
import { signsIn, weigh } from './judgement/weigh.js';
import { readValues, type Values } from './roles/values.js';
import { readNotices } from './notice/read-notices.js';
import { scamReason } from './scam.js';
import { readUsage } from './usage.js';
import { readSeller, type Seller } from './seller/vendor.js';

export const BUILT_IN_READER = 'built-in/2';

export interface LetterReading {
  notices: Notice[];
  /** What the notices were judged by. */
  signs: Sign[];
  usage: UsageSignal[];
  /** ISO 639-1. */
  language: string | null;
  /** Why the wording is that of a fake renewal. The notices are still given: a real vendor may write like that. */
  scam: string | null;
}

/** A letter's text as a whole, and what stands in it outside its adverts. */
export function scanLetter(
  letter: Letter,
  homeCurrency: string,
): { mail: MailText; values: Values; seller: Seller | null } {
  const mail = new MailText(new Scan(letter, homeCurrency));
  const adverts = advertsIn(mail);
  const withoutAdverts = adverts.length > 0 ? mail.without(adverts) : mail;
  return { mail, values: readValues(withoutAdverts), seller: readSeller(withoutAdverts) };
}

export function readLetter(letter: Letter, { homeCurrency }: { homeCurrency: string }): LetterReading {
  const { mail, values, seller } = scanLetter(letter, homeCurrency);
  const wording = wordingOf(values);
  const kind = chooseKind(values.mail, wording);
  const signs = seller ? weigh(signsIn(values, kind, seller), wording) : [];
  const candidates = seller && isPossible(kind.value, signs) ? readNotices(values, kind, seller) : [];
  const judged = candidates.flatMap((notice) => judge(notice, signs));
  // The terms under the receipt for a flight or a fridge are no bill's.
  const isPurchase = judged.length === 0 && mail.says('paid', mail.subject);
  return {
    notices: isPurchase ? [] : withTerms(judged, mail, seller?.vendor, { homeCurrency, signs }),
    signs,
    usage: seller ? readUsage(mail).map((signal) => ({ ...signal, vendor: seller.vendor })) : [],
    language: mail.languages.main?.language ?? null,
    scam: scamReason(mail),
  };
}
