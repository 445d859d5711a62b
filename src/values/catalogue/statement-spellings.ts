import { foldText, wordsOf } from './spelling.js';

export type SpellingSearch<T> = (text: string) => T | null;

// What banks and processors print around a payee's name.
const FILLER = new Set(
  `card debit credit purchase payment payments pos ach web online recurring direct dd ddr d so to on at ref reference
   authorized checkcard visa mastercard sepa mandate bill billing subscription membership monthly annual
   lastschrift basislastschrift folgelastschrift kartenzahlung prlv prelevement cb carte paiement recibo adeudo incasso
   addebito sdd autogiro paypal pp google www com net co uk us gb ltd limited inc llc plc gmbh ag bv sa sas ab usd gbp eur`.split(
    /\s+/,
  ),
);

// Neighbouring words can spell a shorter name by chance, as CAN VA does.
const SHORTEST_SPLIT = 7;
// Banks cut a field at a fixed width, and a long name is still plain without its last two letters, or with five of its last word.
const SHORTEST_CUT_OFF = 11;
const LETTERS_THAT_TELL = 5;
// Processors drop the spaces from a name, so a word may run on: JETBRAINSAM. They cut it too, so a longer one is another name.
const SHORTEST_RUN_ON = 7;
const LONGEST_TAIL = 4;
// One-off purchases whose wording starts like a subscription's.
const ONE_OFFS = ['amazonprimevideo', 'amazonprimenow', 'tinderbox'];

function statementWords(text: string): string[] {
  // Banks run a reference into the name: NETFLIX8665797172. Short numbers belong to names such as O2 and Office365.
  return wordsOf(foldText(text).replace(/(?<=\p{L})(?=\d{4})|(?<=\d{4})(?=\p{L})/gu, ' '));
}

/** The payee alone, without the bank's wording, references and dates. */
function payeeOf(words: readonly string[]): string {
  return words.filter((word) => !FILLER.has(word) && !/^\d+$|\d{3}/.test(word)).join(' ');
}

function cutsOf(words: readonly string[]): string[] {
  const joined = words.join('');
  const mostLost = words.length > 1 ? Math.max(2, (words.at(-1)?.length ?? 0) - LETTERS_THAT_TELL) : 2;
  const cuts = Array.from({ length: mostLost }, (_, at) => joined.slice(0, -1 - at));
  return cuts.filter(({ length }) => length >= SHORTEST_CUT_OFF);
}

/** Spellings are compared without spaces, since banks drop and add them, but start and end where words do. */
export function indexSpellings<T extends { statement: readonly string[] }>(holders: readonly T[]): SpellingSearch<T> {
  const anywhere = new Map<string, T | null>(ONE_OFFS.map((joined) => [joined, null]));
  const wholePayee = new Map<string, T>();
  const cuts = new Map<string, T>();
  const exact = new Set<string>();
  for (const holder of holders) {
    for (const spelling of holder.statement) {
      const words = statementWords(spelling);
      exact.add(words.join(' '));
      if (spelling.startsWith('=')) wholePayee.set(payeeOf(words), holder);
      else {
        anywhere.set(words.join(''), holder);
        for (const cut of cutsOf(words)) cuts.set(cut, holder);
      }
    }
  }
  for (const [cut, holder] of cuts) if (!anywhere.has(cut)) anywhere.set(cut, holder);
  const beginnings = new Set(
    [...anywhere.keys()].flatMap((joined) => Array.from(joined, (_, end) => joined.slice(0, end + 1))),
  );

  const runsOn = (word: string): T | undefined => {
    const shortest = Math.max(SHORTEST_RUN_ON, word.length - LONGEST_TAIL);
    for (let end = shortest; end < word.length && beginnings.has(word.slice(0, end)); end += 1) {
      const holder = exact.has(word.slice(0, end)) && anywhere.get(word.slice(0, end));
      if (holder) return holder;
    }
    return undefined;
  };

  return (text: string): T | null => {
    const words = statementWords(text);
    let longest = '';
    for (let start = 0; start < words.length; start += 1) {
      let run = '';
      for (let end = start; end < words.length; end += 1) {
        run += words[end];
        if (!beginnings.has(run)) break;
        const byChance =
          end > start && run.length < SHORTEST_SPLIT && !exact.has(words.slice(start, end + 1).join(' '));
        if (run.length > longest.length && anywhere.has(run) && !byChance) longest = run;
      }
    }
    return anywhere.get(longest) ?? wholePayee.get(payeeOf(words)) ?? words.map(runsOn).find(Boolean) ?? null;
  };
}
