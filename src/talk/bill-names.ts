import type { BillFacts } from '../bills/bill.js';
import { isEnglishWord } from '../bills/discretion/english.js';
import { vendorByKey, vendorByName } from '../values/catalogue/catalogue.js';
import { says, vocabulary, type Kind } from './vocabulary.js';
import { wordsIn, type Word } from './words.js';

export type Named = Pick<BillFacts, 'vendor' | 'vendorKey' | 'plan' | 'category'> & { id: string };

/** Some words of a sentence, and the bills that they fit. */
interface Naming<B> {
  start: number;
  end: number;
  bills: B[];
  kind?: Kind;
  /** It goes by a kind, and not by a name. */
  isKind?: boolean;
  /** Only their category speaks for them. */
  isGuess?: boolean;
}

/** Later words of a name are not matched alone, so that a name which is a sentence draws no question to itself. */
const LONGEST_NAME = 5;

const textsOf = (text: string | null): string[] => wordsIn(text ?? '').map((word) => word.text);

function file<B>(index: Map<string, B[]>, keys: readonly string[], bill: B): void {
  for (const key of new Set(keys)) {
    const filed = index.get(key) ?? [];
    filed.push(bill);
    if (key) index.set(key, filed);
  }
}

/** Finds the bills that a sentence names, among those that the reader of the answer may see. */
export class BillNames<B extends Named> {
  private readonly byWhole = new Map<string, B[]>();
  private readonly byWord = new Map<string, B[]>();
  private readonly byCategory = new Map<string, B[]>();
  private readonly nameWords = new Map<B, string[]>();

  constructor(readonly bills: readonly B[]) {
    for (const bill of bills) {
      const [vendor, plan] = [textsOf(bill.vendor), textsOf(bill.plan)];
      const aliases = (vendorByKey(bill.vendorKey)?.aliases ?? []).map(textsOf);
      const wholes = [vendor, [...vendor, ...plan], ...aliases.filter(({ length }) => length > 1)];
      const initials = vendor.length > 2 ? vendor.map((word) => word.charAt(0)).join('') : '';
      const words = [...vendor.slice(0, LONGEST_NAME), ...plan.slice(0, LONGEST_NAME)];
      file(this.byWhole, [bill.id, ...wholes.map((whole) => whole.join(''))], bill);
      file(
        this.byWord,
        [...words, ...aliases.map((alias) => alias.join('')), isEnglishWord(initials) ? '' : initials],
        bill,
      );
      file(this.byCategory, [textsOf(bill.category).join(' ')], bill);
      this.nameWords.set(bill, words);
    }
  }

  /** What a slip may have been meant as. */
  get spellings(): string[] {
    return [...this.byWhole.keys(), ...this.byWord.keys(), ...this.byCategory.keys()];
  }

  has(word: string): boolean {
    return (
      this.byWhole.has(word) || this.byWord.has(word) || this.byCategory.has(word) || this.startedBy(word).length > 0
    );
  }

  isWholeName(typed: string): boolean {
    return this.byWhole.has(textsOf(typed).join(''));
  }

  /** "Spot" for Spotify, and "gym" at the end of PureGym. */
  private startedBy(start: string): B[] {
    if (start.length < (isEnglishWord(start) ? 4 : 3) || vocabulary().known.has(start)) return [];
    return [...this.byWord].flatMap(([word, bills]) => (word.startsWith(start) ? bills : []));
  }

  private shows(bill: B, { inNames }: Kind): boolean {
    const words = [...(this.nameWords.get(bill) ?? []), ...textsOf(bill.category)];
    // A made-up name holds its kind within it, as PureGym and Homesure do. "Carpet" holds no car.
    const holds = (word: string, sign: string): boolean =>
      word === sign || (sign.length > 2 && (word.startsWith(sign) || word.endsWith(sign)) && !isEnglishWord(word));
    const spaced = ` ${words.join(' ')} `;
    return inNames.some((sign) =>
      sign.includes(' ') ? spaced.includes(` ${sign} `) : words.some((word) => holds(word, sign)),
    );
  }

