import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { readerOf } from '../../src/intake/model/reading.js';
import { claude } from '../../src/providers/claude/claude.js';
import { loadConfig } from '../../src/platform/config/config.js';
import { readMail, type ReadOptions } from '../../src/readers/mail/read-mail.js';
import { faultsOf, LABEL, type Label } from './score.js';

const USAGE = 'Usage: npm run eval -- FOLDER... [--reader built-in|claude] [--currency USD]';

async function labelsIn(folder: string): Promise<Label[]> {
  const lines = (await readFile(join(folder, 'labels.jsonl'), 'utf8')).split('\n').filter((line) => line.trim());
  return lines.map((line) => LABEL.parse(JSON.parse(line)));
}

async function faultsIn(folder: string, label: Label, options: ReadOptions): Promise<string[]> {
  try {
    const { notices, reader, verdict, reason } = await readMail(await readFile(join(folder, label.file)), options);
    // A fall-back to the built-in reader must not be scored as the model's work.
    if (options.model && verdict === 'read' && reader !== options.model.name) return [`read by ${reader}`];
    const faults = faultsOf(label, notices);
    return faults.length > 0 && verdict !== 'read' ? [`${verdict} ${reason ?? ''}`.trim()] : faults;
  } catch (error) {
    return [error instanceof Error ? error.message : String(error)];
  }
}

async function scoreFolder(folder: string, options: ReadOptions): Promise<void> {
  const tally = { billing: { right: 0, all: 0 }, other: { right: 0, all: 0 } };
  for (const label of await labelsIn(folder)) {
    const faults = await faultsIn(folder, label, options);
    const group = label.recurring ? tally.billing : tally.other;
    group.all += 1;
    if (faults.length === 0) group.right += 1;
    else console.log(`${label.file}: ${faults.join('; ')}`);
  }
  const { billing, other } = tally;
  console.log(
    `${folder}: ${billing.right} of ${billing.all} billing mails fully right, ${other.right} of ${other.all} others left alone`,
  );
}

const { values, positionals: folders } = parseArgs({
  allowPositionals: true,
  options: { reader: { type: 'string', default: 'built-in' }, currency: { type: 'string', default: 'USD' } },
});
if (folders.length === 0 || !['built-in', 'claude'].includes(values.reader)) {
  console.error(USAGE);
  process.exit(2);
}
let spentMicroUsd = 0;
let model: ReadOptions['model'];
if (values.reader === 'claude') {
  const opened = claude.open(loadConfig());
  if (!opened) {
    console.error('Set ANTHROPIC_API_KEY to score Claude. The mail in the folder is sent to Anthropic.');
    process.exit(1);
  }
  model = readerOf({
    ...opened,
    async ask(question) {
      const reply = await opened.ask(question);
      spentMicroUsd += reply.microUsd;
      return reply;
    },
  });
}
for (const folder of folders) await scoreFolder(folder, { homeCurrency: values.currency, model });
if (model) console.log(`${model.name} cost ${(spentMicroUsd / 1e6).toFixed(4)} USD`);
