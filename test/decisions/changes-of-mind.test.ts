import { describe, expect, it } from 'vitest';
import { addressOf, testHousehold } from '../support/household.js';
import { withPriceRise } from '../support/situations.js';
import {
  answerTo,
  paymentFailed,
  priceChange,
  receipt,
  statement,
  trialEnding,
  yearlyRenewal,
} from '../support/vendor-mails.js';

async function withPlannedCancellation() {
  const home = await testHousehold();
  await home.connect('Alex');
  await home.run('rules add cancel --trials');
  await home.receive('Alex', trialEnding('Fitly', '2026-03-01', '9.99', '2026-03-30'));
  return home;
}

describe('keeping a bill after all', () => {
  it('stops a planned cancellation when its status is set back', async () => {
    const home = await withPlannedCancellation();
    await home.run('edit Fitly --status trial');
    await home.goTo('2026-03-23');
    expect(await home.sentBy('Alex')).toEqual([]);
  });

  it('stops the follow-up of one that has left', async () => {
    const { home, card } = await withPriceRise();
    home.setClock('2026-03-22');
    await home.press(card, 'Cancel');
    await home.settle();
    home.setClock('2026-03-25');
    await home.receive('Alex', receipt('Streamly', '2026-03-25', '17.99'));
    await home.press(home.openCards()[0]!, 'Keep');
    await home.goTo('2026-03-30');
    expect(await home.sentBy('Alex')).toHaveLength(1);
    expect(await home.json('list')).toMatchObject([{ status: 'active' }]);
  });
});

describe('a deadline that moves earlier', () => {
  it("hastens a rule's cancellation, which bears the day that it leaves", async () => {
    const home = await withPlannedCancellation();
    home.setClock('2026-03-05');
    await home.receive('Alex', trialEnding('Fitly', '2026-03-05', '9.99', '2026-03-10'));
    expect(await home.sentBy('Alex')).toMatchObject([{ text: expect.stringContaining('5 March 2026') }]);
  });

  it('brings back a card that was put off', async () => {
    const home = await testHousehold();
    await home.import([
      receipt('Streamly', '2026-02-25', '15.49'),
      priceChange('Streamly', '2026-03-01', ['15.49', '17.99'], '2026-04-25'),
    ]);
    await home.run(`decide ${(await home.json('decisions'))[0].id} later`);
    await home.run('edit Streamly --notice P1M');
    await home.goTo('2026-03-22');
    expect(await home.json('decisions')).toMatchObject([{ actBy: '2026-03-24' }]);
  });

  it('wins over a date that was typed before the vendor stated it', async () => {
    const home = await testHousehold();
    await home.run('add Vaultly --amount 240 --every P1Y --next 2026-09-01');
    home.setClock('2026-03-25');
    await home.import([yearlyRenewal('Vaultly', '2026-03-25', '240.00', '2026-04-10')]);
    expect(await home.json('decisions')).toMatchObject([{ findings: ['big_renewal'], actBy: '2026-04-09' }]);
  });
});

it('claims no charge after a cancellation that never reached the vendor', async () => {
  const mail = { from: 'Streamly <no-reply@streamly.example>' };
  const { home, card } = await withPriceRise({ mail });
  await home.press(card, 'Cancel');
  home.setClock('2026-03-25');
  await home.receive('Alex', receipt('Streamly', '2026-03-25', '17.99', mail));
  expect(await home.json('decisions')).toMatchObject([{ findings: ['manual_step'] }]);
});

it("lets nobody but a mailbox's owner send from it to an address of their choosing", async () => {
  const { home } = await withPriceRise();
  await home.run('away 2026-03-20 --deputy Sam');
  await expect(home.run('cancel Streamly --to friend@other.example', 'Sam')).rejects.toThrow("Only the bill's owner");
  await expect(home.run('add Gym --amount 5 --owner Alex --contact pal@other.example', 'Sam')).rejects.toThrow(
    "Only the bill's owner",
  );
  await home.run('assign Streamly Sam');
  await home.run('cancel Streamly --to friend@other.example', 'Sam');
  await home.settle();
  expect(await home.sentBy('Alex')).toEqual([]);
});

it('tells the owner of a finding that joins an old card', async () => {
  const home = await testHousehold();
  await home.connect('Alex');
  await home.receive('Alex', receipt('Streamly', '2026-03-01', '15.49'));
  home.setClock('2026-03-15');
  await home.receive('Alex', paymentFailed('Streamly', '2026-03-15', '15.49'));
  expect(home.postsTo('Alex')).toEqual([expect.stringContaining('A payment to Streamly failed')]);
});

