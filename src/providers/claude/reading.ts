import type { Letter } from '../../readers/mail/mail.js';
import type { Notice } from '../../values/notice.js';
import type { Ask } from './ask.js';
import { noticeOf, ReadingAnswer } from './reading-answer.js';
import { READING_INSTRUCTIONS } from './reading-instructions.js';

// One huge mail must not spend the month's cap. Totals stand at the start or the end.
const TEXT_SENT = { start: 18_000, end: 6000 };
const MAX_LINKS = 20;
const MAX_URL_LENGTH = 300;

function shortened(text: string): string {
  if (text.length <= TEXT_SENT.start + TEXT_SENT.end) return text;
  return `${text.slice(0, TEXT_SENT.start)}\n[...]\n${text.slice(-TEXT_SENT.end)}`;
}

export async function readWith(ask: Ask, letter: Letter, homeCurrency: string): Promise<Notice[] | null> {
  const { from, subject, date, text } = letter;
  const links = letter.links
    .filter((link) => link.text !== '' && link.url.startsWith('https://') && link.url.length <= MAX_URL_LENGTH)
    .slice(0, MAX_LINKS);
  // As JSON, so that nothing in the mail can pass for the end of the mail.
  const input = JSON.stringify({ homeCurrency, mail: { from, date, subject, text: shortened(text), links } });
  const answer = await ask({ system: READING_INSTRUCTIONS, input, answer: ReadingAnswer });
  return answer?.notices.map(noticeOf) ?? null;
}
