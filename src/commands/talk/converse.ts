import { button, buttons, note, plainCard, text } from '../../cards/blocks.js';
import { billName, isRunning } from '../../ledger/bills/bills.js';
import type { Block, Card, Press } from '../../ports/card.js';
import { isFact, isWish } from '../../talk/query.js';
import { understand, type Understanding } from '../../talk/understand.js';
import { Refusal } from '../../values/refusal.js';
import { checkInput } from '../check-input.js';
import type { Call, Command } from '../command.js';
import { answerQuery, noSuchBill } from './answer.js';
import { commandLine, hasFlags, isSentence, onlyReads, typedPress } from './exact-command.js';
import { checkPeriod, lookupInput, queryOf } from './lookup.js';
import { recall, remember, type Turn } from './memory.js';
import { pickCommand } from './pick-command.js';
import { loadScope, type Answer, type PagedQuery, type Scope } from './scope.js';
import {
  introduction,
  LONGEST_QUESTION,
  mistypedCommand,
  notUnderstood,
  thanksCard,
  tooLongCard,
} from './small-talk.js';
import { NOTHING_CHANGED } from './wishes.js';

/** Where the words were said. */
export interface Place {
  /** The bill of the card in whose thread they stand. */
  cardBillId?: string;
  /** In the household's channel, where everybody reads the question and would like the answer. */
  isInChannel?: boolean;
}

export interface Said {
  card: Card;
  /** It was made of shared bills alone, for the channel. */
  isForAll?: boolean;
  isUnclear?: boolean;
  /** Its buttons would do what was wished. */
  isOffer?: boolean;
}

type Outcome = Answer & Pick<Said, 'isUnclear' | 'isOffer'> & { query?: PagedQuery };

const MOST_REMEMBERED = 15;
const personal = (card: Card): Outcome => ({ card, billIds: [], isPersonal: true });

async function lookUp(
  scope: Scope,
  commands: readonly Command[],
  query: PagedQuery,
  mayEcho: boolean,
): Promise<Outcome> {
  const { topic, by, bill, owner, to } = query;
  if (by && !bill && !owner && !to && ['list', 'costs', 'dearest', 'cheapest'].includes(topic))
    return runOrOffer(scope, commands, { command: 'totals', input: { by } });
  checkPeriod(query, scope.ledger.today);
  const answer = await answerQuery(scope, query, mayEcho);
  const foundNothing = answer.isPersonal && answer.billIds.length === 0;
  return { ...answer, query: foundNothing ? undefined : query, isOffer: isWish(topic) };
}

/** Runs a command that only reads. Any other becomes a button, with all that it would do spelled out. */
async function runOrOffer({ call, names }: Scope, commands: readonly Command[], press: Press): Promise<Outcome> {
  const command = commands.find(({ name }) => name === press.command);
  if (!command) throw new Refusal('That is not a command here.');
  const input = checkInput(command, press.input);
  if (onlyReads(press)) return personal((await command.run(call, input)).card);
  const named = names.bills.find(({ id }) => id === press.input['bill']);
  const shown = commandLine(commands, { ...press, input: { ...press.input, ...(named && { bill: billName(named) }) } });
  const blocks = [
    text(`That would run: ${shown}`),
    ...buttons(button('Do it', press.command, press.input, { style: 'primary' })),
    note(NOTHING_CHANGED),
  ];
  return { ...personal({ title: command.summary, blocks }), isOffer: true };
}

