import type { z } from 'zod';
import type { Assistant, Scope } from '../../../ledger/members/assistants.js';
import type { LedgerStore } from '../../../ledger/ledger.js';

export interface ToolAnswer<Data> {
  /** A sentence or two in the product's own words. It is reworded for the ear before it leaves. */
  speech: string;
  data: Data;
}

/** What an assistant can call. It is a table apart from the commands, so that no assistant can reach one of those. */
export interface Tool<Input extends z.ZodObject = z.ZodObject, Output extends z.ZodObject = z.ZodObject> {
  name: string;
  title: string;
  description: string;
  scopes: Scope[];
  /** `files` adds a question for a person, and `decides` acts on their answer. */
  effect: 'reads' | 'files' | 'decides';
  input: Input;
  output: Output;
  /** The fields of its output, at any depth, that may hold an outsider's words. */
  untrustedFields: string[];
  run(store: LedgerStore, assistant: Assistant, input: z.output<Input>): Promise<ToolAnswer<z.output<Output>>>;
}

export function defineTool<Input extends z.ZodObject, Output extends z.ZodObject>(
  tool: Tool<Input, Output>,
): Tool<Input, Output> {
  return tool;
}
