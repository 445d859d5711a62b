import type { CalendarDate } from '../values/dates.js';
import { newBillIn } from './new-bill.js';
import { isFact, isWish, type Per, type Query, type Topic } from './query.js';
import { ASKS, leftOver, readSentence, type Sentence, type Setting } from './sentence.js';
import { ABOUT_A_BILL, ABOUT_ALL, COMMANDS, firstSaid } from './topics.js';
import { dropAsides } from './slots.js';
import { meantBy, mended, spelledOut } from './spelling.js';
import { says } from './vocabulary.js';
import { lineOf, wordsIn, type Word } from './words.js';

export type Meaning =
  /** `isImplied` where its bill comes from the card or the last answer, and not from the words. */
  | { is: 'query'; query: Query; isImplied?: boolean }
  | { is: 'command'; command: string; input: Record<string, string> }
  | { is: 'greeting' | 'thanks' | 'help' }
  /** `name` stands where a bill's would, and `bill` is one that was named. */
  | { is: 'unclear'; name?: string; bill?: string };

/** `isSure` where every word was understood. */
export type Understanding = Meaning & { isSure: boolean };

const MOST_STRAY_WORDS = 3;
const INTERVALS: Record<Per, string> = { day: 'P1D', week: 'P1W', month: 'P1M', quarter: 'P3M', year: 'P1Y' };

/** What a period makes of a question about money or dates. */
function inPeriod(topic: Topic, { period, tense, line }: Sentence, today: CalendarDate): Query {
  if (!period) return { topic };
  const isPast =
    period.to < today ||
    (tense === 'past' && period.from < today) ||
    (period.to === today && period.from < today && tense !== 'future');
  const isMoney = ['price', 'next', 'summary', 'last-paid', 'status', 'list', 'costs', 'due'].includes(topic);
  if (isPast) return { topic: isMoney ? 'spent' : topic, from: period.from, to: period.to < today ? period.to : today };
  // What "this month" costs counts what has been charged in it. What is due in it does not.
  const countsCharged = (topic === 'price' || topic === 'costs') && says('price', line) && !says('unpaid', line);
  const from = period.from < today && !countsCharged && (isMoney || topic === 'deadlines') ? today : period.from;
  return { topic: isMoney ? 'due' : topic, from, to: period.to };
}

function whose({ line, memberIds: [owner] }: Sentence, askerId: string): Pick<Query, 'owner' | 'mine'> {
  if (owner) return { owner };
  if (says('onlyMine', line)) return { owner: askerId };
  return says('mine', line.replace(/\b(?:show|tell|give|get|for|remind) me\b/g, '')) && !says('ours', line)
    ? { mine: true }
    : {};
}

function aboutBill(sentence: Sentence, bill: string, setting: Setting): Query | null {
  const { line, period, per, count, sums, memberIds } = sentence;
  const asks = ASKS.test(line);
  const said = firstSaid(ABOUT_A_BILL, line, (topic) => !asks || !isWish(topic));
  const isBare = line.includes('BILL') && leftOver(sentence).unknown.length === 0 && !says('cancel', line);
  let topic = said ?? (isBare ? (per ? 'price' : 'summary') : undefined);
  if (!topic) return null;
  if (topic === 'next' && /\bhow much\b/.test(line) && !/\bwhen\b/.test(line)) topic = 'price';
  if (topic === 'status' && /\bhow much\b|\bwhat\b/.test(line) && says('price', line)) topic = 'price';
  if (topic === 'price' && sentence.tense === 'past' && !period)
    topic = says('soFar', line) || /\b(?:have|has)\b/.test(line) ? 'spent' : per ? topic : 'last-paid';
  if (topic === 'assign') return { topic, bill, owner: memberIds.at(-1) };
  if (isWish(topic))
    return {
      topic,
      bill,
      ...whose(sentence, setting.askerId),
      amount: sums.amount,
      to: topic === 'later' ? period?.to : undefined,
    };
  const { over, under } = sums;
  return {
    ...inPeriod(topic, sentence, setting.today),
    bill,
    ...whose(sentence, setting.askerId),
    per,
    count,
    over,
    under,
  };
}

