import type { MailText } from '../text/mail-text.js';
import type { Span } from '../../language/span.js';
import type { Read } from '../roles/values.js';
import { appName } from './store-items.js';

const RUN_ON_LENGTH = 150;
const MAX_TITLE_LENGTH = 110;
/** What ends the heading of a receipt: the shelf, the account's address or an order number. */
const HEADING_END = /(?:app store|itunes store|@[\w.-]{3,60}|\d{6})[ \t]/g;
/** The last bracket that is not the developer's, in "Plan (App) (by Developer)". */
const APP_IN_BRACKETS = /\((?!by )([^()]{3,70})\)(?: \(?\p{Ll}{2,3} [^()]{2,60}\)?)? $/u;

/** A reminder opens by repeating its subject. */
function afterRepeatedSubject(mail: MailText, lead: Span): number {
  const subject = mail.foldedWords(mail.subject).split(' ');
  const opening = mail.foldedWords(lead).split(' ', 5);
  const fresh = opening.findIndex((word) => !subject.includes(word));
  return fresh > 0 ? lead.start + opening.slice(0, fresh).join(' ').length + 1 : lead.start;
}

/** Apple's form: the app's title, the plan, and the cadence in brackets. */
function beforeCadence(mail: MailText, line: Span, price: Span): Read<string> | null {
  const cadence = mail
    .find('(<monthly>|<yearly>|<weekly>|# <month>|# <year>|# <week>)[)]')
    .find(({ start }) => start > line.start && start < price.start && mail.folded.charAt(start - 1) === '(');
  if (!cadence) return null;
  const lead = { start: line.start, end: cadence.start - 1 };
  const heading = [...mail.foldedWords(lead).matchAll(HEADING_END)].at(-1);
  const start = heading ? lead.start + heading.index + heading[0].length : afterRepeatedSubject(mail, lead);
  const evidence = { start, end: lead.end };
  const title = mail.words(evidence).trim();
  if (title.length > MAX_TITLE_LENGTH || /[.!?] /.test(title) || !/\p{L}{2}/u.test(title)) return null;
  // The plan mostly opens with the same word as the title.
  const words = appName(title).split(' ');
  const again = words.indexOf(words[0] ?? '', 1);
  return { value: words.slice(0, again > 0 ? again : undefined).join(' '), evidence };
}

/** Google Play's form: the plan, the app in brackets, and the price. */
function beforePrice(mail: MailText, line: Span, price: Span): Read<string> | null {
  const start = Math.max(line.start, price.start - 2 * MAX_TITLE_LENGTH);
  const found = APP_IN_BRACKETS.exec(mail.words({ start, end: price.start }));
  return found?.[1] ? { value: appName(found[1]), evidence: { start: start + found.index, end: price.start } } : null;
}

/** The app on a store's mail that has lost its line breaks: "... App Store Quillon Quillon Plus (Monthly) Renews ...". */
export function appInRunOnLine(mail: MailText): Read<string> | null {
  const price = mail.amounts.find((amount) => !mail.inSubject(amount));
  const line = price && mail.line(price);
  if (!price || !line || line.end - line.start < RUN_ON_LENGTH) return null;
  return beforeCadence(mail, line, price) ?? beforePrice(mail, line, price);
}
