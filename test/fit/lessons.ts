import { glanceAt, WORTH_READING } from '../../src/readers/mail/first-look.js';
import { eachFeature, type Features } from '../../src/readers/mail/fitted/features.js';
import type { Wording } from '../../src/readers/mail/fitted/passages.js';
import { likeliest, type Option } from '../../src/readers/mail/fitted/weights.js';
import { wordingOf } from '../../src/readers/mail/fitted/wording.js';
import { leastDoubtful, SURE } from '../../src/readers/mail/judgement/judge.js';
import { QUESTIONS, type Question } from '../../src/readers/mail/judgement/signs.js';
import { signsIn } from '../../src/readers/mail/judgement/weigh.js';
import { amountOptions } from '../../src/readers/mail/notice/choose-amount.js';
import { dateOptions } from '../../src/readers/mail/notice/choose-date.js';
import { intervalOptions } from '../../src/readers/mail/notice/choose-interval.js';
import { chooseKind, kindOptions } from '../../src/readers/mail/notice/choose-kind.js';
import { scanLetter } from '../../src/readers/mail/read-letter.js';
import { cadenceOfAmount } from '../../src/readers/mail/roles/cadences.js';
import type { Values } from '../../src/readers/mail/roles/values.js';
import type { Seller } from '../../src/readers/mail/seller/vendor.js';
import { timesAYear, type Interval } from '../../src/values/cadence.js';
import type { Answer, Example } from './examples.js';
import type { Lesson, Shares } from './learn.js';

export type Subject = 'first-look' | 'judgement' | 'kind' | 'amount' | 'date' | 'cadence';

/** The points at which a question is as likely answered yes as no. */
const EVEN = 0.7;
/** Points to one step in the odds. Over one, so that plain cases go on teaching. */
const SPREAD = 1.6;
const CHANCE = { sure: 1, possible: 0.4, none: 0 };
/** A pinned answer must survive a footer. */
const MARGIN = 1;
const ROUTINE = ['receipt', 'bill', 'renewal_notice'];

const logistic = (sum: number) => 1 / (1 + Math.exp(-sum));

const shared = new WeakMap<Features, Shares>();

function sharesOf(features: Features): Shares {
  const shares = new Map<string, number>();
  if (!shared.has(features)) {
    eachFeature(features, (name, values, share) => {
      for (const value of values) shares.set(value === '' ? name : `${name}: ${value}`, share);
    });
    shared.set(features, shares);
  }
  return shared.get(features)!;
}

/** Any of the right options will do. None where no option is right, which is a fault of the finders and not of the weights. */
function choice<T>(
  { name, isPinned }: Example,
  options: Option<T>[],
  isRight: (option: Option<T>) => boolean,
  isFair = isRight,
): Lesson | null {
  const right = options.map(isRight);
  if (!right.includes(true)) return null;
  return {
    name,
    isPinned,
    // A lead corrects for the corpus, which would only unlearn it.
    sums: options.map(({ lists, features, lead }) => ({
      lists,
      features: sharesOf(features),
      start: isPinned ? lead : 0,
    })),
    slopes(sums) {
      const highest = Math.max(...sums);
      const odds = sums.map((sum) => Math.exp(sum - highest) + 1e-12);
      const total = (keep: (at: number) => boolean) => odds.reduce((sum, one, at) => sum + (keep(at) ? one : 0), 0);
      const [all, ofRight] = [total(() => true), total((at) => right[at]!)];
      return odds.map((one, at) => one / all - (right[at] ? one / ofRight : 0));
    },
    isRight: (sums) => isFair(likeliest(options, sums)!),
  };
}

function firstLook({ name, isPinned, letter, verdict }: Example): Lesson {
  const isBill = verdict !== 'none';
  return {
    name,
    isPinned: isPinned && isBill,
    sums: [{ lists: ['bill'], features: sharesOf(glanceAt(letter)) }],
    slopes: ([sum]) => [logistic(sum!) - Number(isBill)],
    isRight: ([sum]) => sum! >= WORTH_READING + (isPinned ? MARGIN : 0) === isBill,
  };
}

