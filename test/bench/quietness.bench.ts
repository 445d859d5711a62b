import { tmpdir } from 'node:os';
import type { Audit } from '../../src/app/demo/audit.js';
import { runProgram } from '../support/program.js';
import type { Figure } from './figure.js';

const GOAL_PERCENT = 75;

async function play(...flags: string[]) {
  const began = performance.now();
  const { stdout } = await runProgram({ RENEWALS_DATA_DIR: tmpdir() }, 'demo', '--json', ...flags);
  const { cards, planted, unplanted }: Audit = JSON.parse(stdout);
  const quarters = cards.map((kinds) => Object.values(kinds).reduce((sum, count) => sum + count, 0));
  const missed = planted.filter(({ handled }) => handled === null).length;
  return {
    last: quarters.at(-1)!,
    cards: `by quarter ${quarters.join(', ')}; the last has ${JSON.stringify(cards.at(-1))}`,
    faults: missed + unplanted.length,
    audit: `${missed} of ${planted.length} missed, ${unplanted.length} raised with nothing planted`,
    seconds: Math.round((performance.now() - began) / 1000),
  };
}

export default async function quietness(): Promise<Figure[]> {
  const [without, withRules] = [await play('--without-rules'), await play()];
  const cut = 100 * (1 - withRules.last / without.last);
  return [
    {
      name: "Simulated year: the cut that rules make in the last quarter's cards",
      measured: `${Math.round(cut)}%: ${withRules.cards}`,
      baseline: `no rules: ${without.cards}`,
      goal: `at least ${GOAL_PERCENT}%`,
      met: cut >= GOAL_PERCENT,
    },
    {
      name: 'Simulated year: planted events, and nothing else',
      measured: withRules.audit,
      baseline: `no rules: ${without.audit}`,
      goal: 'none of either, in both years',
      met: withRules.faults + without.faults === 0,
    },
    {
      name: 'The demo, from start to end',
      measured: `${withRules.seconds} s`,
      baseline: `no rules: ${without.seconds} s`,
    },
  ];
}
