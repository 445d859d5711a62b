import { describe, expect, it } from 'vitest';
import { forTheEar } from '../../../src/commands/reports/spoken.js';
import { testHousehold } from '../../support/household.js';
import { withPriceRise } from '../../support/situations.js';
import { trialEnding } from '../../support/vendor-mails.js';

describe('brief', () => {
  it('says what needs deciding, what it costs and what to do, in words for the ear', async () => {
    const { home } = await withPriceRise();
    await home.run('edit Streamly --category phone');
    const { spoken, decisions } = await home.json('brief');
    expect(spoken).toBe(
      '1 thing needs deciding. Streamly is raising its price by 16 percent. It costs 215.88 US dollars a year. ' +
        'The last day to act is 24 March. I recommend asking for a better price. ' +
        'The rise adds 30 US dollars a year, and asking for the old price costs nothing. ' +
        'Nothing is due in the next 7 days.',
    );
    expect(decisions).toMatchObject([{ vendor: 'Streamly', recommendation: 'negotiate', yours: true }]);
  });

  it("puts the member's own first, and says whose the others are", async () => {
    const { home } = await withPriceRise();
    await home.import([trialEnding('Mealbox', '2026-03-01', '9.00', '2026-03-28')], 'Sam');
    const { spoken, decisions } = await home.json('brief', 'Sam');
    expect(decisions.map(({ vendor }: any) => vendor)).toEqual(['Mealbox', 'Streamly']);
    expect(spoken).toMatch(/^2 things need deciding, 1 by you\..*It is for Alex to decide\./);
  });

  it('says nothing of a private bill to anyone else', async () => {
    const { home } = await withPriceRise({ isPrivate: true });
    await home.goTo('2026-03-20');
    expect((await home.json('brief', 'Sam')).spoken).toBe('Nothing needs deciding. Nothing is due in the next 7 days.');
  });

  it('sums the coming week in the home currency', async () => {
    const home = await testHousehold();
    await home.run('add Gymly --amount 30 --every P1M --next 2026-03-03');
    await home.run('add Zeitung --amount "9.50 EUR" --every P1M --next 2026-03-08');
    expect((await home.json('brief')).spoken).toContain(
      '2 bills are due in the next 7 days, for about 40.56 US dollars. I counted EUR at a rough built-in rate.',
    );
  });

  it.each([
    ['1,299.00 USD on 3 Jan 2027', '1,299 US dollars on 3 January 2027'],
    ['1,200 JPY, 1.00 GBP', '1,200 Japanese yen, 1 British pound'],
    ['Plan 500 XYZ', 'Plan 500 XYZ'],
  ])('reads "%s" aloud', (written, spoken) => {
    expect(forTheEar(written, 2026)).toBe(spoken);
  });
});
