import { resolve } from 'node:path';
import { intro, outro } from '@clack/prompts';
import type { Invocation } from '../../surfaces/cli/program-command.js';
import { Refusal } from '../../values/refusal.js';
import { runSetup } from './run-setup.js';
import { SettingsFile } from '../../platform/setup/settings-file.js';
import { terminalDialogue } from './terminal-dialogue.js';

export async function setUpInTerminal({ terminal, json, actingAs }: Invocation): Promise<null> {
  if (json || !process.stdin.isTTY || !process.stdout.isTTY) {
    throw new Refusal(
      'Set-up asks questions, so it needs a terminal and cannot print JSON. Use "ssh -t" or "docker run -it". ' +
        'Or write .env yourself, after .env.example, and check it with "renewals doctor".',
    );
  }
  intro('Renewals set-up');
  await runSetup(
    { dialogue: terminalDialogue, settings: new SettingsFile(resolve('.env'), process.env) },
    terminal,
    actingAs,
  );
  outro('Renewals is set up.');
  return null;
}
