import type { Notice, NoticeKind } from '../../../values/notice.js';
import type { Question, Sign } from './signs.js';

const SURE = 2;
/** A mail is taken to be the reader's until something speaks against it. That it recurs must be shown. */
const DOUBTFUL: Record<Question, number> = { own: 0, recurs: 1 };
const MOST_WEIGHED = 2;
const CHARGES: NoticeKind[] = ['receipt', 'bill', 'renewal_notice'];
/** Any shop's receipt may show these. */
const FAINT = ['recursInSmallPrint', 'cadenceInLabel'];

function scoreOf(signs: readonly Sign[], question: Question): number {
  return signs.reduce((sum, sign) => sum + (sign.question === question ? sign.weight : 0), 0);
}

function heaviest(signs: readonly Sign[], question: Question): Sign[] {
  return signs.filter((sign) => sign.question === question).toSorted((a, b) => Math.abs(b.weight) - Math.abs(a.weight));
}

function doubtAbout({ kind }: Notice, signs: readonly Sign[], question: Question): string {
  if (question === 'recurs' && signs.some(({ name }) => name === 'contract'))
    return 'The contract may be only an offer, or names no recurring price.';
  if (question === 'recurs') return `The ${kind === 'bill' ? 'invoice' : 'mail'} does not say that it recurs.`;
  const against = heaviest(signs, 'own').find(({ weight }) => weight < 0);
  return against ? `${against.words}, so it may be no bill of yours.` : 'The mail says little about your own account.';
}

/** A possible bill needs something to show: a price, an invoice's number or a day. */
function isWorthAsking(
  { kind, amountMinor, nextDate, invoiceNumber, termEnd }: Notice,
  signs: readonly Sign[],
  question: Question,
): boolean {
  if (question === 'own') return (amountMinor ?? nextDate ?? termEnd ?? null) !== null;
  const isHinted = heaviest(signs, question).some(({ name, weight }) => weight > 0 && !FAINT.includes(name));
  return CHARGES.includes(kind) && isHinted && Boolean(amountMinor ?? invoiceNumber ?? termEnd);
}

/** What tipped a mail that made no notice. */
export function weighedAgainst(signs: readonly Sign[]): string[] {
  const question = scoreOf(signs, 'own') < SURE ? 'own' : 'recurs';
  const against = heaviest(signs, question).filter(({ weight }) => weight < 0);
  if (against.length > 0) return against.slice(0, MOST_WEIGHED).map(({ words }) => words);
  return question === 'recurs' && scoreOf(signs, question) < SURE ? ['It does not say that it recurs'] : [];
}

/** The notice as sure, with a `doubt`, or not at all. Doubt on both questions is too much. */
export function judge({ doubt: _earlier, ...notice }: Notice, signs: readonly Sign[]): Notice[] {
  const questions = ['own', 'recurs'] as const;
  const weighed = questions.flatMap((question) =>
    heaviest(signs, question)
      .slice(0, MOST_WEIGHED)
      .map(({ words }) => words),
  );
  const [open, another] = questions.filter((question) => scoreOf(signs, question) < SURE);
  if (!open) return [{ ...notice, weighed }];
  if (another || scoreOf(signs, open) < DOUBTFUL[open] || !isWorthAsking(notice, signs, open)) return [];
  return [{ ...notice, weighed, doubt: doubtAbout(notice, signs, open) }];
}
