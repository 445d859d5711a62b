import type { CalendarDate } from '../values/dates.js';
import { takeDay } from './periods.js';
import { dropAsides } from './slots.js';
import { spelledOut } from './spelling.js';
import { says } from './vocabulary.js';
import { lineOf, wordsIn } from './words.js';

const ANSWERS = { keep: 'mailedKeep', cancel: 'mailedCancel', later: 'mailedLater', done: 'mailedDone' } as const;
const LONGEST_LINE = 100;
const MOST_LINES = 20;

export interface MailedAnswer {
  choice: keyof typeof ANSWERS;
  until?: CalendarDate;
}

const CHOICES = ['keep', 'cancel', 'later', 'done'] as const;

/**
 * The answer in a reply to a card, whose quotes have been taken out. It is carried out with no button, so its first
 * line, after any greeting, must say that and nothing else, and no later line may say otherwise.
 */
export function mailedAnswerIn(text: string, today: CalendarDate): MailedAnswer | null {
  const [first, ...rest] = text.split('\n', MOST_LINES).flatMap((typed) => {
    const words = spelledOut(wordsIn(typed.slice(0, LONGEST_LINE)), () => false);
    dropAsides(words);
    const until = takeDay(words, today);
    const line = lineOf(words);
    return line === '' || says('greeting', line) ? [] : { typed, line, until };
  });
  const choice = first && !first.typed.includes('?') && CHOICES.find((each) => says(ANSWERS[each], first.line));
  if (!choice) return null;
  const doubts = [...CHOICES.filter((other) => other !== choice), 'mailedDoubt'];
  return rest.some(({ line }) => doubts.some((list) => says(list, line))) ? null : { choice, until: first.until };
}
