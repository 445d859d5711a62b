import type { Diagnosis } from './diagnosis.js';

export interface Question {
  message: string;
  /** An empty answer keeps a secret one, and a plain one is offered for editing. */
  present?: string | null;
  secret?: boolean;
  optional?: boolean;
  /** What is wrong with the form of an answer. */
  objection?: (answer: string) => string | null;
}

/** The person at the terminal. Every question throws a `Refusal` if they interrupt. */
export interface Dialogue {
  step(title: string): void;
  say(...lines: string[]): void;
  /** On a line of its own and never wrapped, so that it can be copied over SSH. */
  show(copyable: string): void;
  report(diagnosis: Diagnosis): void;
  ask(question: Question): Promise<string>;
  confirm(message: string, initially: boolean): Promise<boolean>;
  /** From choice to label. The first is offered. */
  choose<Choice extends string>(message: string, choices: [Choice, string][]): Promise<Choice>;
}

export function matching(pattern: RegExp, shape: string): (answer: string) => string | null {
  return (answer) => (pattern.test(answer) ? null : shape);
}
