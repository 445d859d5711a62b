import { describe, expect, it } from 'vitest';
import { addressOf, testHousehold } from '../support/household.js';
import { buttonsOf, textOf } from '../support/recording-chat.js';
import { withPriceRise } from '../support/situations.js';
import { paymentFailed, priceChange, receipt, receipts, trialEnding } from '../support/vendor-mails.js';

describe('a price rise', () => {
  it('gets one summary and one card, which says what it costs and who decides', async () => {
    const { home, card } = await withPriceRise();
    expect(home.chat.posts.map(({ to, card: { title } }) => [to, title])).toEqual([
      ['channel', "Found 1 recurring bill in Alex's mailbox"],
      ['channel', 'Streamly is raising its price (+16%) · 215.88 USD a year · act by 24 Mar 2026'],
    ]);
    for (const words of ['30.00 USD more a year', '215.88 USD', '24 Mar 2026', 'Alex', 'billing@streamly.example'])
      expect(textOf(card)).toContain(words);
    const wordsOn = (shown) => buttonsOf(shown).map(({ label }) => label.split(/\W/)[0]);
    expect(wordsOn(card)).toEqual(['Keep', 'Cancel', 'Later', 'More']);
    expect(textOf(card)).not.toContain('Recommended');
    expect(wordsOn((await home.press(card, 'More')).card).join(' ')).toBe(
      'Negotiate Downgrade Ignore Later Always Preview Details',
    );
  });

  it('comes back on the day that its owner chooses, which is never after the last one', async () => {
    const { home, card } = await withPriceRise();
    const { form } = await home.press(card, 'Later: choose');
    const putOff = (until) => home.send(form.press.command, { ...form.press.input, until });
    await expect(putOff('2026-03-25')).rejects.toThrow('The last day to act is 24 Mar 2026');
    await home.press(card, 'Later');
    await putOff('Friday');
    await home.goTo('2026-03-05');
    expect(home.openCards()).toEqual([]);
    await home.goTo('2026-03-06');
    expect(await home.json('decisions')).toHaveLength(1);
  });

  it.each([
    ['Skylark --category phone', ['keep', 'cancel', 'negotiate', 'downgrade'], 'Keep Cancel Negotiate Later More'],
    ['Northshire Water', ['keep', 'cancel'], 'Keep Later More'],
  ])('at %s has the answers that fit its kind', async (bill, choices, shown) => {
    const home = await testHousehold();
    const vendor = bill.split(' --')[0];
    await home.import([
      ...receipts(vendor, '2026-02-25', 3, '40.00'),
      priceChange(vendor, '2026-02-27', ['40.00', '50.00'], '2026-03-25'),
    ]);
    if (bill !== vendor) await home.run(`edit ${bill}`);
    await home.settle();
    expect(await home.json('decisions')).toMatchObject([{ choices: [...choices, 'later', 'ignore'] }]);
    expect(
      buttonsOf(home.openCards()[0])
        .map(({ label }) => label.split(/\W/)[0])
        .join(' '),
    ).toBe(shown);
  });

  it('shows at once how to ask by hand: the number, the account and the words', async () => {
    const home = await testHousehold();
    const text =
      'Your monthly subscription was paid.\nAmount paid: $40.00\nAccount number: 7710021\nQuestions? Call us on 0330 555 0142.';
    await home.import([receipt('Skylark', '2026-02-25', '40.00', { text })]);
    expect((await home.run('negotiate Skylark', 'Alex', 'slack')).text).toMatch(
      /0330 555 0142[^]*7710021[^]*best price/,
    );
  });

  it('is silent once kept, also when the new price is charged', async () => {
    const { home, card } = await withPriceRise();
    expect((await home.press(card, 'Keep')).data.outcome).toBe('decided');
    await home.goTo('2026-03-25');
    await home.receive('Alex', receipt('Streamly', '2026-03-25', '17.99'));
    expect(home.chat.posts).toHaveLength(2);
    expect(home.postsTo('channel')[1]).toContain('Alex chose Keep.');
    expect(await home.json('list')).toMatchObject([{ amountMinor: 1799, nextDate: '2026-04-25' }]);
  });

  it('is not raised again once ignored', async () => {
    const { home, card } = await withPriceRise();
    await home.press(card, 'Ignore');
    await home.goTo('2026-03-25');
    await home.receive('Alex', receipt('Streamly', '2026-03-25', '17.99'));
    expect(await home.json('decisions')).toEqual([]);
  });

  it('sends one mail for Cancel pressed twice, and a Keep a week later is already decided', async () => {
    const { home, card } = await withPriceRise();
    const presses = await Promise.all([home.press(card, 'Cancel'), home.press(card, 'Cancel')]);
    expect(presses.map(({ data }) => data.outcome).toSorted((a, b) => a.localeCompare(b))).toEqual([
      'already_decided',
      'decided',
    ]);
    await home.settle();
    expect(await home.sentBy('Alex')).toMatchObject([{ to: 'billing@streamly.example', from: addressOf('Alex') }]);
    expect(home.postsTo('channel')[1]).toContain('was sent to billing@streamly.example');
    home.setClock('2026-03-08');
    expect((await home.press(card, 'Keep')).data.outcome).toBe('already_decided');
    expect(await home.json('list')).toMatchObject([{ status: 'cancelling' }]);
  });

  it('decides nothing on a card whose facts have changed', async () => {
    const { home, card } = await withPriceRise();
    await home.receive('Alex', paymentFailed('Streamly', '2026-03-01', '15.49'));
    const reply = await home.press(card, 'Keep');
    expect(reply.data.outcome).toBe('stale');
    expect(reply.text).toContain('failed');
    expect(await home.json('decisions')).toMatchObject([{ findings: ['payment_failed', 'price_rise'] }]);
    expect(home.openCards()).toHaveLength(1);
  });

  it('refuses a choice that the card does not offer', async () => {
    const { home } = await withPriceRise();
    const [{ id }] = await home.json('decisions');
    await expect(home.run(`decide ${id} accept`)).rejects.toThrow('Choose one of: keep, cancel');
    await expect(home.run('decide nothing keep')).rejects.toThrow('There is no decision');
  });

  it('is raised once however often its mail arrives', async () => {
    const { home } = await withPriceRise();
    await home.receive(
      'Alex',
      priceChange('Streamly', '2026-03-01', ['15.49', '17.99'], '2026-03-25', { messageId: 'again@mail.example' }),
    );
    await home.tick();
    expect(home.chat.posts).toHaveLength(2);
  });
});