/** Where a label does not say which answer is no, the chance that is fitted is the product of the two. */
function judgement(
  { name, isPinned, verdict, instead }: Example,
  values: Values,
  wording: Wording,
  seller: Seller,
): Lesson {
  const kind = chooseKind(values.mail, wording);
  const signs = signsIn(values, kind, seller);
  const sums = QUESTIONS.map((question) => {
    const own = signs.filter((sign) => sign.question === question);
    return {
      lists: [question],
      features: new Map([...sharesOf(wording), ...own.map((sign) => [`sign: ${sign.name}`, 1] as const)]),
      start: own.reduce((sum, { weight }) => sum + weight, 0),
    };
  });
  return {
    name,
    isPinned,
    sums,
    slopes(points) {
      const yes = points.map((sum) => logistic((sum - EVEN) / SPREAD));
      if (instead === 'nothing') return yes;
      if (instead) return instead === 'purchase' ? [0, yes[1]!] : [yes[0]!, 0];
      if (verdict === 'possible') return [yes[0]! - 1, yes[1]! - 0.4];
      const both = Math.min(yes[0]! * yes[1]!, 1 - 1e-9);
      return yes.map((one) => ((both - CHANCE[verdict]) * (1 - one)) / (1 - both));
    },
    isRight(points) {
      const over = (least: (question: Question) => number) =>
        Math.min(...QUESTIONS.map((question, at) => points[at]! - least(question)));
      const [overSure, overDoubtful] = [over(() => SURE), over((question) => leastDoubtful(kind.value, question))];
      if (!isPinned) return (verdict === 'sure') === overSure >= 0;
      if (verdict === 'possible') return overSure < 0 && overDoubtful >= 0;
      return verdict === 'sure' ? overSure >= MARGIN : overDoubtful < -MARGIN;
    },
  };
}

function valueLessons(example: Example, values: Values, { kind, amountMinor, interval, nextDate }: Answer) {
  const { isExact } = example;
  const amounts = amountOptions(values, kind);
  const isStated = amounts.some(({ value }) => (value?.amountMinor ?? null) === amountMinor);
  // "$4 a month, billed yearly" is multiplied after it is chosen.
  const isAmount = ({ value }: (typeof amounts)[number]) => {
    if (isStated || !value || !interval) return (value?.amountMinor ?? null) === amountMinor;
    const rate = cadenceOfAmount(values.mail, value, values.cadences)?.interval;
    return (
      rate !== undefined && value.amountMinor * timesAYear(rate) === amountMinor! * timesAYear(interval as Interval)
    );
  };
  const amount = amounts.find(isAmount)?.value ?? null;
  // A label has only what is stated outright, and the reader may work out more.
  const mayInfer = (label: string | null, { features }: Option<unknown>, ...signs: string[]) =>
    label === null && !isExact && !features.hedged && signs.some((sign) => sharesOf(features).has(sign));
  const isDated = !['cancellation', 'refund', 'payment_failed'].includes(kind);
  const dates = isDated ? dateOptions(values, kind, amount) : [];
  const isDate = (option: Option<unknown>) =>
    option.key === nextDate ||
    mayInfer(nextDate, option, 'role: periodEnd', 'role: renewsOn', 'role: dueOn', 'role: endsOn', 'relative: alone');
  const next = dates.find(({ key }) => key === nextDate)?.value ?? null;
  const isCadence = (option: Option<unknown>) =>
    option.key === interval ||
    mayInfer(interval, option, 'form: period', 'form: wait', 'form: month', 'form: months', 'form: rate', 'form: word');
  const isUnjudged = (label: unknown) => label === null && !isExact;
  return {
    amount: choice(example, amounts, isAmount),
    date: choice(example, dates, isDate, (option) => isUnjudged(nextDate) || isDate(option)),
    cadence: choice(
      example,
      intervalOptions(values, kind, amount, next),
      isCadence,
      (option) => isUnjudged(interval) || isCadence(option),
    ),
  };
}

/** What one mail teaches each table of weights. The judgement asks for the kind, so that is fitted before it. */
export function lessonsOf(example: Example): Record<Subject, () => Lesson | null> {
  const { letter, homeCurrency, answer, isPinned } = example;
  const { values, seller } = scanLetter(letter, homeCurrency);
  const wording = wordingOf(values);
  const isKind = ({ key }: Option<unknown>) => key === answer?.kind;
  const isAsGood = (option: Option<unknown>) =>
    isKind(option) || (!isPinned && ROUTINE.includes(option.key!) && ROUTINE.includes(answer!.kind));
  const ofValues = answer && valueLessons(example, values, answer);
  return {
    'first-look': () => firstLook(example),
    kind: () => answer && choice(example, kindOptions(values.mail, wording), isKind, isAsGood),
    judgement: () => seller && judgement(example, values, wording, seller),
    amount: () => ofValues?.amount ?? null,
    date: () => ofValues?.date ?? null,
    cadence: () => ofValues?.cadence ?? null,
  };
}
