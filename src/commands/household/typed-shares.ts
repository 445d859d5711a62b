import type { Ledger } from '../../ledger/ledger.js';
import { findMember, listMembers, nameKeyOf, type Member } from '../../ledger/members/members.js';
import type { Share } from '../../ledger/bills/shares.js';
import { Refusal } from '../../values/refusal.js';

const MOST_SHARES = 1000;
const FILLERS = new Set(['and', '&', 'between', 'among', 'equally', 'with', 'for', 'to', 'pays', 'pay']);
const ONESELF = new Set(['me', 'i', 'myself']);
const FIGURE = /^-?\d[\d.,]*%?$/;

interface Typed {
  members: Member[];
  figures: string[];
}

function weightOf(typed: string): number {
  if (!/^[1-9]\d{0,3}$/.test(typed) || Number(typed) > MOST_SHARES)
    throw new Refusal(`A share is a whole number from 1 to ${MOST_SHARES}, as in Alex=2 Sam=1, and not "${typed}".`);
  return Number(typed);
}

/** In tenths of a percent. */
function percentOf(typed: string): number {
  const tenths = Math.round(Number(typed.replace('%', '').replace(',', '.')) * 10);
  if (!(tenths > 0 && tenths <= MOST_SHARES)) throw new Refusal(`A part is from 0.1% to 100%, and not "${typed}".`);
  return tenths;
}

/** The members and the figures, each in the order in which they were typed. `Alex=2` gives its figure to Alex alone. */
async function readWords(
  ledger: Ledger,
  typed: string,
  all: Member[],
  asker: Member,
): Promise<Typed & { tied: Map<Member, string> }> {
  const words = typed
    .replaceAll(/ ?(?:=|(?<=\D):) ?/g, ' =')
    .replaceAll(/ ?(?:%|\bper ?cent\b)/gi, '%')
    .split(/\s+|,(?!\d)|\/|(?<=[\d%])[:-](?=\d)/)
    .filter(Boolean);
  const isName = (text: string): boolean => all.some(({ nameKey }) => nameKey.replaceAll(',', '') === nameKeyOf(text));
  const read = { members: [] as Member[], figures: [] as string[], tied: new Map<Member, string>() };
  while (words.length > 0) {
    // A whole name may be several words long, and the longest that fits wins.
    const length = words.findLastIndex((_, last) => isName(words.slice(0, last + 1).join(' '))) + 1;
    const word = words.splice(0, length || 1).join(' ');
    const last = read.members.at(-1);
    if (length === 0 && word.startsWith('=') && last) read.tied.set(last, word.slice(1));
    else if (length === 0 && FIGURE.test(word)) read.figures.push(word);
    else if (length > 0 || !FILLERS.has(word.toLowerCase())) {
      const member = length === 0 && ONESELF.has(word.toLowerCase()) ? asker : await findMember(ledger, word);
      if (read.members.some(({ id }) => id === member.id))
        throw new Refusal(`${member.name} is named twice. For two shares, type ${member.name}=2.`);
      read.members.push(member);
    }
  }
  return read;
}

/** Figures that name nobody start with the asker, so they are clear only where one other member could be meant. */
function impliedMembers({ members, figures }: Typed, all: readonly Member[], asker: Member): Member[] {
  const wanted =
    figures.length === 1 && figures[0]?.endsWith('%') && percentOf(figures[0]) < MOST_SHARES ? 2 : figures.length;
  if (members.length >= wanted) return members;
  const others = all.filter(({ id }) => id !== asker.id);
  const [named] = members;
  if (wanted === 2 && named && named.id !== asker.id) return figures.length === 1 ? [named, asker] : [asker, named];
  if (wanted === 2 && others.length === 1) return [asker, ...others];
  if (others.length === 0) throw new Refusal('There is nobody to share it with yet. Add a member first.');
  const example = [asker, ...others].slice(0, wanted).map(({ name }) => name);
  throw new Refusal(`Say who pays which part, with a name for each, as in: ${example.join(' ')} ${figures.join('/')}`);
}

function greatestDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestDivisor(b, a % b);
}

/** Whoever has no percentage shares what is left. */
function weightsOfPercents(figures: readonly (string | undefined)[]): number[] {
  const stated = figures.map((figure) => (figure === undefined ? null : percentOf(figure)));
  const sum = stated.reduce((total: number, tenths) => total + (tenths ?? 0), 0);
  const unstated = stated.filter((tenths) => tenths === null).length;
  // Three times 33% is meant as thirds.
  const isWhole =
    sum === MOST_SHARES || (new Set(stated).size === 1 && Math.abs(sum - MOST_SHARES) < 5 * stated.length);
  if (unstated > 0 ? sum >= MOST_SHARES : !isWhole)
    throw new Refusal(
      `Those parts come to ${sum / 10}%, and must ${unstated > 0 ? 'leave some for the others' : 'come to 100%'}.`,
    );
  const weights = stated.map((tenths) => (tenths === null ? MOST_SHARES - sum : tenths * (unstated || 1)));
  const divisor = weights.reduce(greatestDivisor, 10 * (unstated || 1));
  return weights.map((weight) => weight / divisor);
}

/** `Alex Sam`, `Mary Ann=2, Sam=1`, `60/40`, `Sam 60%`, `all` or `none`. In the order that the members joined. */
export async function parseShares(ledger: Ledger, typed: string, asker: Member): Promise<Share[]> {
  const all = await listMembers(ledger);
  if (/^(?:none|off)$/i.test(typed)) return [];
  if (/^(?:all|everyone|equal|equally)$/i.test(typed)) return all.map(({ id }) => ({ memberId: id, weight: 1 }));

  const { members: named, figures: loose, tied } = await readWords(ledger, typed, all, asker);
  if (tied.size > 0 && loose.length > 0)
    throw new Refusal('Give every share in one way, as in Alex=2 Sam=1 or Alex Sam 60/40.');
  const given = tied.size > 0 ? named.map((member) => tied.get(member)) : loose;
  const members = impliedMembers(
    { members: named, figures: given.filter((figure) => figure !== undefined) },
    all,
    asker,
  );
  if (members.length === 0)
    throw new Refusal('Name who shares it, as in Alex Sam or Alex=2 Sam=1, or type all or none.');
  if (loose.length > 0 && named.length > loose.length)
    throw new Refusal(
      `Give a part for each name, as in ${named.map(({ name }) => name).join(' ')} ${named.map(() => 1).join('/')}.`,
    );
  const figures = members.map((_, at) => given[at]);
  const weights = figures.some((figure) => figure?.endsWith('%'))
    ? weightsOfPercents(figures)
    : figures.map((figure) => weightOf(figure ?? '1'));
  return all.flatMap(({ id }) => {
    const weight = weights[members.findIndex((member) => member.id === id)];
    return weight ? { memberId: id, weight } : [];
  });
}
