import { describe, expect, it } from 'vitest';
import { parseUsageFigure } from '../../../src/commands/reports/usage.js';
import { testHousehold } from '../../support/household.js';

async function withVaultly() {
  const home = await testHousehold();
  await home.run('add Vaultly --amount 9.99 --every P1M --next 2026-03-20');
  return home;
}

describe('usage', () => {
  it("puts any member's word to the owner, and a word of use takes the card back", async () => {
    const home = await withVaultly();
    expect((await home.run('usage Vaultly')).text).toContain('does not count as unused');
    expect(await home.json('decisions')).toEqual([]);
    await home.run('usage Vaultly --unused', 'Sam');
    expect((await home.json('brief')).decisions).toMatchObject([{ owner: 'Alex', recommendation: 'cancel' }]);
    expect(await home.json('usage Vaultly --used')).toMatchObject({ unused: false, evidence: [{}, { kind: 'used' }] });
    expect(await home.json('decisions')).toEqual([]);
  });

  it('recommends a smaller plan for a small figure, and says why', async () => {
    const home = await withVaultly();
    await home.run('usage Vaultly --figure 180 GB of 2 TB', 'Alex', 'slack');
    expect((await home.json('brief')).decisions).toMatchObject([
      { recommendation: 'downgrade', reason: expect.stringMatching(/9% .*180 GB of 2 TB/) },
    ]);
    await expect(home.run('usage Vaultly --used --unused')).rejects.toThrow('Give one of');
  });
});

describe('a usage figure', () => {
  it.each([
    ['180 GB of 2 TB', 0.09],
    ['180GB/2TB', 0.09],
    ['1,5 GB of 3 GB', 0.5],
    ['250 of 1,000 credits', 0.25],
    ['1 class out of 10 classes', 0.1],
    ['2 seats of 10 used', 0.2],
    ['90 minutes of 6 hours', 0.25],
    ['0 of 8', 0],
    ['9%', 0.09],
    ['3 TB of 2 TB', 1],
  ])('"%s" is %d', (typed, share) => {
    expect(parseUsageFigure(typed)).toBeCloseTo(share);
  });

  it.each(['hardly any', '180 GB', '1 of 0', '-1 of 5', '5 GB of 10 hours'])('"%s" is refused', (typed) => {
    expect(() => parseUsageFigure(typed)).toThrow('--figure');
  });
});
