import { z } from 'zod';
import type { Command } from './command.js';

export interface FieldSyntax {
  field: string;
  /** Its label in a form, where its name will not do. */
  title: string | undefined;
  help: string | undefined;
  required: boolean;
  type: 'switch' | 'list' | 'value';
}

export type CommandSyntax = Pick<Command, 'name' | 'summary' | 'arguments' | 'input' | 'secret'>;

export function flagOf(field: string): string {
  return `--${field.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

function fieldSyntax(field: string, schema: z.ZodType): FieldSyntax {
  const wrapped = schema instanceof z.ZodOptional || schema instanceof z.ZodDefault;
  const inner = wrapped ? schema.unwrap() : schema;
  const type = inner instanceof z.ZodBoolean ? 'switch' : inner instanceof z.ZodArray ? 'list' : 'value';
  const help = schema.description ?? z.globalRegistry.get(inner)?.description;
  return { field, type, required: !wrapped, title: schema.meta()?.title, help };
}

/** A command's bare arguments, in order, and its flags. */
export function syntaxOf(command: CommandSyntax): {
  bare: (FieldSyntax & { greedy: boolean })[];
  flags: FieldSyntax[];
} {
  const fields = Object.entries<z.ZodType>(command.input.shape).map(([field, schema]) => fieldSyntax(field, schema));
  const bare = (command.arguments ?? []).flatMap((name) =>
    fields
      .filter(({ field }) => field === name.replace('...', ''))
      .map((found) => ({ ...found, greedy: name.endsWith('...') })),
  );
  return { bare, flags: fields.filter(({ field }) => !bare.some((argument) => argument.field === field)) };
}

/** How a field is written in a message: `BILL` or `--term-end`. */
export function labelOf(command: CommandSyntax, field: string): string {
  return syntaxOf(command).bare.some((argument) => argument.field === field) ? field.toUpperCase() : flagOf(field);
}

/** `edit BILL`, with only the flags that it must have. */
export function usageOf(command: CommandSyntax): string {
  const { bare, flags } = syntaxOf(command);
  const words = bare.map(({ field, required, type }) => {
    const name = `${field.toUpperCase()}${type === 'list' ? '...' : ''}`;
    return required ? name : `[${name}]`;
  });
  const needed = flags.filter(({ required }) => required).map(({ field }) => `${flagOf(field)} ${field.toUpperCase()}`);
  return [command.name, ...words, ...needed].join(' ');
}
