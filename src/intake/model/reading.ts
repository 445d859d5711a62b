import { readFile } from 'node:fs/promises';
import type { Model } from '../../ports/model.js';
import type { ModelReader } from '../../readers/mail/model/model-reader.js';
import { noticeOf, ReadingAnswer } from './reading-answer.js';

const PROMPT = new URL('reading-prompt.txt', import.meta.url);
/** Rises with each change to the prompt, so that a mailbox can be read again. */
const PROMPT_VERSION = 1;

// One huge mail must not spend the month's cap. Totals stand at the start or the end.
const TEXT_SENT = { start: 18_000, end: 6000 };
const MAX_LINKS = 20;
const MAX_URL_LENGTH = 300;

function shortened(text: string): string {
  if (text.length <= TEXT_SENT.start + TEXT_SENT.end) return text;
  return `${text.slice(0, TEXT_SENT.start)}\n[...]\n${text.slice(-TEXT_SENT.end)}`;
}

/** What it reads has yet to be checked against the mail. */
export function readerOf(model: Model): ModelReader {
  return {
    name: `${model.id}/${PROMPT_VERSION}`,
    async read({ from, subject, date, text, links: all }, { homeCurrency }) {
      const links = all
        .filter((link) => link.text !== '' && link.url.startsWith('https://') && link.url.length <= MAX_URL_LENGTH)
        .slice(0, MAX_LINKS);
      // As JSON, so that nothing in the mail can pass for the end of the mail.
      const input = JSON.stringify({ homeCurrency, mail: { from, date, subject, text: shortened(text), links } });
      const { answer } = await model.ask({
        instructions: await readFile(PROMPT, 'utf8'),
        input,
        answer: ReadingAnswer,
      });
      return answer?.notices.map(noticeOf) ?? null;
    },
  };
}
