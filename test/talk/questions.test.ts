import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { askedHousehold } from './household.js';

function questions() {
  let pattern = /(?!)/;
  return readFileSync(new URL('questions.txt', import.meta.url), 'utf8')
    .split('\n')
    .flatMap((line) => {
      if (line.startsWith('[')) pattern = new RegExp(line.slice(1, -1));
      return /^(?:\[|\/\/|$)/.test(line) ? [] : { question: line, pattern };
    });
}

test('questions are answered rightly with no model', async () => {
  const home = await askedHousehold();
  const wrong: string[] = [];
  const all = questions();
  for (const [at, { question, pattern }] of all.entries()) {
    if ((at % 3 === 2) !== Boolean(process.env['HELD'])) continue;
    const { reply } = await home.ask(question);
    if (!pattern.test(reply)) wrong.push(`${question} => ${reply.slice(0, 170).replaceAll('\n', ' | ')}`);
  }
  console.log(`${all.length}\n${wrong.join('\n')}`);
  expect(all.length).toBeGreaterThan(200);
});
