import { expect, it } from 'vitest';
import { dailyJob } from '../../src/household/daily-pass.js';
import { addressOf, testHousehold } from '../support/household.js';
import { withPriceRise } from '../support/situations.js';
import { answerTo } from '../support/vendor-mails.js';

it('waits for the morning in a service that runs through the night', async () => {
  const home = await testHousehold();
  await home.settle();
  const job = dailyJob(home.services);
  home.setClock('2026-03-02T07:59:00Z');
  expect(await job.pending()).toEqual([]);
  home.setClock('2026-03-02T08:00:00Z');
  expect(await job.pending()).toEqual(['all']);
});

it('reads the mail that came while it was off before it chases a vendor', async () => {
  const { home, card } = await withPriceRise();
  await home.press(card, 'Cancel');
  await home.settle();
  const [sent] = await home.sentBy('Alex');
  home.google.deliver(addressOf('Alex'), answerTo(sent!, '2026-03-02', 'Your subscription has been cancelled.'), {
    threadId: sent!.threadId,
  });
  home.setClock('2026-03-12');
  await dailyJob(home.services).run('all', new AbortController().signal);
  expect(await home.db.action.count()).toBe(1);
});

it('is not needed for a list to show the next date, which keeps its anchor day through short months', async () => {
  const home = await testHousehold({ today: '2025-10-15' });
  await home.run('add Gym --amount 30 --every P1M --next 2025-10-31');
  const dates = [];
  for (const day of ['2025-11-01', '2025-12-01', '2026-01-01', '2026-02-01', '2026-03-01']) {
    home.setClock(day);
    dates.push((await home.json('list'))[0].nextDate);
  }
  expect(dates).toEqual(['2025-11-30', '2025-12-31', '2026-01-31', '2026-02-28', '2026-03-31']);
});
