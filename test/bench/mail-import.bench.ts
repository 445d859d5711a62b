import { mkdtempSync, rmSync, statfsSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { mboxMessages } from '../../src/readers/formats/mime/mbox.js';
import { readMail } from '../../src/readers/mail/read-mail.js';
import { writeMailbox } from '../support/mailbox-generator.js';
import type { Figure } from './figure.js';
import { timedImport } from './timed-import.js';

const MESSAGES = 20_000;
const MEMORY_GOAL_MB = 300;
const { simpleParser } = createRequire(import.meta.url)('mailparser') as {
  simpleParser: (mail: Buffer) => Promise<unknown>;
};

const megabytes = (bytes: number) => Math.round(bytes / 2 ** 20);
const count = (number: number) => number.toLocaleString('en');

async function eachMail(mbox: string, visit: (mail: Buffer) => Promise<unknown>) {
  for await (const entry of mboxMessages(mbox)) {
    if ('error' in entry) throw new Error(entry.error);
    await visit(Buffer.from(entry.raw.buffer, entry.raw.byteOffset, entry.raw.length));
  }
}

async function mailparserSeconds(mbox: string) {
  const started = performance.now();
  await eachMail(mbox, (mail) => simpleParser(mail));
  return (performance.now() - started) / 1000;
}

async function mailsForTheModel(mbox: string) {
  let asked = 0;
  const model = { name: 'counter', read: async () => (asked++, null) };
  await eachMail(mbox, (mail) => readMail(mail, { homeCurrency: 'USD', model }));
  return asked;
}

function memoryFigure(messages: number, fileBytes: number, peakMb: number): Figure {
  return {
    name: `Peak memory of importing ${count(messages)} mails`,
    measured: `${peakMb} MB`,
    baseline: `the file is ${count(megabytes(fileBytes))} MB`,
    goal: `under ${MEMORY_GOAL_MB} MB`,
    met: peakMb < MEMORY_GOAL_MB,
  };
}

export default async function mailImport(): Promise<Figure[]> {
  const folder = mkdtempSync(join(tmpdir(), 'renewals-bench-'));
  const mbox = join(folder, 'mail.mbox');
  try {
    await writeMailbox(mbox, MESSAGES);
    const { size } = statSync(mbox);
    const ours = await timedImport(mbox, folder);
    const theirs = await mailparserSeconds(mbox);
    const asked = await mailsForTheModel(mbox);
    const figures: Figure[] = [
      {
        name: `Import of ${count(MESSAGES)} mails`,
        measured: `${ours.seconds.toFixed(1)} s, making ${ours.bills} bills: ${(theirs / ours.seconds).toFixed(1)} times as fast`,
        baseline: `mailparser parses them in ${theirs.toFixed(1)} s`,
        goal: 'at least twice as fast',
        met: theirs >= 2 * ours.seconds,
      },
      {
        name: 'Mail that would go to the model',
        measured: `${((100 * asked) / MESSAGES).toFixed(1)}%`,
        baseline: '10% is billing mail',
        goal: 'at most 15%',
        met: asked <= 0.15 * MESSAGES,
      },
      memoryFigure(MESSAGES, size, ours.peakMb),
    ];

    const { bavail, bsize } = statfsSync(folder);
    if (bavail * bsize < 12 * size) {
      const measured = `skipped: it needs ${count(megabytes(12 * size))} MB free in ${tmpdir()}`;
      return [...figures, { ...memoryFigure(10 * MESSAGES, 10 * size, 0), measured, met: null }];
    }
    await writeMailbox(mbox, 10 * MESSAGES);
    return [...figures, memoryFigure(10 * MESSAGES, statSync(mbox).size, (await timedImport(mbox, folder)).peakMb)];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
