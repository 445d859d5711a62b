import { parseArgs } from 'node:util';
import { readerOf } from '../../src/intake/model/reading.js';
import { claude } from '../../src/providers/claude/claude.js';
import { loadConfig } from '../../src/platform/config/config.js';
import type { ReadOptions } from '../../src/readers/mail/read-mail.js';
import { scoreFolder } from './folder.js';
import { summaryOf } from './score.js';

const USAGE = 'Usage: npm run eval -- FOLDER... [--reader built-in|claude] [--currency USD]';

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
for (const folder of folders) {
  const scores = await scoreFolder(folder, { homeCurrency: values.currency, model });
  for (const { file, outcome, faults } of scores)
    if (faults.length > 0 || outcome === 'possible') console.log(`${file}: ${[outcome, ...faults].join('; ')}`);
  for (const line of summaryOf(scores.map(({ outcome }) => outcome))) console.log(`${folder}: ${line}`);
}
if (model) console.log(`${model.name} cost ${(spentMicroUsd / 1e6).toFixed(4)} USD`);
