import { expect, it } from 'vitest';
import { writeLedger } from '../../src/ledger/ledger.js';
import type { Chat } from '../../src/ports/chat.js';
import { deliveryJob } from '../../src/outbox/deliver.js';
import { offerOpenCards } from '../../src/outbox/messages.js';
import { drainJobs } from '../../src/platform/jobs/drain-jobs.js';
import { testHousehold } from '../support/household.js';
import { recordingChat } from '../support/recording-chat.js';

const BIG_BILL = 'add Homesure --amount 480 --every P1Y --next 2026-03-15';

it('keeps a card while the chat is down, and posts it once afterwards', async () => {
  const home = await testHousehold();
  await home.run(BIG_BILL);
  home.chat.down = true;
  expect(await home.settle()).toMatchObject([{ name: 'outbox.deliver' }]);
  home.chat.down = false;
  await home.settle();
  await home.settle();
  expect(home.chat.posts).toHaveLength(1);
});

it('posts no card that was answered before it could be posted', async () => {
  const home = await testHousehold();
  await home.run(BIG_BILL);
  const [{ id }] = await home.json('decisions');
  await home.run(`decide ${id} keep`);
  await home.settle();
  expect(home.chat.posts).toEqual([]);
});

it('posts to a surface that learns its channel in the middle of a delivery', async () => {
  const home = await testHousehold();
  const teams = recordingChat('teams');
  let knowsChannel = false;
  const late: Chat = {
    ...teams.chat,
    async post(card, to) {
      if (knowsChannel) return teams.chat.post(card, to);
      knowsChannel = true;
      await writeLedger(home.services, (writing) => offerOpenCards(writing, null));
      return null;
    },
  };
  await home.run(BIG_BILL);
  await drainJobs(home.services.database, [deliveryJob(home.services, [late, home.chat.chat])], home.services.log);
  expect([home.chat.posts.length, teams.posts.length]).toEqual([1, 1]);
});

it('posts to one surface while the other is down, and never twice to either', async () => {
  const home = await testHousehold();
  const teams = recordingChat('teams');
  const deliver = () =>
    drainJobs(home.services.database, [deliveryJob(home.services, [teams.chat, home.chat.chat])], home.services.log);
  await home.run(BIG_BILL);
  teams.down = true;
  await deliver();
  expect([home.chat.posts.length, teams.posts.length]).toEqual([1, 0]);
  teams.down = false;
  await deliver();
  expect([home.chat.posts.length, teams.posts.length]).toEqual([1, 1]);
});

it("holds what can wait through quiet hours in the household's zone, but not a last day", async () => {
  const home = await testHousehold();
  await home.run('settings set timezone America/New_York');
  await home.run('settings set quiet-hours 22:00-07:00');
  home.setClock('2026-03-02T06:00:00Z');
  await home.run(BIG_BILL);
  await home.run('add Roadside --amount 140 --every P1Y --next 2026-03-03');
  await home.settle();
  expect(home.chat.posts.map(({ card }) => card.title)).toEqual([expect.stringMatching(/^Roadside renews soon/)]);
  await home.goTo('2026-03-02T12:00:00Z');
  expect(home.chat.posts).toHaveLength(2);
});

it('asks in the channel, with no detail, for a member who cannot be messaged yet', async () => {
  const home = await testHousehold();
  home.chat.unreachable.add('Sam');
  await home.run(`${BIG_BILL} --private`, 'Sam');
  await home.settle();
  await home.settle();
  expect(home.postsTo('channel')).toEqual([expect.stringContaining('A message is waiting for Sam')]);
  expect(home.postsTo('channel')[0]).not.toMatch(/Homesure|480/);
  home.chat.unreachable.clear();
  await home.settle();
  expect(home.openCards('Sam')).toHaveLength(1);
});