  private ofKind(kind: Kind, said: string): Pick<Naming<B>, 'bills' | 'isGuess'> {
    const filed = kind.categories.flatMap((category) => this.byCategory.get(category) ?? []);
    const unfiled = this.bills.filter(({ category }) => !category);
    const called = [...(this.byWhole.get(said.replaceAll(' ', '')) ?? []), ...(this.byCategory.get(said) ?? [])];
    const saidAloud = { ...kind, inNames: kind.said };
    if (!kind.isPart) {
      const others = filed.length > 0 ? unfiled : this.bills;
      const shown = others.filter((bill) => this.shows(bill, bill.category ? saidAloud : kind));
      return { bills: [...new Set([...called, ...filed, ...shown])] };
    }
    const plain = [...called, ...[...filed, ...unfiled].filter((bill) => this.shows(bill, saidAloud))];
    const hinted = filed.filter((bill) => this.shows(bill, kind));
    if (plain.length + hinted.length > 0) return { bills: [...new Set(plain.length > 0 ? plain : hinted)] };
    // Of its category, those whose name speaks of no other part.
    const rivals = vocabulary().kinds.filter(
      ({ isPart, categories }) => isPart && categories[0] === kind.categories[0],
    );
    const unclaimed = filed.filter((bill) => !rivals.some((rival) => this.shows(bill, rival)));
    const elsewhere = this.bills.filter((bill) => this.shows(bill, saidAloud));
    return elsewhere.length > 0 ? { bills: elsewhere } : { bills: unclaimed, isGuess: true };
  }

  /** Each run of free words that `read` knows, the longest first. */
  private find(
    words: Word[],
    read: (texts: string[], start: number) => Omit<Naming<B>, 'start' | 'end'> | undefined,
  ): Naming<B>[] {
    const found: Naming<B>[] = [];
    for (let length = LONGEST_NAME + 1; length > 0; length -= 1) {
      for (let start = 0; start + length <= words.length; start += 1) {
        const run = words.slice(start, start + length);
        const naming =
          run.every(({ role }) => !role) &&
          read(
            run.map(({ text }) => text),
            start,
          );
        if (!naming) continue;
        for (const word of run) word.role = 'BILL';
        found.push({ ...naming, start, end: start + length });
      }
    }
    return found;
  }

  private whole(texts: readonly string[]): B[] | undefined {
    const joined = texts.join('');
    return this.byWhole.get(joined) ?? this.byWhole.get(joined.replace(/s$/, ''));
  }

  /** Whole names. One that is made of everyday words, such as Now or Next Month, must not take them from the question. */
  markNames(words: Word[]): Naming<B>[] {
    const { grammar, known, spellings } = vocabulary();
    return this.find(words, (texts) => {
      const isEveryday = texts.every((text) => (texts.length > 1 ? grammar : known).has(text) || spellings.has(text));
      const bills = isEveryday ? undefined : this.whole(texts);
      return bills && { bills };
    });
  }

  /** Kinds, categories, vendors that have no bill here, and parts of names. */
  markLoosely(words: Word[]): Naming<B>[] {
    const { grammar, kinds } = vocabulary();
    return this.find(words, (texts) => {
      const said = texts.join(' ');
      const forms = [said, said.replace(/s$/, '')];
      const kind = kinds.find((each) => forms.some((form) => each.said.includes(form)));
      if (kind) return { ...this.ofKind(kind, said), kind, isKind: true };
      if (texts.every((text) => grammar.has(text))) return undefined;
      const filed = [...forms, `${said}s`, said.replace(/ies$/, 'y')].flatMap(
        (form) => this.byCategory.get(form) ?? [],
      );
      if (filed.length > 0) return { bills: [...new Set(filed)], isKind: true };
      const vendor = vendorByName(said);
      const isTheirs = (bill: B): boolean =>
        bill.vendorKey === vendor?.key || texts.every((text) => this.nameWords.get(bill)?.includes(text));
      const sold = vendor && this.bills.filter(isTheirs);
      if (texts.length > 1)
        return sold && !texts.some((text) => grammar.has(text) && text !== 'plus') ? { bills: sold } : undefined;
      const bills =
        this.byWord.get(said) ?? this.byWord.get(forms[1] ?? '') ?? (sold?.length ? sold : this.startedBy(said));
      return bills.length > 0 || sold ? { bills: [...new Set(bills)] } : undefined;
    });
  }

