import { expect, test } from 'vitest';
import { testHousehold } from '../support/household.js';

test('a rule for all shared bills is hidden from others once its vendor has no shared bill', async () => {
  const home = await testHousehold();
  await home.run('add Hushwell --amount 40 --every monthly --next 2026-03-20');
  await home.run('rules add keep --vendor Hushwell --ceiling 45 --shared');
  expect(await home.json('rules', 'Sam')).toHaveLength(1);
  await home.run('edit Hushwell --private');
  expect(await home.json('rules', 'Sam')).toEqual([]);
  expect(await home.json('rules', 'Alex')).toHaveLength(1);
});

test("a bill that turns private leaves another member's lists, and bills of like names stay", async () => {
  const home = await testHousehold({ today: '2026-03-02' });
  for (const name of ['Oak', 'Oakline', '"Red Oak"']) {
    const { id } = await home.json(`add ${name} --amount 400 --every P1Y --next 2026-03-20`, 'Sam');
    const decision = (await home.json('decisions')).find(({ billId }) => billId === id);
    await home.run(`decide ${decision.id} later`, 'Sam');
  }
  await home.goTo('2026-03-09');
  const digest = () => home.postsTo('Sam').find((text) => text.startsWith('Your digest'))!;
  expect(digest()).toMatch(/^Oak:/m);
  await home.run('assign Oak Alex', 'Sam');
  await home.run('edit Oak --private');
  await home.settle();
  expect(digest()).not.toMatch(/^Oak:/m);
  expect(digest()).toMatch(/^Oakline:[^]*^Red Oak:/m);
});