function aboutAll(sentence: Sentence, { today, askerId }: Setting): Meaning | null {
  const { line, period, per, count, sums, memberIds, tense } = sentence;
  const command =
    firstSaid(COMMANDS, line) ??
    (says('members', line) && !says('byMember', line) && !says('price', line) ? 'members' : undefined);
  if (command)
    return { is: 'command', command, input: command === 'owes' && period ? { month: period.from.slice(0, 7) } : {} };
  if (sums.amount) return { is: 'command', command: 'search', input: { text: sums.amount.split(' ')[0] ?? '' } };
  const hasValue =
    period ?? sums.over ?? sums.under ?? (memberIds.length > 0 || says('onlyMine', line) ? true : undefined);
  let topic = firstSaid(ABOUT_ALL, line) ?? (hasValue ? 'list' : undefined);
  if (!topic) return null;
  const by =
    memberIds.length > 1 || says('byMember', line) ? 'member' : says('byCategory', line) ? 'category' : undefined;
  const isSum = says('price', line.replace(/\b(?:pay|paid|paying|charged) (?:for|PER)\b/, ''));
  // "What goes out each month" asks for the sum, and "what renews yearly" for bills of that cadence.
  if (topic === 'due' && per && !period) topic = 'costs';
  if (topic === 'costs' && tense === 'past' && !period && !per && says('soFar', line)) topic = 'spent';
  const every = per && !isSum && !sums.over && !sums.under && !/\bout\b/.test(line) ? INTERVALS[per] : undefined;
  if (topic === 'costs' && !by && (!isSum || sums.over || sums.under) && (every || !per || sums.over || sums.under))
    topic = 'list';
  const query: Query = {
    ...inPeriod(topic, sentence, today),
    ...(by === 'member' ? {} : whose(sentence, askerId)),
    by,
    per,
    every,
    count,
    ...sums,
  };
  return { is: 'query', query };
}

/** "And Spotify?" asks the last question again of something else. */
function followUp({ line, bill, period, per, memberIds: [owner] }: Sentence, { last, today }: Setting): Query | null {
  if (!last?.query || last.query.topic === 'add' || !says('followUp', line)) return null;
  const { query } = last;
  const changed = { ...query, ...(bill && { bill }), ...(per && { per }), ...(owner && { owner, mine: undefined }) };
  if (!period) return changed;
  const isMoney = isFact(query.topic) || ['list', 'costs', 'due', 'spent'].includes(query.topic);
  return { ...changed, ...period, topic: isMoney ? (period.to < today ? 'spent' : 'due') : query.topic };
}

/** A sum that leaves out something that was said would be a wrong figure. */
function missesSomething({ words, line }: Sentence, { topic }: Query): boolean {
  if (isFact(topic) || isWish(topic)) return says('except', line);
  const rest = line.replace(
    /\b(?:last days?|by month|month (?:by|on|to) month|(?:for each|per|which|what|expensive|dearest|biggest|cheapest|worst) month|what day|between (?:us|MEMBER))\b/g,
    '',
  );
  return (
    says('except', line) ||
    says('beyond', line) ||
    says('times', rest) ||
    words.some(({ role, text }) => !role && /^\d/.test(text))
  );
}