describe('Later', () => {
  it('makes a calendar reminder, and the card returns three days before the deadline', async () => {
    const { home, card } = await withPriceRise();
    await home.press(card, 'Later');
    expect((await home.press(card, 'Later')).data.outcome).toBe('already_decided');
    await home.goTo('2026-03-20');
    expect(home.google.eventsOf(addressOf('Alex'))).toMatchObject([
      { summary: 'Decide on Streamly', start: { date: '2026-03-21' } },
    ]);
    expect(await home.json('decisions')).toEqual([]);

    await home.goTo('2026-03-21');
    expect(home.postsTo('channel')).toHaveLength(3);
    await home.press(home.openCards().at(-1)!, 'Keep');
    await home.settle();
    expect(home.openCards()).toEqual([]);
    expect(home.google.eventsOf(addressOf('Alex'))).toEqual([]);
  });
});

describe('a card that no longer holds', () => {
  it('is closed by a receipt after a failed payment', async () => {
    const home = await testHousehold();
    await home.import([
      ...receipts('Streamly', '2026-01-28', 3, '15.49'),
      paymentFailed('Streamly', '2026-02-28', '15.49'),
    ]);
    await home.settle();
    expect(await home.json('decisions')).toMatchObject([{ findings: ['payment_failed'] }]);
    home.setClock('2026-03-02');
    await home.import([receipt('Streamly', '2026-03-02', '15.49')]);
    await home.settle();
    expect(home.postsTo('channel').join()).toContain('Closed: the payment is no longer outstanding.');
  });

  it('closes itself when its moment has passed, and cancels nothing', async () => {
    const home = await testHousehold();
    await home.connect('Alex');
    await home.receive('Alex', trialEnding('Notely', '2026-03-01', '12.99', '2026-03-15'));
    await home.goTo('2026-03-16');
    expect(home.postsTo('channel')[1]).toContain('its moment passed on 14 Mar 2026');
    expect(await home.sentBy('Alex')).toEqual([]);
    expect(await home.json('list')).toMatchObject([{ status: 'active' }]);
  });
});

describe('the calendar brings things due', () => {
  it('raises a notice deadline 21 days ahead, and again the next year', async () => {
    const home = await testHousehold({ today: '2027-01-01' });
    expect(await home.json('add Homesure --amount 480 --every P1Y --next 2027-06-01 --notice P3M')).toMatchObject({
      cancelBy: '2027-02-28',
    });
    await home.goTo('2027-02-06');
    expect(await home.json('decisions')).toEqual([]);
    await home.goTo('2027-02-07');
    await home.press(home.openCards()[0]!, 'Keep');
    await home.goTo('2027-06-02');
    expect(await home.json('decisions')).toEqual([]);
    await home.goTo('2028-02-10');
    expect(await home.json('decisions')).toMatchObject([{ findings: ['notice_deadline'], actBy: '2028-02-29' }]);
  });

  it("counts days in the household's zone", async () => {
    const home = await testHousehold();
    await home.run('settings set timezone Pacific/Auckland');
    home.setClock('2026-04-13T21:00:00Z');
    expect((await home.run('add Gym --amount 30 --every P1M --next 2026-04-15')).text).toContain(
      '15 Apr 2026 (tomorrow)',
    );
  });

  it('raises a plain deadline by its lead time, and Done ends it', async () => {
    const home = await testHousehold();
    await home.run('add Passport --next 2026-06-01 --lead P60D --owner Sam');
    await home.goTo('2026-04-01');
    expect(home.openCards()).toEqual([]);
    await home.goTo('2026-04-02');
    await home.press(home.openCards()[0]!, 'Done', 'Sam');
    await home.goTo('2026-05-30');
    expect(await home.json('decisions')).toEqual([]);
  });

  it('asks for the notice period of a large yearly bill, and not of a smaller one', async () => {
    const home = await testHousehold();
    await home.run('add Homesure --amount 1480 --every P1Y --next 2026-06-01');
    await home.run('add Roadside --amount 140 --every P1Y --next 2026-06-01');
    await home.goTo('2026-03-10');
    await home.goTo('2026-03-20');
    expect(await home.json('decisions')).toMatchObject([{ vendor: 'Homesure' }]);
  });

  it("keeps a deadline in step in the owner's calendar", async () => {
    const home = await testHousehold();
    await home.connect('Alex');
    await home.run('add Homesure --amount 480 --every P1Y --next 2026-12-01');
    await home.run('add Gym --amount 30 --every P1M --next 2026-03-15');
    await home.run('edit Homesure --notice P1M');
    await home.settle();
    expect(home.google.eventsOf(addressOf('Alex'))).toMatchObject([
      { summary: 'Last day to cancel Homesure', start: { date: '2026-10-31' } },
    ]);
    await home.run('edit Homesure --status cancelled');
    await home.settle();
    expect(home.google.eventsOf(addressOf('Alex'))).toEqual([]);
  });
});
