import { foldText, wordsOf } from '../../values/catalogue/spelling.js';
import type { Category } from '../../values/categories.js';
import { WordLists } from '../../values/word-lists.js';

const lists = new WordLists(new URL('./billers.txt', import.meta.url));
const billers = new Map(
  lists.names.flatMap((category) =>
    lists
      .list(category)
      .flatMap((line) => line.replaceAll(' ', '').split(','))
      .map((name) => [name, category as Category] as const),
  ),
);

const MOST_WORDS = 4;

/** The firm, with no spaces in its name, that a line names. What follows the payee's name in the text counts too, such as ".com". */
export function billerIn(payee: string, text: string): { name: string; category: Category } | null {
  const [name, words] = [wordsOf(foldText(payee)), wordsOf(foldText(text))];
  const from = words.indexOf(name[0] ?? '');
  const run = from === -1 ? name : words.slice(from, from + MOST_WORDS);
  const beginnings = run.map((_, at) => run.slice(0, run.length - at).join(''));
  for (const one of [`=${name.join('')}`, ...beginnings]) {
    const category = billers.get(one);
    if (category) return { name: one, category };
  }
  return null;
}
