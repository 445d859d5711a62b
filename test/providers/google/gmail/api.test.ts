import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Quota } from '../../../../src/providers/google/gmail/api.js';

test('says how long until there is room', () => {
  const quota = new Quota(100);
  expect([0, 10_000, 20_000].map((at) => quota.trySpend(40, 'now', at))).toEqual([0, 0, 40_000]);
  expect(quota.trySpend(40, 'now', 60_000)).toBe(0);
});

test('no minute holds more than the quota, nor more than four fifths of it in the background', () => {
  const call = fc.record({
    gapMs: fc.nat(3000),
    units: fc.constantFrom(2, 60, 100),
    pace: fc.constantFrom('now' as const, 'background' as const),
  });
  fc.assert(
    fc.property(fc.array(call, { minLength: 50, maxLength: 150 }), (calls) => {
      const quota = new Quota(1000);
      const spent: { at: number; units: number }[] = [];
      let at = 0;
      for (const { gapMs, units, pace } of calls) {
        at += gapMs;
        if (quota.trySpend(units, pace, at) > 0) continue;
        spent.push({ at, units });
        const lastMinute = spent.reduce((sum, entry) => sum + (entry.at > at - 60_000 ? entry.units : 0), 0);
        expect(lastMinute).toBeLessThanOrEqual(pace === 'now' ? 1000 : 800);
      }
    }),
    { seed: 1, numRuns: 30 },
  );
});