  /** A name of everyday words counts where nothing else is named, and it stands in a name's place. */
  markEveryday(words: Word[]): Naming<B>[] {
    return this.find(words, (texts, start) => {
      const before = words[start - 1];
      const standsAsName = before ? says('beforeName', before.role ?? before.text) : texts.length === words.length;
      const isCue = ['bills', 'price', 'due', 'everything', 'it', 'mine'].some((list) => says(list, texts.join(' ')));
      const bills =
        standsAsName && (!isCue || words.length === texts.length) ? this.byWhole.get(texts.join('')) : undefined;
      return bills && { bills };
    });
  }

  /** A word beside a name that tells its bills apart, as in "Spotify family", joins the name. */
  markPlans(words: Word[], namings: readonly Naming<B>[]): Naming<B>[] {
    return this.find(words, ([text = '', more], start) => {
      const beside = namings.find((naming) => naming.end === start || naming.start === start + 1);
      const bills = more ? [] : (beside?.bills.filter((bill) => this.nameWords.get(bill)?.includes(text)) ?? []);
      return bills.length > 0 && !says('beforeName', text) && !says('next', text) ? { bills } : undefined;
    });
  }

  /** The bills that these words fit, and the words that fit none. `isKind` where no bill was named outright. */
  select(typed: string): { bills: B[]; missing: string[]; isKind: boolean; isGuess: boolean } {
    const words = wordsIn(typed);
    const found = [...this.markNames(words), ...this.markLoosely(words)];
    found.push(...(found.length > 0 ? this.markPlans(words, found) : this.markEveryday(words)));
    const mentions: Naming<B>[] = [];
    for (const naming of found.toSorted((a, b) => a.start - b.start)) {
      const last = mentions.at(-1);
      const isApart = !last || words.slice(last.end, naming.start).some(({ text }) => says('or', text));
      const joined = isApart ? null : narrowed(last, naming);
      mentions.splice(joined ? -1 : mentions.length, 1, joined ?? naming);
    }
    const missing = mentions.filter(({ bills }) => bills.length === 0);
    return {
      bills: [...new Set(mentions.flatMap(({ bills }) => bills))],
      missing:
        found.length > 0
          ? missing.map(({ start, end }) =>
              words
                .slice(start, end)
                .map((word) => word.typed)
                .join(' '),
            )
          : [typed],
      isKind: mentions.every(({ isKind }) => isKind),
      isGuess: mentions.some(({ isGuess }) => isGuess),
    };
  }
}

/** Two namings with no "and" between them, as one. Null where they are a list whose commas were left out. */
function narrowed<B>(first: Naming<B>, second: Naming<B>): Naming<B> | null {
  const span = { start: first.start, end: second.end, isKind: first.isKind && second.isKind };
  const both = first.bills.filter((bill) => second.bills.includes(bill));
  if (both.length > 0) return { ...span, bills: both };
  if (first.isKind !== second.isKind) return { ...span, bills: (first.isKind ? second : first).bills };
  // "Phone insurance" is neither the phone nor any insurance.
  const isCompound = first.end === second.start && second.kind?.categories[0] === 'insurance';
  return isCompound ? { ...span, bills: [] } : null;
}
