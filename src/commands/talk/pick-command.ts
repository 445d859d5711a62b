import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { isModelCapReached } from '../../ledger/history/model-spend.js';
import { withDeadline } from '../../platform/http/deadline.js';
import type { CommandInput, Press } from '../../ports/card.js';
import { ModelUnavailable, type Model } from '../../ports/model.js';
import { isCalendarDate, weekday } from '../../values/dates.js';
import { isInterval } from '../../values/cadence.js';
import type { Command } from '../command.js';
import { syntaxOf } from '../syntax.js';
import type { Turn } from './memory.js';
import type { Scope } from './scope.js';

const PROMPT = new URL('model-prompt.txt', import.meta.url);
const WAIT_MS = 8000;
/** After an outage, the next questions do not each wait it out. */
const REST_MS = 60_000;
const WEEKDAYS = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' ');

/** A model chooses no recipient and writes no mail. */
const WITHHELD = ['to', 'contact', 'noticeTo', 'message', 'subject', 'email', 'slack', 'teams', 'page'];
/** `lookup` offers these itself, for the bill that it finds. */
const COVERED = ['ask', 'add', 'cancel', 'negotiate', 'downgrade', 'dispute', 'decide', 'reword', 'upcoming'];

const resting = new WeakMap<Model, number>();

function fieldsOf(command: Command): ReturnType<typeof syntaxOf>['flags'] {
  const { bare, flags } = syntaxOf(command);
  const isWithheld = (field: string): boolean =>
    WITHHELD.includes(field) && (command.name !== 'lookup' || field !== 'to');
  return [...bare, ...flags.filter(({ help }) => help)].filter(({ field }) => !isWithheld(field));
}

function pickable(commands: readonly Command[], isAdmin: boolean): Command[] {
  return commands.filter(({ name, unlisted, terminalOnly, secret, who }) => {
    const isOpen = !unlisted && !terminalOnly && !secret && (who === 'member' || isAdmin);
    return name === 'lookup' || name === 'help' || (isOpen && !COVERED.includes(name));
  });
}

/** Short, since a local model may hold no more than 4,000 tokens. */
function describe(command: Command): string {
  const isInFull = command.name === 'lookup' || command.name === 'totals';
  const fields = fieldsOf(command).map(({ field, help }) => (isInFull && help ? `${field} (${help})` : field));
  return `${command.name}: ${command.summary}${fields.length > 0 ? `. Fields: ${fields.join(', ')}` : ''}`;
}

const digitsOf = (text: string): string[] =>
  (text.match(/\d+(?:[.,]\d+)*/g) ?? []).map((figure) => figure.replace(/[.,]/g, ''));

/** A figure must be the asker's own. Dates and cadences are worked out from their words, and ids name bills. */
function isGrounded(field: string, value: string, message: string): boolean {
  if (
    ['bill', 'count'].includes(field) ||
    isCalendarDate(value) ||
    isInterval(value) ||
    (field === 'month' && isCalendarDate(`${value}-01`))
  )
    return true;
  const typed = digitsOf(message);
  return digitsOf(value).every((figure) => typed.includes(figure) || typed.includes(figure.replace(/00$/, '')));
}

function inputOf(
  command: Command,
  given: readonly { name: string; value: string }[],
  message: string,
): CommandInput | null {
  const input: CommandInput = {};
  for (const { field, type } of fieldsOf(command)) {
    const value = given.find(({ name }) => name === field)?.value.trim();
    if (!value || (type === 'switch' && value !== 'true')) continue;
    if (!isGrounded(field, value, message)) return null;
    input[field] = type === 'switch' ? true : type === 'list' ? value.split(/\s+/) : value;
  }
  return input;
}

/**
 * The command that the model takes a message for. It is told nothing of the ledger, so nothing there can steer it or
 * leave through it. Null where there is no model, or it is capped, down, slow or at a loss.
 */
export async function pickCommand(
  { call: { services, member }, ledger, cardBill }: Scope,
  commands: readonly Command[],
  message: string,
  before: Turn | undefined,
): Promise<Press | null> {
  const { model, log } = services;
  if (!model || (resting.get(model) ?? 0) > Date.now() || (await isModelCapReached(ledger))) return null;
  const offered = pickable(commands, member.isAdmin);
  const question = {
    instructions: `${await readFile(PROMPT, 'utf8')}${offered.map(describe).join('\n')}`,
    input: JSON.stringify({
      today: ledger.today,
      weekday: WEEKDAYS[weekday(ledger.today) - 1],
      card: cardBill?.id,
      before,
      message,
    }),
    answer: z.object({
      command: z.enum(['none', ...offered.map(({ name }) => name)]),
      fields: z.array(z.object({ name: z.string(), value: z.string() })),
    }),
  };
  try {
    const { answer } = await withDeadline(WAIT_MS, undefined, (signal) => model.ask({ ...question, signal }));
    const command = offered.find(({ name }) => name === answer?.command);
    const input = command && answer && inputOf(command, answer.fields, message);
    return command && input ? { command: command.name, input } : null;
  } catch (error) {
    if (!(error instanceof ModelUnavailable)) throw error;
    log.warn(`${model.title} gave no answer, so questions are understood without it. ${error.message}`);
    resting.set(model, Date.now() + REST_MS);
    return null;
  }
}
