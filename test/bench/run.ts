// npm run bench [-- NAME...]: runs each *.bench.ts whose name holds a NAME, and prints every figure beside its baseline.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { cpus, totalmem } from 'node:os';
import { fileURLToPath } from 'node:url';
import '../support/setup.js';
import type { Figure } from './figure.js';

const SUFFIX = '.bench.ts';

/** Each has a process of its own, so that one's heap and timers do not weigh on the next. */
async function measure(name: string): Promise<Figure[] | null> {
  const child = fork(fileURLToPath(import.meta.url), [name]);
  let figures: Figure[] | null = null;
  child.once('message', (message: Figure[]) => (figures = message));
  await once(child, 'close');
  return figures;
}

function print({ name, measured, baseline, goal, met }: Figure) {
  const verdict = !goal ? '' : met === null ? 'skipped' : met ? 'met' : 'MISSED';
  console.log(`  ${verdict.padEnd(8)}${name}`);
  for (const [label, value] of Object.entries({ measured, baseline, ...(goal && { goal }) }))
    console.log(`          ${label.padEnd(10)}${value}`);
}

async function runAll(wanted: string[]) {
  const all = readdirSync(new URL('./.', import.meta.url))
    .filter((file) => file.endsWith(SUFFIX))
    .map((file) => file.slice(0, -SUFFIX.length));
  const names = all.filter((name) => wanted.length === 0 || wanted.some((part) => name.includes(part))).toSorted();
  if (names.length === 0) {
    console.error(`No benchmark matches. There are: ${all.join(', ')}`);
    return false;
  }
  console.log(
    `Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB`,
  );
  let allMet = true;
  for (const name of names) {
    console.log(`\n${name}`);
    const figures = await measure(name);
    if (!figures) console.log('  FAILED  It ended without its figures.');
    figures?.forEach(print);
    allMet &&= figures !== null && figures.every((figure) => figure.met !== false);
  }
  return allMet;
}

if (process.send) {
  const benchmark: { default(): Promise<Figure[]> } = await import(`./${process.argv[2]}${SUFFIX}`);
  process.send(await benchmark.default(), () => process.exit(0));
} else if (!(await runAll(process.argv.slice(2)))) process.exitCode = 1;
