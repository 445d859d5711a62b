import type { Form, Press } from '../../../src/ports/card.js';
import { answerPress } from '../../../src/commands/from-chat.js';
import type { Command, Reply, Surface } from '../../../src/commands/command.js';
import { runCommand } from '../../../src/commands/run-command.js';
import { syntaxOf } from '../../../src/commands/syntax.js';
import { Refusal } from '../../../src/values/refusal.js';
import { buttonsOf } from '../recording-chat.js';
import { receipt } from '../vendor-mails.js';
import { GUESSES, OTHERS } from './households.js';
import { ordinaryInputs, schemaOf, variationsOf, type Input } from './inputs.js';
import type { Sandbox } from './sandbox.js';
import type { Transcript } from './transcript.js';

const SURFACES: Surface[] = ['terminal', 'slack', 'teams', 'web'];

function submitted({ press, fields }: Form): Press {
  const values = fields.flatMap(({ name, type, value, options, required }) => {
    const typed =
      type === 'checkbox' ? value === 'true' : (value ?? options?.[0]?.value ?? (required && 'Paper Round'));
    return typed ? [[name, typed]] : [];
  });
  return { command: press.command, input: { ...press.input, ...Object.fromEntries(values) } };
}

/** Guesses, and one private id of each kind that the words `about` a field name, or every kind for a plain id. */
export function privateValuesFor({ ids }: Transcript, about: string) {
  const kinds = [...ids.keys()].flatMap((name) => /^private (\w+) 0$/.exec(name)?.[1] ?? []);
  const named = kinds.filter((kind) => about.includes(kind));
  const tried = named.length === 0 && /\bid\b/.test(about) ? kinds : new Set(['bill', ...named]);
  const guesses = /mailbox|connection|text/.test(about) ? GUESSES : GUESSES.slice(0, 3);
  return [...guesses, ...[...tried].map((kind) => `<private ${kind} 0>`)];
}

/** Runs presses as the other members, follows every button and form of the replies, and notes all that they are shown. */
export async function commandWalker(transcript: Transcript, { services, tryOut, writes }: Sandbox) {
  const { home } = transcript;
  const members = new Map(await Promise.all(OTHERS.map(async (name) => [name, await home.member(name)] as const)));
  const sam = (await home.member('Sam')).id;
  const posted = () =>
    services.database.read.message.findMany({ where: { OR: [{ memberId: null }, { memberId: { not: sam } }] } });
  const before = new Map((await posted()).map(({ id, card }) => [id, card]));
  const followed = new Set<string>();
  const accepted = new Set<string>();
  const file = home.file(receipt('Streamly', '2026-01-25', '15.49'), 'receipt.eml');

  async function answer(name: string, surface: Surface, press: Press): Promise<Reply | { refused: string }> {
    const member = members.get(name)!;
    if (surface === 'slack') return answerPress(services, { surface, id: member.slackId! }, press);
    return runCommand({ services, member, surface }, press).catch((error: unknown) => {
      if (error instanceof Refusal) return { refused: error.message };
      throw new Error(`${name} ran ${JSON.stringify(press)}`, { cause: error });
    });
  }

  async function messagesSince(writesBefore: number) {
    if (writes() === writesBefore) return [];
    const changed = (await posted()).filter(({ id, card }) => before.get(id) !== card);
    return changed.map(({ memberId, card }) => transcript.plain(`${memberId} ${card}`)).toSorted();
  }

  async function follow(name: string, surface: Surface, presses: Press[], path: string) {
    for (const press of presses) {
      // The same button of another bill runs the same code, so one of each kind will do.
      const shape = transcript.plain(press).replaceAll(/<\w+ [\w ]+>|\d{4}-\d\d/g, '');
      const key = `${name} ${shape}`;
      if (followed.has(key)) continue;
      followed.add(key);
      await run(name, surface, press, `${path} > `);
    }
  }

  /** False where it was refused, or has been tried before. */
  async function run(name: string, surface: Surface, press: Press, path = `${name} in ${surface}: `) {
    const asked = `${path}${press.command} ${transcript.plain(press.input)}`;
    if (transcript.entries.has(asked)) return false;
    let isAccepted = false;
    await tryOut(async () => {
      const writesBefore = writes();
      const reply = await answer(name, surface, press);
      transcript.note(asked, { reply, messages: await messagesSince(writesBefore) });
      if ('refused' in reply || reply.failed) return;
      isAccepted = true;
      accepted.add(press.command);
      const presses = [
        ...buttonsOf(reply.card).map((button) => button.press),
        ...(reply.form ? [submitted(reply.form)] : []),
      ];
      await follow(name, surface, presses, asked);
    });
    return isAccepted;
  }

  async function walk(command: Command) {
    const surfaces = command.terminalOnly ? SURFACES.slice(0, 1) : SURFACES;
    const schema = schemaOf(command.input);
    const { bare, flags } = syntaxOf(command);
    const needed = [...bare, ...flags.filter(({ required }) => required)].map(({ field }) => field);
    const tryInput = (name: string, surface: Surface, input: Input) =>
      run(name, surface, { command: command.name, input: transcript.resolve(input) });

    const candidates = ordinaryInputs(schema, needed, file);
    let base = candidates[0]!;
    for (const input of candidates) {
      if (!(await tryInput(OTHERS[0]!, surfaces[0]!, input))) continue;
      base = input;
      break;
    }
    const everywhere = OTHERS.flatMap((name) => surfaces.map((surface) => [name, surface] as const));
    for (const input of bare.some(({ required }) => !required) ? [base, {}] : [base])
      for (const [name, surface] of everywhere) await tryInput(name, surface, input);

    const about = (field: string) => `${command.name} ${field} ${schema.properties?.[field]?.description}`;
    const { ordinary, prying } = variationsOf(schema, base, (field) =>
      needed.includes(field) ? privateValuesFor(transcript, about(field)) : [GUESSES[0]!],
    );
    for (const [turn, input] of [...ordinary, ...prying].entries()) {
      // Every combination would take minutes, so the surfaces take turns. The admin may do the most, and tries all.
      const names = turn % 3 === 0 ? OTHERS : OTHERS.slice(0, 1);
      const inTurn = names.map((name, place) => [name, surfaces[(turn + place) % surfaces.length]!] as const);
      for (const [name, surface] of inTurn) await tryInput(name, surface, input);
    }
  }

  return { walk, follow, run, accepted };
}
