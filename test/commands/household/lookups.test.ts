import { expect, test } from 'vitest';
import { testHousehold } from '../../support/household.js';

test('totals keep currencies apart, and say what they leave out', async () => {
  const home = await testHousehold();
  await home.run('add Flix --amount 100 --currency EUR --every P1M --next 2026-03-09 --category video');
  await home.run('add Kino --amount 60 --currency RON --every P1Y --next 2026-09-09 --category video');
  await home.run('add Mystery --every P1M --next 2026-04-01');
  const { data, text } = await home.run('totals');
  expect(data).toMatchObject([
    { name: 'video', currency: 'EUR', bills: 1, monthlyMinor: 10_000, yearlyMinor: 120_000 },
    { name: 'video', currency: 'RON', bills: 1, monthlyMinor: 500, yearlyMinor: 6000 },
  ]);
  expect(text).toContain('100.00 EUR + 5.00 RON a month');
  expect(text).toContain('Left out: 1 bill');
  expect(await home.json('totals --by currency')).toMatchObject([{ name: 'EUR' }, { name: 'RON' }]);
});

test('search finds by name, category, owner and price, pages, and suggests', async () => {
  const home = await testHousehold();
  const plots = Array.from({ length: 16 }, (_, index) => `Plot ${String.fromCodePoint(65 + index).repeat(3)}`);
  for (const plot of plots) await home.run(`add ${plot} --amount 3 --every P1M --next 2026-03-09 --category garden`);
  await home.run('add Café Crème --amount 12.99 --every P1M --next 2026-03-09 --category food', 'Sam');
  await home.run('edit creme --status cancelled');
  for (const typed of ['cafe', 'FOOD', 'sam creme', '12,99'])
    expect(await home.json(`search ${typed}`)).toMatchObject([{ vendor: 'Café Crème' }]);

  const typo = await home.run('search gardne', 'Alex', 'slack');
  expect([typo.data, typo.text]).toEqual([[], expect.stringContaining('Did you mean garden?')]);
  const first = await home.press(typo.card, 'Search');
  expect(first.text).not.toContain('Plot PPP');
  expect((await home.press(first.card, 'Next')).text).toContain('Plot PPP');
});
