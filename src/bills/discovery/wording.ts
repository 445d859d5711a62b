import { vendorByKey } from '../../values/catalogue/catalogue.js';
import { isEnglishWord } from '../discretion/english.js';
import { isTitle, paysAPerson } from '../discretion/person.js';
import { bestOf, groupBy, shareOf } from '../lists.js';
import { firstWords, isLinkingWord, payeeBehind, textBehind, type Payee } from '../payee.js';
import { categoryInText, isStore, namesABank, payeeKind } from '../payees/payee-kind.js';
import { withoutReferences } from '../payees/read-once.js';
import type { Line } from './lines.js';

// No vocabulary knows every bank. Words that many payees follow are only its way to say "card payment" or "debit".

/** The lines that read the same but for their dates and references. */
interface Text {
  description: string;
  words: readonly string[];
  /** The words of the wording's earlier parts. */
  before: readonly string[];
  lines: Line[];
}

interface Learned {
  payee: Payee;
  wording: readonly string[];
}

const FEWEST_LINES = 9;
const FEWEST_PAYEES = 3;
const FEWEST_BEHIND_A_WORDING = 15;
const LINES_A_MONTH = 6;
const LONGEST_WORDING = 5;
const LONGEST_CODE = 3;

function monthsOf(lines: readonly Line[]): number {
  return new Set(lines.map(({ row }) => row.date.slice(0, 7))).size;
}

/** A chain's towns, a friend's memos and an insurer's policies follow their name too. */
function mayBeAName(words: readonly string[]): boolean {
  const [text, last] = [words.join(' '), words.at(-1) ?? ''];
  return (
    isLinkingWord(last) ||
    isTitle(last) ||
    ['habit', 'biller', 'contract'].includes(payeeKind(text)) ||
    paysAPerson(text)
  );
}

/** An export may lead every line with the name of the bank, or of the card's holder. No partner is paid that often. */
function isTheAccounts(words: readonly string[], lines: readonly Line[], payees: number): boolean {
  const text = words.join(' ');
  if (words.length < 2 || isLinkingWord(words.at(-1) ?? '') || payees < FEWEST_BEHIND_A_WORDING) return false;
  if (!lines.every(({ row }) => row.description.startsWith(words[0] ?? ''))) return false;
  const aMonth = lines.length / monthsOf(lines);
  return namesABank(text) ? aMonth >= LINES_A_MONTH : paysAPerson(text) && aMonth >= 2 * LINES_A_MONTH;
}

/** "Gas" and "Water" after one name are what it sells. */
function isPaidLikeABill(name: string, lines: readonly Line[]): boolean {
  const months = monthsOf(lines);
  return months >= 3 && lines.length <= 2 * months && (name.includes(' ') || categoryInText(name) === null);
}

function linesOf(texts: readonly Text[]): Line[] {
  return texts.flatMap(({ lines }) => lines);
}

/** What follows a payee is a reference with digits in it, or a plain word that the payer typed: "car". */
function isAMemo(name: string, description: string): boolean {
  const [first = '', second] = name.toLowerCase().split(' ');
  const text = description.toLowerCase();
  const hasDigits = /\d/.test(first + text.charAt(text.lastIndexOf(first) + first.length));
  return hasDigits || (second === undefined && isEnglishWord(first));
}

function isBankWording(texts: readonly Text[], count: number): boolean {
  const lines = linesOf(texts);
  if (lines.length < FEWEST_LINES || lines.length < 2 * monthsOf(lines)) return false;
  const following = groupBy(texts, ({ description }) => payeeBehind(description, count)?.name);
  following.delete(undefined);
  // Payees come back. A memo or a reference made of letters does not.
  const returning = [...following].filter(([, own]) => linesOf(own).length > 1);
  // Where all begin with one word, it is the rest of a name.
  if (new Set(returning.map(([name = '']) => name.split(' ')[0])).size < FEWEST_PAYEES) return false;
  const memos = [...following].flatMap(([name = '', own]) =>
    own.filter(({ description }) => isAMemo(name, description)),
  );
  if (linesOf(memos).length > lines.length / 2) return false;
  // A reference or a gap after the words shows that they do not run on into one name.
  const isSetApart = shareOf(texts, ({ words }) => words.length === count) > 0.5;
  if (isSetApart && following.size >= FEWEST_BEHIND_A_WORDING) return true;
  const words = texts[0]?.words.slice(0, count) ?? [];
  if (mayBeAName(words)) return isTheAccounts(words, lines, following.size);
  if (!isSetApart && count === 1) return following.size >= 25;
  const bills = [...following].filter(([name = '', own]) => isPaidLikeABill(name, linesOf(own))).length;
  return following.size >= 10 || bills >= (words.join('').length <= LONGEST_CODE ? 3 : 4);
}

function textOf(description: string, lines: Line[], before: readonly string[] = []): Text {
  return { description, words: firstWords(description), before, lines };
}

/** A wording may be in several parts, as in "Download from bank.example". These are the texts from its next part on. */
function pastOnePart(texts: readonly Text[], count: number): Text[] {
  const ended = texts.filter(({ words }) => words.length === count);
  if (ended.length < FEWEST_BEHIND_A_WORDING || mayBeAName(ended[0]?.words ?? [])) return [];
  const next = ended.flatMap(({ description, words, before, lines }) => {
    const rest = textBehind(description, count);
    return rest.length < description.length ? textOf(rest, lines, [...before, ...words]) : [];
  });
  const commonest = bestOf([...groupBy(next, ({ words }) => words[0]).values()], ({ length }) => length) ?? [];
  return commonest.length >= 0.9 * next.length ? commonest : [];
}

/** The texts agree in all the words before word number `count`. The longest wording that fits one holds. */
function learnPayees(texts: readonly Text[], count: number, payees: Map<Line[], Learned>): void {
  for (const [word, own] of groupBy(texts, ({ words }) => words[count - 1]?.toLowerCase())) {
    if (word === undefined || own.length < FEWEST_PAYEES) continue;
    if (count < LONGEST_WORDING) learnPayees(own, count + 1, payees);
    learnPayees(pastOnePart(own, count), 1, payees);
    const rest = own.filter(({ lines }) => !payees.has(lines));
    for (const { description, words, before, lines } of isBankWording(rest, count) ? rest : []) {
      const payee = payeeBehind(description, count);
      if (payee) payees.set(lines, { payee, wording: [...before, ...words.slice(0, count)] });
    }
  }
}

/** A wording that says how the line was paid, or for what, stays in its text. */
function behind({ row }: Line, { payee, wording }: Learned): Line {
  const saysNothing = ['unknown', 'habit'].includes(payeeKind(wording.join(' ')));
  const plain = saysNothing
    ? wording.reduce((text, word) => text.replace(word, ''), row.description).trim()
    : undefined;
  return { row, ...payee, plain };
}

/** The lines, each under the payee that follows its bank's wording. */
export function behindUnknownWording(lines: readonly Line[]): readonly Line[] {
  if (lines.length < FEWEST_LINES) return lines;
  const unknown = lines.filter(({ key }) => !vendorByKey(key) && !isStore(key));
  const alike = groupBy(unknown, ({ row }) => withoutReferences(row.description));
  if (alike.size < FEWEST_PAYEES) return lines;
  const texts = [...alike].map(([description, own]) => textOf(description, own));
  const payees = new Map<Line[], Learned>();
  learnPayees(texts, 1, payees);
  if (payees.size === 0) return lines;
  const named = new Map([...payees].flatMap(([own, learned]) => own.map((line) => [line, behind(line, learned)])));
  return lines.map((line) => named.get(line) ?? line);
}
