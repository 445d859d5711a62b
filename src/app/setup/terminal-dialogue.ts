import * as prompts from '@clack/prompts';
import { printable } from '../../surfaces/cli/render-card.js';
import { Refusal } from '../../values/refusal.js';
import type { Dialogue, Question } from '../../platform/setup/dialogue.js';

const LONGEST_ANSWER = 1000;

async function answered<T>(prompt: Promise<T | typeof prompts.CANCEL_SYMBOL>): Promise<T> {
  const answer = await prompt;
  if (prompts.isCancel(answer))
    throw new Refusal('Set-up was stopped. The finished steps are saved, and "renewals setup" goes on from there.');
  return answer;
}

async function ask({ message, present, secret, optional, objection }: Question): Promise<string> {
  const kept = (secret && present) || '';
  function validate(typed: string = ''): string | undefined {
    const answer = typed.trim() || kept;
    if (!answer) return optional ? undefined : 'This one is needed.';
    if (answer.length > LONGEST_ANSWER) return 'That is too long.';
    return objection?.(answer) ?? undefined;
  }
  const prompt = secret
    ? prompts.password({
        message: kept ? `${message} (Enter keeps the present one)` : message,
        validate,
        clearOnError: true,
      })
    : prompts.text({ message, validate, initialValue: present ?? '' });
  // An empty answer comes back as undefined.
  const typed: string | undefined = await answered(prompt);
  return typed?.trim() || kept;
}

export const terminalDialogue: Dialogue = {
  step: (title) => prompts.log.step(title),
  say: (...lines) => prompts.log.message(lines.map(printable).join('\n')),
  show: (copyable) => void process.stdout.write(`\n${printable(copyable)}\n\n`),
  report({ name, state, detail }) {
    const print = { ok: prompts.log.success, warning: prompts.log.warn, fault: prompts.log.error }[state];
    print(printable(`${name}: ${detail}`));
  },
  ask,
  confirm: (message, initialValue) => answered(prompts.confirm({ message, initialValue })),
  async choose<Choice extends string>(message: string, choices: [Choice, string][]): Promise<Choice> {
    const options = choices.map((choice) => ({ value: choice, label: choice[1] }));
    return (await answered(prompts.select<[Choice, string]>({ message, options })))[0];
  },
};
