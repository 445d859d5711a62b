import { createInterface } from 'node:readline';
import type { Terminal } from '../../commands/command.js';
import { Refusal } from '../../values/refusal.js';
import { printable } from './render-card.js';

const BAR_WIDTH = 30;
const MOST_PIPED = 10_000;
const REDRAW_MS = 100;
const CLEAR_LINE = '\r\u001B[K';

export interface OpenTerminal extends Terminal {
  /** Takes the progress bar off the screen. */
  close(): void;
}

function readLine(signal: AbortSignal): Promise<string | null> {
  return new Promise((resolve) => {
    const lines = createInterface({ input: process.stdin, signal });
    let typed: string | null = null;
    lines.once('line', (line) => {
      typed = line;
      // Closed from inside its own handler, it would go on reading a pipe and keep the process alive.
      setImmediate(() => lines.close());
    });
    lines.once('close', () => resolve(typed));
  });
}

async function readSecret(label: string, isPiped: boolean): Promise<string | null> {
  const { stdin, stderr } = process;
  if (stdin.isTTY) {
    const { password, isCancel } = await import('@clack/prompts');
    const typed = await password({ message: label, output: stderr });
    if (isCancel(typed)) throw new Refusal('Nothing was connected.');
    return typed;
  }
  if (!isPiped) return null;
  let piped = '';
  for await (const chunk of stdin.setEncoding('utf8')) {
    piped += chunk;
    if (piped.length > MOST_PIPED) throw new Refusal(`Standard input holds more than ${MOST_PIPED} characters.`);
  }
  return piped.replace(/^\uFEFF|[\r\n]+$/g, '');
}

/** With `json`, standard output is kept for the one JSON value. */
export function openTerminal(json: boolean): OpenTerminal {
  const { stdout, stderr } = process;
  let drawnAt = 0;
  return {
    print: (line) => void (json ? stderr : stdout).write(`${line.split('\n').map(printable).join('\n')}\n`),
    readLine,
    readSecret,
    isAttended: process.stdin.isTTY && stdout.isTTY && !json,
    progress(label, share) {
      if (!stderr.isTTY || Date.now() - drawnAt < REDRAW_MS) return;
      drawnAt = Date.now();
      const bar = '#'.repeat(Math.round(Math.min(1, share) * BAR_WIDTH)).padEnd(BAR_WIDTH, '-');
      stderr.write(
        `${CLEAR_LINE}[${bar}] ${String(Math.floor(share * 100)).padStart(3)}% ${printable(label).slice(-40)}`,
      );
    },
    close() {
      if (drawnAt > 0) stderr.write(CLEAR_LINE);
    },
  };
}