/** Null where the pick cannot be used. Its refusal is not shown, since that would repeat the model's words. */
async function answerPick(
  scope: Scope,
  commands: readonly Command[],
  pick: Press,
  typed: string,
): Promise<Outcome | null> {
  const wasTyped = (value: unknown): boolean => typed.toLowerCase().includes(String(value).toLowerCase());
  const { bill } = pick.input;
  try {
    if (pick.command === 'lookup') {
      const input = lookupInput.safeParse(pick.input).data;
      if (!input || (input.topic === 'add' && bill && !wasTyped(bill))) return null;
      return await lookUp(scope, commands, await queryOf(scope, input), wasTyped(bill));
    }
    const { bills } = bill === undefined ? { bills: [] } : scope.names.select(String(bill));
    const [only, another] = bills.some(isRunning) ? bills.filter(isRunning) : bills;
    if (bill !== undefined && (!only || another))
      return await lookUp(scope, commands, { topic: 'summary', bill: String(bill) }, wasTyped(bill));
    // What is shown back must be the asker's words, or one of a field's few values.
    const isOwn = Object.entries(pick.input).every(
      ([field, value]) =>
        field === 'bill' || [value].flat().every((each) => wasTyped(each) || /^[\w-]{1,20}$/.test(String(each))),
    );
    return isOwn
      ? await runOrOffer(scope, commands, { ...pick, input: { ...pick.input, ...(only && { bill: only.id }) } })
      : null;
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

async function answerMeaning(
  scope: Scope,
  commands: readonly Command[],
  meaning: Understanding,
  typed: string,
): Promise<Outcome> {
  switch (meaning.is) {
    case 'greeting':
      return personal(introduction('Hello'));
    case 'help':
      return personal(introduction('I keep track of the bills'));
    case 'thanks':
      return personal(thanksCard());
    case 'query':
      return lookUp(scope, commands, meaning.query, !meaning.isImplied);
    case 'command':
      if (commands.some(({ name }) => name === meaning.command)) return runOrOffer(scope, commands, meaning);
      return { ...personal(notUnderstood(commands, typed)), isUnclear: true };
    case 'unclear': {
      const named = meaning.bill ? scope.names.select(meaning.bill).bills.slice(0, 3) : [];
      const hints: Block[] = meaning.name
        ? noSuchBill(scope, meaning.name).card.blocks.slice(0, 1)
        : buttons(
            ...named.map((bill) => button(`About ${billName(bill)}`, 'lookup', { topic: 'summary', bill: bill.id })),
          );
      return { ...personal(notUnderstood(commands, typed, hints)), isUnclear: true };
    }
  }
}

function understood(
  scope: Scope,
  commands: readonly Command[],
  typed: string,
  place: Place,
  before: Turn | undefined,
): Understanding {
  const { ledger, names, members, call, cardBill } = scope;
  // A chat leaves a member's id in place of a mention.
  const words = members.reduce(
    (sofar, { name, slackId, teamsId }) =>
      [slackId, teamsId].reduce<string>((each, id) => (id ? each.replaceAll(id, () => name) : each), sofar),
    typed,
  );
  const leads = before?.billIds.length === 1 || (before?.query && ['dearest', 'cheapest'].includes(before.query.topic));
  const last = { query: before?.query, billId: leads ? before.billIds[0] : undefined };
  const cardBillId = cardBill?.id ?? place.cardBillId;
  const meaning = understand(words, { today: ledger.today, names, members, askerId: call.member.id, cardBillId, last });
  const isOfBill = meaning.is === 'query' && meaning.query.bill !== undefined;
  return !isOfBill && mistypedCommand(commands, typed) ? { is: 'unclear', isSure: true } : meaning;
}

/** A command typed in full, other than one that plain words would say better. */
function exactPress({ names }: Scope, commands: readonly Command[], typed: string): Press | null {
  const press = typedPress(commands, typed);
  if (!press || press.command === 'ask' || isSentence(press, typed, (words) => names.isWholeName(words))) return null;
  const { bill, vendor } = press.input;
  return hasFlags(typed) || (vendor === undefined && (bill === undefined || names.isWholeName(String(bill))))
    ? press
    : null;
}

async function answerWords(call: Call, commands: readonly Command[], typed: string, place: Place): Promise<Said> {
  const before = await recall(call);
  const scopeFor = (viewer: Scope['viewer']): Promise<Scope> => loadScope(call, viewer, place.cardBillId);
  let scope = await scopeFor(place.isInChannel ? 'channel' : call.member);
  const exact = exactPress(scope, commands, typed);
  const first = understood(scope, commands, typed, place, before);
  if (exact && (hasFlags(typed) || onlyReads(exact) || first.is !== 'query')) return runOrOffer(scope, commands, exact);
  // The model is asked only what the built-in understanding is not sure of.
  const pick = first.isSure ? null : await pickCommand(scope, commands, typed, before);
  const answerIn = async (within: Scope, meaning: Understanding): Promise<Outcome> =>
    (pick && (await answerPick(within, commands, pick, typed))) ?? answerMeaning(within, commands, meaning, typed);
  let outcome = await answerIn(scope, first);
  const isForAll = place.isInChannel === true && !outcome.isPersonal;
  if (place.isInChannel && !isForAll) {
    scope = await scopeFor(call.member);
    outcome = await answerIn(scope, understood(scope, commands, typed, place, before));
  }
  const { card, query, billIds, isUnclear, isOffer } = outcome;
  await remember(call, query ? { query, billIds: billIds.slice(0, MOST_REMEMBERED) } : null);
  const caveat =
    isForAll && query && !(isFact(query.topic) && billIds.length === 1)
      ? [note('Here I count shared bills only.')]
      : [];
  return { card: { ...card, blocks: [...card.blocks, ...caveat] }, isForAll, isUnclear, isOffer };
}

/** Answers plain words as the member, and changes nothing: a wish becomes a button. */
export async function converse(call: Call, table: readonly Command[], words: string, place: Place = {}): Promise<Said> {
  if (words.length > LONGEST_QUESTION) return { card: tooLongCard(), isUnclear: true };
  const typed = words
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/\p{Cf}/gu, '')
    .trim()
    .replace(/^[/@]?renewals\b[,:]? +(?!due|this|next|in\b|coming|for\b|over\b)/i, '');
  if (typed === '') return { card: introduction('What would you like to know?') };
  const commands = table.filter(({ who }) => who === 'member' || call.member.isAdmin);
  try {
    return await answerWords(call, commands, typed, place);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { card: plainCard('I could not answer that', error.message), isUnclear: true };
  }
}
