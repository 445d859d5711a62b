import * as prompts from '@clack/prompts';
import { resolve } from 'node:path';
import { answerTo, objectionTo, type Dialogue, type Question } from '../../platform/setup/dialogue.js';
import { SettingsFile } from '../../platform/setup/settings-file.js';
import type { Invocation } from '../../surfaces/cli/program-command.js';
import { printable } from '../../surfaces/cli/render-card.js';
import { Refusal } from '../../values/refusal.js';
import { runSetup } from './run-setup.js';

async function answered<T>(prompt: Promise<T | typeof prompts.CANCEL_SYMBOL>): Promise<T> {
  const answer = await prompt;
  if (prompts.isCancel(answer))
    throw new Refusal('Set-up was stopped. The finished steps are saved, and "renewals setup" goes on from there.');
  return answer;
}

async function ask(question: Question): Promise<string> {
  const { present, secret, optional } = question;
  const message =
    optional && !present && !question.message.includes('(') ? `${question.message} (Enter for none)` : question.message;
  const validate = (typed?: string): string | undefined =>
    objectionTo(question, answerTo(question, typed)) ?? undefined;
  const prompt = secret
    ? prompts.password({
        message: present ? `${message} (Enter keeps the present one)` : message,
        validate,
        clearOnError: true,
      })
    : prompts.text({ message, validate, initialValue: present ?? '' });
  // An empty answer comes back as undefined.
  const typed: string | undefined = await answered(prompt);
  return answerTo(question, typed);
}

const terminalDialogue: Dialogue = {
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

export async function setUpInTerminal({ terminal, json, actingAs }: Invocation): Promise<null> {
  if (json || !process.stdin.isTTY || !process.stdout.isTTY) {
    throw new Refusal(
      'Set-up asks questions, so it needs a terminal and cannot print JSON. Use "ssh -t" or "docker run -it". ' +
        'Or write .env yourself, after .env.example, and check it with "renewals doctor".',
    );
  }
  prompts.intro('Renewals set-up');
  await runSetup(
    { dialogue: terminalDialogue, settings: new SettingsFile(resolve('.env'), process.env) },
    terminal,
    actingAs,
  );
  prompts.outro('Renewals is set up.');
  return null;
}
