import type { Notice, NoticeDetails } from '../../../values/notice.js';
import type { Span } from '../../language/span.js';
import type { Values } from '../roles/values.js';
import type { MailText } from '../text/mail-text.js';

const MAX_FIGURES = 12;
const LABEL_WORDS = 4;

/** The last words of a stretch, less what changes from one mail to the next: figures, dates and months. */
function lastWords(mail: MailText, span: Span): string {
  const words = mail.foldedWords(span).match(/[\p{Ll}\p{Lo}]{1,24}/gu) ?? [];
  const isMonth = (word: string): boolean => mail.languages.all.some(({ months }) => months.has(word));
  return words
    .filter((word) => !isMonth(word))
    .slice(-LABEL_WORDS)
    .join(' ');
}

/** Each amount under the words that stand before it, so that a member can say which of them is the price. */
export function labelledFigures({ mail, amounts }: Values, notice: Notice): Pick<NoticeDetails, 'figures'> {
  const byLabel = new Map<string, NonNullable<NoticeDetails['figures']>[number]>();
  for (const [index, amount] of amounts.entries()) {
    const { amountMinor, currency } = amount;
    const floor = amounts[index - 1]?.end ?? 0;
    const before = lastWords(mail, { start: Math.max(mail.sentence(amount).start, floor), end: amount.start });
    const above = mail.lineAbove(amount);
    // A heading or a label above has a role, and is then the amount's evidence.
    const heading = lastWords(mail, {
      start: amount.evidence.start,
      end: Math.min(amount.start, mail.line(amount.evidence).end),
    });
    const label =
      before || (above && above.start >= floor && !mail.words(above).includes('\t') ? lastWords(mail, above) : heading);
    if (label && amountMinor > 0 && !byLabel.has(label)) byLabel.set(label, { label, amountMinor, currency });
  }
  // The sums stand under the items.
  const figures = [...byLabel.values()].slice(-MAX_FIGURES);
  return figures.some(({ amountMinor }) => amountMinor !== notice.amountMinor) ? { figures } : {};
}
