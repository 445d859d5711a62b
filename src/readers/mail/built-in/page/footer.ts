import type { MailText } from './page.js';
import type { Span } from './span.js';

const MATTER = ['recurring', 'standingBill', 'failed', 'cancelled', 'priceChange', 'trial', 'oneOff'] as const;
const FOOTER = ['signOff', 'boilerplate', 'promotion', 'upsell'] as const;

function firstAfter(spans: readonly Span[], position: number): number {
  return Math.min(...spans.map(({ start }) => (start > position ? start : Infinity)));
}

/**
 * Where the mail has had its say: the first sign-off, offer or small print after its matter. A table or an attached
 * invoice may still follow, so this only weakens what has no label of its own.
 */
export function footerStart(page: MailText): number {
  const matter = [...page.amounts, ...page.dates, ...MATTER.flatMap((concept) => page.statements(concept))];
  const start = firstAfter(
    matter.filter((span) => !page.isBeside(span, 'promotion')),
    page.subject.end,
  );
  const afterMatter =
    start === Infinity
      ? start
      : firstAfter(
          FOOTER.flatMap((concept) => page.cues(concept)),
          page.sentence({ start, end: start }).end,
        );
  const signOff = firstAfter(page.cues('signOff'), page.lineBelow(page.subject)?.end ?? Infinity);
  // Where the subject says it all, the first words of the matter may be the footer's own.
  const subjectSaysIt = MATTER.some((concept) => page.says(concept, page.subject));
  const marker = subjectSaysIt ? Math.min(afterMatter, signOff) : afterMatter;
  return marker === Infinity ? Infinity : page.sentence({ start: marker, end: marker }).start;
}
