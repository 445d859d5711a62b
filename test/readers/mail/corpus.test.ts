import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { scoreFolder } from '../../eval/folder.js';

test('every bill of the corpus is sure and right, and no near miss is even possible', async () => {
  const scores = await scoreFolder(fileURLToPath(new URL('../../../fixtures/corpus', import.meta.url)), {
    homeCurrency: 'USD',
  });
  expect(scores.length).toBeGreaterThan(60);
  expect(scores.filter(({ outcome, faults }) => faults.length > 0 || outcome === 'possible')).toEqual([]);
});
