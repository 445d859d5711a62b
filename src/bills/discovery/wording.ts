import { vendorByKey } from '../../values/catalogue/catalogue.js';
import { isTitle, paysAPerson } from '../discretion/person.js';
import { groupBy, shareOf } from '../lists.js';
import { firstWords, isLinkingWord, payeeBehind, type Payee } from '../payee.js';
import { categoryInText, isStore, payeeKind } from '../payees/payee-kind.js';
import type { Line } from './lines.js';

// No vocabulary knows every bank. Words that many payees follow are only its way to say "card payment" or "debit".

const FEWEST_LINES = 9;
const LONGEST_WORDING = 5;
const LINES_SAMPLED = 160;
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

/** "Gas" and "Water" after one name are what it sells. */
function isPaidLikeABill(name: string, lines: readonly Line[]): boolean {
  const months = monthsOf(lines);
  return months >= 3 && lines.length <= 2 * months && (name.includes(' ') || categoryInText(name) === null);
}

function isBankWording(all: readonly Line[], count: number): boolean {
  // Payees come back. A memo or a reference made of letters does not.
  const lines = all.slice(-LINES_SAMPLED);
  if (lines.length < FEWEST_LINES || lines.length < 2 * monthsOf(lines)) return false;
  const behind = groupBy(lines, ({ row }) => payeeBehind(row.description, count)?.name);
  behind.delete(undefined);
  const returning = [...behind.values()].filter((own) => own.length > 1).length;
  if (returning < 3) return false;
  // A reference or a gap after the words shows that they do not run on into one name.
  const isSetApart = shareOf(lines, ({ row }) => firstWords(row.description).length === count) > 0.5;
  if (isSetApart && behind.size >= 15) return true;
  const words = firstWords(lines[0]?.row.description ?? '').slice(0, count);
  if (mayBeAName(words)) return false;
  if (!isSetApart && count === 1) return behind.size >= 25;
  const bills = [...behind].filter(([name = '', own]) => isPaidLikeABill(name, own)).length;
  return behind.size >= 10 || bills >= (words.join('').length <= LONGEST_CODE ? 3 : 4);
}

/** The lines agree in all the words before word number `count`. The longest wording that fits a line holds. */
function learnPayees(lines: readonly Line[], count: number, payees: Map<Line, Payee>): void {
  for (const [word, own] of groupBy(lines, ({ row }) => firstWords(row.description)[count - 1]?.toLowerCase())) {
    if (word === undefined || own.length < FEWEST_LINES) continue;
    if (count < LONGEST_WORDING) learnPayees(own, count + 1, payees);
    const rest = own.filter((line) => !payees.has(line));
    for (const line of isBankWording(rest, count) ? rest : []) {
      const payee = payeeBehind(line.row.description, count);
      if (payee) payees.set(line, payee);
    }
  }
}

/** The lines, which are in date order, each under the payee that follows its bank's wording. */
export function behindUnknownWording(lines: readonly Line[]): readonly Line[] {
  if (lines.length < FEWEST_LINES) return lines;
  const payees = new Map<Line, Payee>();
  learnPayees(
    lines.filter(({ key }) => !vendorByKey(key) && !isStore(key)),
    1,
    payees,
  );
  return payees.size === 0 ? lines : lines.map((line) => ({ ...line, ...payees.get(line) }));
}
