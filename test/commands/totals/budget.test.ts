import { expect, test } from 'vitest';
import { testHousehold, type TestHousehold } from '../../support/household.js';
import { priceChange, receipts } from '../../support/vendor-mails.js';

const add = (home: TestHousehold, name: string, amount: number, more = '', as?: string) =>
  home.run(`add ${name} --amount ${amount} --every P1M --next 2026-03-20 ${more}`, as);

const asked = async (home: TestHousehold) =>
  (await home.json('decisions')).flatMap(({ vendor, findings }: any) =>
    findings.map((kind: string) => `${vendor} ${kind}`),
  );

test('a new bill that takes a budget over is asked about once, and private bills play no part', async () => {
  const home = await testHousehold();
  await add(home, 'Flix', 30, '--category video');
  await home.run('budget 50 --category Video');
  await add(home, 'Nightjar', 77, '--category video --private', 'Sam');
  await add(home, 'Gym', 90);
  await add(home, 'Kino', 20, '--category video');
  expect(await home.json('decisions', 'Sam')).toEqual([]);
  expect(await home.json('budget', 'Sam')).toMatchObject([
    { category: 'video', amountMinor: 5000, totalMinor: 5000, over: false },
  ]);

  await add(home, 'Reel', 4, '--category video');
  await home.settle();
  expect(home.postsTo('channel').join()).toMatch(
    /Reel takes you over the video budget[^]*54.00 USD a month, 4.00 USD over/,
  );
  expect((await home.json('brief')).spoken).toContain('4 US dollars over the budget');
  await add(home, 'Toons', 3, '--category video');
  await home.goTo('2026-03-02');
  expect(await asked(home)).toEqual(['Reel over_budget']);
  await home.press(home.openCards('channel')[0]!, 'Keep');
  await home.goTo('2026-03-12');
  expect(await asked(home)).toEqual([]);
  expect(await home.db.finding.count({ where: { kind: 'over_budget' } })).toBe(1);
});

test('a rise shares its card with the budget, which leaves it once the bills fit', async () => {
  const home = await testHousehold();
  await home.import(receipts('Streamly', '2026-02-10', 3, '10.00'));
  await add(home, 'Gym', 30);
  await home.run('budget 500 a year');
  await home.import([priceChange('Streamly', '2026-03-01', ['10.00', '14.00'], '2026-03-10')]);
  expect(await asked(home)).toEqual(['Streamly price_rise', 'Streamly over_budget']);
  await home.run('edit Gym --private');
  expect(await asked(home)).toEqual(['Streamly price_rise']);
});

test('a budget that is exceeded when it is set raises nothing, and only an admin sets one', async () => {
  const home = await testHousehold();
  await add(home, 'Gym', 30);
  expect((await home.run('budget $20/month')).text).toContain('10.00 USD over');
  await add(home, 'Pool', 5);
  expect(await asked(home)).toEqual([]);
  await expect(home.run('budget 99', 'Sam')).rejects.toThrow('Only an admin');
  await expect(home.run('budget lots')).rejects.toThrow('is not an amount');
  await expect(home.run('budget 9 --category vidoe')).rejects.toThrow('Did you mean video?');
  expect(await home.json('budget off')).toEqual([]);
});
