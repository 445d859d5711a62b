import { describe, expect, test } from 'vitest';
import { startSlack } from '../../support/slack/slack.js';
import { startTeams } from '../../support/teams/teams.js';
import { statement } from '../../support/vendor-mails.js';
import type { ChatDriver } from './driver.js';
import { householdIn, priceRiseIn } from './household-in-chat.js';

const CHATS: [string, () => Promise<ChatDriver>][] = [
  ['Slack', () => startSlack({ transport: 'socket' })],
  ['Teams', () => startTeams()],
];

const allSeenBy = (chat: ChatDriver, ...audiences: string[]) =>
  JSON.stringify(audiences.flatMap((to) => chat.shownTo(to)));

describe.each(CHATS)('a household in %s', (_name, start) => {
  test("another member's press goes to the owner, whose answer turns every copy into the outcome, across a restart", async () => {
    const chat = await start();
    const { home, card } = await priceRiseIn(chat);
    expect(card.text).toContain('@Alex');

    await chat.press('Sam', card, 'Keep');
    await chat.waitFor('Sam', 'Passed to Alex');
    await chat.waitFor('channel', 'Waiting for @Alex');
    const copy = await chat.waitFor('Alex', 'Sam suggests');
    expect(await home.openDecisions()).toBe(1);

    await home.serve();
    await chat.press('Alex', copy, 'Confirm');
    expect(await home.openDecisions()).toBe(0);
    await expect.poll(() => [card.buttons, copy.buttons]).toEqual([[], []]);
    expect(card.text).toContain('Alex chose Keep');
  });

  test('of two people who may decide and press at once, one wins and the other is told', async () => {
    const chat = await start();
    const home = await householdIn(chat);
    await chat.command('Alex', `away 10 March --deputy ${chat.mention('Sam')}`);
    await home.raisePrice();
    const card = await chat.waitFor('channel', '@Sam stands in');

    await Promise.all([chat.press('Alex', card, 'Keep'), chat.press('Sam', card, 'Ignore')]);
    await expect.poll(() => allSeenBy(chat, 'Alex', 'Sam')).toContain('Already decided');
    const told = ['Alex', 'Sam'].filter((name) => allSeenBy(chat, name).includes('Already decided'));
    expect(told).toHaveLength(1);
    await expect.poll(() => card.buttons).toEqual([]);
    expect(card.text).toContain(told[0] === 'Alex' ? 'Sam' : 'Alex');
  });

  test('a stale card, a forged value and a stranger decide nothing, and each is answered in private', async () => {
    const chat = await start();
    const { home, card } = await priceRiseIn(chat);
    const stale = structuredClone(card);
    await home.raisePrice('19.99', '2026-03-02');
    await chat.waitFor('channel', '19.99');

    await chat.press('Alex', stale, 'Keep');
    expect((await chat.waitFor('Alex', 'The facts changed')).text).toContain('19.99');
    await chat.press('Eve', card, 'Keep');
    await chat.waitFor('Eve', 'not a member');
    expect((await chat.command('Eve', 'list')).text).toContain('not a member');
    await chat.press('Sam', card, 'Keep', () => 'rubbish');
    await chat.waitFor('Sam', 'not one of mine');
    await chat.press('Sam', card, 'Keep', () => ({
      command: 'settings set',
      input: { key: 'tolerance', value: '90' },
    }));
    await chat.waitFor('Sam', 'Only an admin');
    await chat.press('Sam', card, 'Keep', () => ({ command: 'import', input: { path: [home.file('nothing')] } }));
    await chat.waitFor('Sam', 'not a command here');
    await chat.press('Sam', card, 'Keep', (press) => ({
      ...press,
      input: { ...press.input, member: 'Alex', as: 'Alex' },
    }));
    await chat.waitFor('Sam', 'Passed to Alex');

    expect(await home.openDecisions()).toBe(1);
    expect(allSeenBy(chat, 'Eve')).not.toContain('Streamly');
    expect(allSeenBy(chat, 'channel')).not.toMatch(/not a member|Only an admin|facts changed/);
  });

  test('a private bill goes to its owner alone, and a private reply leaves the shared card as it is', async () => {
    const chat = await start();
    const { home, card } = await priceRiseIn(chat);
    await chat.press('Sam', card, 'Details');
    await chat.waitFor('Sam', '[Why?]');
    expect(card.text).toContain('[Keep at');

    await home.run('add Hushwell --amount 400 --every P1Y --next 2026-03-10 --private', 'Sam');
    const own = await chat.waitFor('Sam', /Hushwell[^]*\[Keep/);
    expect((await chat.command('Sam', 'list')).text).toContain('Hushwell');
    for (const typed of ['list', 'search hush', 'totals', 'decisions']) await chat.command('Alex', typed);
    const { id } = (await home.json('list', 'Sam')).find(({ vendor }: any) => vendor === 'Hushwell');
    await chat.press('Alex', card, 'Details', () => ({ command: 'show', input: { bill: id } }));
    await chat.waitFor('Alex', 'That did not work');
    await chat.press('Sam', own, 'Keep');
    await expect.poll(() => own.buttons).toEqual([]);
    expect(allSeenBy(chat, 'channel', 'Alex')).not.toContain('Hushwell');
  });

  test('a bill is added and edited in forms, which keep what was typed beside a refusal', async () => {
    const chat = await start();
    const home = await householdIn(chat);
    const form = await chat.command('Sam', 'add');
    await chat.submit('Sam', form, { vendor: 'Climbing & <Co>', amount: 'lots', private: true });
    expect(form.error).toContain('lots');
    expect(form.error).not.toContain('--amount');
    const bill = await chat.submit('Sam', form, { amount: '12,99', every: 'monthly', next: '2026-03-03' });
    expect(await home.json('list', 'Sam')).toMatchObject([
      { vendor: 'Climbing & <Co>', amountMinor: 1299, interval: 'P1M' },
    ]);
    expect(await home.json('list', 'Alex')).toEqual([]);

    await chat.press('Sam', bill, 'Edit');
    const edit = await chat.waitFor('Sam', 'Edit a bill');
    expect(edit.fields).toMatchObject({
      vendor: 'Climbing & <Co>',
      next: '2026-03-03',
      private: true,
      status: 'active',
    });
    await chat.submit('Sam', edit, { amount: '11', private: false });
    expect(await home.json('list', 'Alex')).toMatchObject([{ amountMinor: 1100, owner: 'Sam' }]);
  });

  test('a long list pages in place, and a typo gets a suggestion', async () => {
    const chat = await start();
    const home = await householdIn(chat);
    for (let count = 10; count < 26; count++) await home.addBill(`Club ${count}`);
    const list = await chat.command('Sam', 'list');
    expect(list.text).toContain('Page 1 of 2');
    await chat.press('Sam', list, 'Next');
    await expect.poll(() => list.text).toContain('Page 2 of 2');
    expect(chat.shownTo('Sam')).toHaveLength(1);

    expect((await chat.say('Sam', '/renewals')).text).toContain('The next 30 days');
    expect((await chat.say('Sam', 'lisst')).text).toContain('Did you mean "list"?');
    expect((await chat.command('Sam', 'help')).text).not.toContain('did not fit');
  });

  test('members are added, and bills assigned and split, by mention', async () => {
    const chat = await start();
    const home = await householdIn(chat);
    await home.addBill('Fibreline');
    expect((await chat.command('Alex', `member add ${chat.mention('Kim')}`)).text).toContain('Added Kim');
    expect((await chat.command('Kim', 'members')).text).toMatch(/Alex[^]*Sam[^]*Kim/);
    await chat.command('Alex', `split fibre ${['Alex', 'Sam', 'Kim'].map((name) => chat.mention(name)).join(' ')}`);
    expect((await chat.command('Kim', 'totals --by member')).text).toMatch(/3\.34[^]*3\.33[^]*3\.33/);
    await chat.command('Alex', `assign fibre ${chat.mention('Sam')}`);
    expect(await home.json('list')).toMatchObject([{ owner: 'Sam' }]);
    expect((await chat.say('Kim', 'search fibr')).text).toContain('Sam');
  });

  test('a statement sent in a direct message is imported, with the flags in its text', async () => {
    const chat = await start();
    const home = await householdIn(chat);
    const content = statement(
      ['2025-11-14', '2025-12-14', '2026-01-14', '2026-02-14'].map((date) => [date, 'HARBOUR GYM', '-38.00']),
    );
    expect((await chat.upload('Eve', { name: 'bank.csv', content })).text).toContain('not a member');
    expect((await chat.upload('Sam', { name: 'photo.png', content: '\x89PNG\0\0' })).text).toContain(
      'photo.png was refused',
    );
    const reply = await chat.upload(
      'Sam',
      { name: '../bank.csv', content },
      'here it is --account Joint card --currency EUR',
    );
    expect(reply.text).toContain('4 transactions');
    expect(await home.json('list')).toMatchObject([{ owner: 'Sam', amountMinor: 3800, currency: 'EUR' }]);
    expect(await home.json('accounts')).toMatchObject([{ name: 'Joint card' }]);
  });

  test('an outage only delays a card, and a deleted card holds nothing up', async () => {
    const chat = await start();
    const home = await householdIn(chat);
    chat.faults.inject('post', 500);
    await home.raisePrice();
    const card = await chat.waitFor('channel', '[Keep at');
    expect(chat.shownTo('channel').filter(({ text }) => text.includes('[Keep at'))).toHaveLength(1);

    chat.remove(card);
    await chat.press('Alex', await chat.command('Alex', 'decisions'), 'Keep');
    await expect.poll(() => home.db.message.count({ where: { waiting: true } })).toBe(0);
    expect(await home.openDecisions()).toBe(0);
  });
});

test.each([
  ['Slack', 'Teams'],
  ['Teams', 'Slack'],
] as const)('a suggestion from %s is confirmed in %s, and both show the outcome', async (first, second) => {
  const chats = { Slack: await startSlack(), Teams: await startTeams() };
  const [one, other] = [chats[first], chats[second]];
  const { card } = await priceRiseIn(one, other);
  const twin = await other.waitFor('channel', '[Keep at');
  await one.press('Sam', card, 'Keep');
  await other.press('Alex', await other.waitFor('Alex', 'Sam suggests'), 'Confirm');
  await expect.poll(() => [card.buttons, twin.buttons]).toEqual([[], []]);
  expect(card.text).toBe(twin.text);
});