function meaningOf(sentence: Sentence, setting: Setting, strangers: readonly Word[]): Meaning {
  const { line, bill } = sentence;
  const asked = (query: Query | null): Meaning | null => query && { is: 'query', query };
  const again = followUp(sentence, setting);
  if (again) return { is: 'query', query: again, isImplied: !bill };
  // "The boat insurance" is not just any insurance.
  const narrower = sentence.words.find((word, at, all) => strangers.includes(word) && all[at + 1]?.role === 'BILL');
  if (bill && narrower && setting.names.select(bill).isKind)
    return { is: 'unclear', name: `${narrower.typed} ${bill}`, bill };
  if (bill) return asked(aboutBill(sentence, bill, setting)) ?? { is: 'unclear', bill };
  if (strangers.length > 0) {
    const wantsBill = firstSaid(ABOUT_A_BILL, line) !== undefined && strangers.length <= 3;
    return { is: 'unclear', name: wantsBill ? strangers.map(({ typed }) => typed).join(' ') : undefined };
  }
  const general = aboutAll(sentence, setting);
  const known = setting.cardBillId ?? setting.last?.billId;
  const ofOne = aboutBill(sentence, known ?? '', setting);
  const isOfAll = says('everything', line) || says('ours', line.replace(/\b(?:do|should|can|did|are|have) we\b/, ''));
  const pointsAtOne =
    says('it', line.replace(/\b(?:anything|something|things?|bills?|subscriptions?) that\b/, '')) &&
    !says('everything', line);
  const isShort =
    setting.cardBillId !== undefined &&
    !isOfAll &&
    !sentence.period &&
    general?.is !== 'command' &&
    !/^what is (?:due|coming)/.test(line);
  const isWishful = ofOne !== null && isWish(ofOne.topic) && general?.is !== 'command';
  const isOfOne =
    ofOne !== null &&
    (!general || isWishful || pointsAtOne || isShort || (setting.cardBillId !== undefined && says('advice', line)));
  if (!isOfOne) return general ?? { is: 'unclear' };
  return { is: 'query', query: { ...ofOne, bill: says('everything', line) ? undefined : known }, isImplied: true };
}

function understandAsTyped(text: string, setting: Setting): Understanding & { stray?: Word } {
  const plain = spelledOut(wordsIn(text), () => false);
  dropAsides(plain);
  const said = lineOf(
    mended(
      plain.map((word) => ({ ...word })),
      () => false,
      () => [],
    ),
  );
  if (said === '' && plain.length > 0)
    return { is: /thank|cheers/.test(plain.map((word) => word.text).join()) ? 'thanks' : 'greeting', isSure: true };
  const chat = (['greeting', 'thanks', 'help'] as const).find((list) => says(list, said));
  if (chat) return { is: chat, isSure: true };
  if (says('add', lineOf(plain)) && !says('sumUp', said))
    return { is: 'query', query: newBillIn(plain, 'add', setting.today), isSure: true };

  const sentence = readSentence(wordsIn(text), setting);
  const { unknown, names } = leftOver(sentence);
  if (!sentence.bill && sentence.period && names.length > 0 && says('addReminder', said))
    return { is: 'query', query: newBillIn(plain, 'addReminder', setting.today), isSure: false };
  const meaning = meaningOf(sentence, setting, names);
  const stray = unknown.length === 1 ? unknown[0] : undefined;
  // A stray word or two may be a manner of speaking, where the rest is plainly about bills.
  const isNamed = sentence.bill !== undefined && !setting.names.select(sentence.bill).isKind;
  const isPlain =
    says('aboutBills', sentence.line) || (sentence.bill !== undefined && unknown.length === 1 && names.length === 0);
  const isOffTopic = !isNamed && unknown.length > (isPlain ? MOST_STRAY_WORDS : 0) && meaning.is !== 'unclear';
  if (isOffTopic || (meaning.is === 'query' && missesSomething(sentence, meaning.query)))
    return { is: 'unclear', bill: sentence.bill, isSure: false, stray };
  const lacksBill =
    meaning.is === 'query' && !meaning.query.bill && (isFact(meaning.query.topic) || isWish(meaning.query.topic));
  return { ...meaning, isSure: unknown.length === 0 && meaning.is !== 'unclear' && !lacksBill, stray };
}

/** What somebody means by plain English words. It reads nothing but them, and the names of bills and members. */
export function understand(text: string, setting: Setting): Understanding {
  const { stray, ...first } = understandAsTyped(text, setting);
  // A slip may make another word, as in "most expansive". It is taken for one only if all is then clear.
  const meant = stray && meantBy(stray.text, setting.names.spellings);
  if (!stray || !meant) return first;
  const again = wordsIn(text).map((word) => (word.typed === stray.typed ? meant : word.typed));
  const { stray: _, ...second } = understandAsTyped(again.join(' '), setting);
  return second.isSure ? { ...second, isSure: false } : first;
}
