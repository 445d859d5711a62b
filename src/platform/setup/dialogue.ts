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

/** The person at the terminal or the page. A terminal's questions throw a `Refusal` if they interrupt. */
export interface Dialogue {
  step(title: string): void;
  say(...lines: string[]): void;
  /** On a line of its own and never wrapped, so that it can be copied over SSH. */
  show(copyable: string): void;
  report(diagnosis: Diagnosis): void;
  ask(question: Question): Promise<string>;
  /** By variable, where one form can hold them all. */
  askTogether?(questions: Record<string, Question>): Promise<Record<string, string>>;
  confirm(message: string, initially: boolean): Promise<boolean>;
  /** From choice to label. The first is offered. */
  choose<Choice extends string>(message: string, choices: [Choice, string][]): Promise<Choice>;
}

const LONGEST_ANSWER = 1000;

/** An empty answer keeps a present secret. */
export function answerTo({ secret, present }: Question, typed: string = ''): string {
  return typed.trim() || (secret && present) || '';
}

export function objectionTo({ optional, objection }: Question, answer: string): string | null {
  if (!answer) return optional ? null : 'This one is needed.';
  return answer.length > LONGEST_ANSWER ? 'That is too long.' : (objection?.(answer) ?? null);
}

export function matching(pattern: RegExp, shape: string): (answer: string) => string | null {
  return (answer) => (pattern.test(answer) ? null : shape);
}