it("asks a new owner what the last one's unsent Cancel had answered", async () => {
  const { home, card } = await withPriceRise();
  await home.press(card, 'Cancel');
  await home.run('assign Streamly Sam');
  expect(await home.json('decisions')).toMatchObject([{ owner: 'Sam', findings: ['price_rise'] }]);
});

it('does not take Done on a step for an answer to the renewal beside it', async () => {
  const home = await testHousehold();
  await home.run('add Vaultly --amount 600 --every P1Y --next 2026-04-10');
  await home.run('negotiate Vaultly');
  await home.goTo('2026-03-20');
  await home.run(`decide ${(await home.json('decisions'))[0].id} done`);
  expect(await home.json('decisions')).toMatchObject([{ findings: ['big_renewal'] }]);
});

it('sends a drafted cancellation once the mode allows it, and passes on a reply that wants a click', async () => {
  const { home, card } = await withPriceRise();
  await home.run('settings set mode advise');
  await home.press(card, 'Cancel');
  await home.settle();
  await home.run('settings set mode act');
  await home.run('cancel Streamly');
  await home.settle();
  const [sent] = await home.google.sentBy(addressOf('Alex'));
  const reply =
    'We have received your request. Your subscription will be cancelled once you confirm by clicking the link below.';
  await home.receive('Alex', answerTo(sent!, '2026-03-01', reply), { threadId: sent!.threadId });
  expect(await home.json('decisions')).toMatchObject([{ findings: ['manual_step'] }]);
});

it('counts a file once when it is imported again under a name', async () => {
  const home = await testHousehold();
  const file = statement([['2026-02-14', 'IRONWORKS GYM', '-38.00']]);
  await home.import([file]);
  expect((await home.import([file], 'Alex', '--account Checking')).text).toContain('count once');
  expect(await home.json('accounts')).toHaveLength(1);
});

it.each(['Ignore', 'Cancel'])('lets a cancellation stand after %s on an offer to stay', async (choice) => {
  const { home, card } = await withPriceRise();
  await home.press(card, 'Cancel');
  await home.settle();
  const [sent] = await home.sentBy('Alex');
  await home.receive('Alex', answerTo(sent!, '2026-03-01', 'Before you go, we can offer you $12.99 per month.'), {
    threadId: sent!.threadId,
  });
  await home.press(home.openCards('Alex')[0]!, choice);
  await home.goTo('2026-03-06');
  expect((await home.sentBy('Alex')).map(({ threadId }) => threadId)).toEqual([sent!.threadId, sent!.threadId]);
  expect(await home.json('list')).toMatchObject([{ status: 'cancelling' }]);
});

describe('a bill that is cancelling with nothing under way', () => {
  it('is asked about before its deadline', async () => {
    const home = await testHousehold();
    await home.run('add Vaultly --amount 600 --every P1Y --next 2026-04-15');
    await home.run('edit Vaultly --status cancelling');
    expect(await home.json('decisions')).toEqual([]);
    await home.goTo('2026-04-10');
    await home.press(home.openCards('Alex')[0]!, 'Done');
    expect(await home.json('list --all')).toMatchObject([{ status: 'cancelled' }]);
  });

  it('gets its card again when it leaves the ledger and comes back', async () => {
    const home = await testHousehold();
    const mail = trialEnding('Fitly', '2026-03-01', '9.99', '2026-03-30');
    const { data } = await home.import([mail]);
    await home.run('cancel Fitly');
    await home.run(`imports undo ${data[0].importId}`);
    await home.import([mail]);
    expect(await home.json('decisions')).toMatchObject([{ findings: ['trial_converting'] }]);
  });
});

it('does not ask about a renewal that was kept a few days before', async () => {
  const home = await testHousehold();
  await home.import([yearlyRenewal('Vaultly', '2026-03-01', '240.00', '2026-03-28')]);
  await home.run(`decide ${(await home.json('decisions'))[0].id} keep`);
  await home.goTo('2026-03-07');
  expect(await home.json('decisions')).toEqual([]);
});

it('sends one cancellation for two bills that are merged', async () => {
  const home = await testHousehold();
  await home.connect('Alex');
  for (const vendor of ['Gym', 'Ironworks']) {
    await home.run(`add ${vendor} --amount 30 --every P1M --next 2026-03-20`);
    await home.run(`cancel ${vendor} --to help@gym.example`);
  }
  await home.run('merge Gym Ironworks');
  await home.settle();
  expect(await home.sentBy('Alex')).toHaveLength(1);
});
