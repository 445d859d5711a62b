import type { CommandInput } from '../ports/card.js';
import { findByName } from '../values/name-search.js';
import { WrongUsage } from './command.js';
import { flagOf, syntaxOf, usageOf, type CommandSyntax } from './syntax.js';

/** The command with the longest name that the words start with, and the words after it. */
export function matchCommand<C extends CommandSyntax>(
  commands: readonly C[],
  words: readonly string[],
): { command: C; rest: string[] } {
  for (const length of [2, 1]) {
    const name = words.slice(0, length).join(' ').toLowerCase();
    const command = commands.find((each) => each.name === name);
    if (command) return { command, rest: words.slice(length) };
  }
  const typed = words[0] ?? '';
  const family = commands.filter(({ name }) => name.startsWith(`${typed} `));
  if (family.length > 0) throw new WrongUsage(`Type one of: ${family.map(usageOf).join('; ')}.`);
  const { matches, suggestion } = findByName(typed, [...commands], ({ name }) => name);
  const near = matches[0] ?? suggestion;
  throw new WrongUsage(
    `There is no command "${typed.slice(0, 60)}". ${near ? `Did you mean "${near.name}"? ` : ''}"help" lists them.`,
  );
}

function typedSecret(command: CommandSyntax): WrongUsage {
  return new WrongUsage(
    `A ${command.secret} is never typed as part of a command, where others could read it. Type: ${usageOf(command)}`,
  );
}

function assignBare(command: CommandSyntax, words: readonly string[]): CommandInput {
  const { bare } = syntaxOf(command);
  const input: CommandInput = {};
  const left = [...words];
  for (const [index, { field, greedy, type }] of bare.entries()) {
    const taken = left.splice(0, greedy ? Math.max(1, left.length - (bare.length - index - 1)) : 1);
    if (taken.length > 0) input[field] = type === 'list' ? taken : taken.join(' ');
  }
  // What is left over may be the secret, which must not be repeated.
  if (left.length > 0 && command.secret) throw typedSecret(command);
  if (left.length > 0)
    throw new WrongUsage(`"${left.join(' ').slice(0, 60)}" is more than "${usageOf(command)}" takes.`);
  return input;
}

/** In chat nobody quotes, so with `looseValues` a flag's value runs up to the next flag: `--next 3 March`. */
export function parseWords(command: CommandSyntax, words: readonly string[], looseValues: boolean): CommandInput {
  const { flags } = syntaxOf(command);
  const input: CommandInput = {};
  const bare: string[] = [];
  const left = [...words];
  const valueIsNext = (): boolean => left[0] !== undefined && !left[0].startsWith('--');
  for (let word = left.shift(); word !== undefined; word = left.shift()) {
    if (word === '--') bare.push(...left.splice(0));
    else if (!word.startsWith('--')) bare.push(word);
    else {
      const [name = word, attached] = word.split(/=(.*)/s);
      const known = flags.find(({ field }) => flagOf(field) === name);
      if (!known)
        throw new WrongUsage(`"${command.name}" has no flag ${name.slice(0, 60)}. "help ${command.name}" lists them.`);
      if (known.field === command.secret) throw typedSecret(command);
      if (known.type === 'switch') {
        if (attached !== undefined) throw new WrongUsage(`${name} takes no value.`);
        input[known.field] = true;
        continue;
      }
      const value = attached === undefined ? [] : [attached];
      while (valueIsNext() && (value.length === 0 || looseValues)) value.push(...left.splice(0, 1));
      if (value.length === 0) throw new WrongUsage(`${name} needs a value.`);
      input[known.field] = value.join(' ');
    }
  }
  return { ...assignBare(command, bare), ...input };
}

/** Splits a chat message into words. Phones turn quotes curly and `--` into a dash, so both are taken back. */
export function splitWords(text: string): string[] {
  const words = text.matchAll(/["“„]([^"“”]*)["”“]|(\S+)/g);
  return [...words].map(([, quoted, bare = '']) => quoted ?? bare.replace(/^[—–](?=[a-z])/, '--'));
}
