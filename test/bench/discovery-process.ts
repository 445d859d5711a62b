// Rebuilds the same rows several times in a process of its own, and prints how many milliseconds each run took.
import { readFileSync } from 'node:fs';
import type { RowEvidence } from '../../src/bills/evidence.js';
import { rebuild } from '../support/evidence.js';

const { rows, today, runs }: { rows: RowEvidence[]; today: string; runs: number } = JSON.parse(readFileSync(0, 'utf8'));

const times = Array.from({ length: runs }, (_, run) => {
  // Trailing spaces make every text new, so that no run finds a payee already cleaned.
  const unread = rows.map((row) => ({ ...row, description: row.description + ' '.repeat(run) }));
  const input = { rows: JSON.parse(JSON.stringify(unread)) };
  const start = performance.now();
  rebuild(today, input);
  return performance.now() - start;
});
console.log(JSON.stringify(times));
