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
  for (const { question, pattern } of all) {
    const { reply } = await home.ask(question);
    if (!pattern.test(reply)) wrong.push(`${question} => ${reply.slice(0, 170).replaceAll('\n', ' | ')}`);
  }
  expect(wrong).toEqual([]);
  expect(all.length).toBeGreaterThan(200);
});
