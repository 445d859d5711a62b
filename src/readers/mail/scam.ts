import { isFreeMailDomain } from '../../values/addresses.js';
import type { MailText } from './text/mail-text.js';
import { distance, type Span } from '../language/span.js';

const PHONE = /(?<![\w#-])\+?\(?\d[\d ().-]{8,20}\d(?!\w)/g;
/** The brands that these mails borrow, since many people once had one and cannot be sure that it lapsed. */
const BORROWED_BRAND =
  /\b(?:norton|mcafee|geek ?squad|life-?lock|webroot|avast|avg|kaspersky|total ?av|defender|anti-?virus|firewall|(?:pc|network|computer|total) (?:protection|security))\b/;
const URGENT =
  /\b(?:within|in|next|have) (?:the next )?(?:12|24|48|72) ?(?:hours|hrs)\b|\bimmediately\b|\bright away\b/;
const REACH = 220;

function phoneNumbers(mail: MailText): Span[] {
  return [...mail.folded.matchAll(PHONE)]
    .filter(({ 0: number }) => number.replace(/\D/g, '').length >= 10)
    .slice(0, 20)
    .map(({ 0: number, index }) => ({ start: index, end: index + number.length }));
}

/** The reason, where the mail claims a charge so as to have its reader ring a number. */
export function scamReason(mail: MailText): string | null {
  const phones = mail.amounts.length > 0 ? phoneNumbers(mail) : [];
  const near = (cues: Span[], phone: Span): boolean => cues.some((cue) => distance(cue, phone) <= REACH);
  if (!phones.some((phone) => near(mail.cues('callUs'), phone) && near(mail.cues('undoCharge'), phone))) return null;
  if (!mail.says('recurring') && !mail.says('paid') && !mail.says('billed') && !mail.says('subscription')) return null;

  const address = mail.letter.from?.address ?? '';
  const brand = BORROWED_BRAND.exec(mail.folded)?.[0];
  const host = address.slice(address.indexOf('@') + 1);
  const borrowed = brand !== undefined && !host.split('.').includes(brand.replace(/\W/g, ''));
  const freeMail = isFreeMailDomain(address);
  const urgent = URGENT.test(mail.folded);
  const phoneOnly = mail.letter.links.length === 0;
  // An insurer or a gym also takes cancellations by phone, so the number alone proves nothing.
  const signs = (borrowed ? 2 : 0) + (freeMail ? 2 : 0) + (urgent ? 1 : 0) + (phoneOnly ? 1 : 0);
  if (signs < 3) return null;
  return `It claims a charge and gives a phone number to undo it, ${freeMail ? 'from a personal mailbox' : 'in the name of a security product'}. That is how refund scams work: do not call.`;
}
