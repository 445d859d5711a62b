import { describe, expect, it } from 'vitest';
import { runCommand } from '../../src/commands/run-command.js';
import { testHousehold, type TestHousehold } from '../support/household.js';
import { startSlack } from '../support/slack/slack.js';
import { startTeams } from '../support/teams/teams.js';
import { receipts } from '../support/vendor-mails.js';
import type { ChatDriver } from '../surfaces/chat/driver.js';
import { householdIn } from '../surfaces/chat/household-in-chat.js';
import { servePage } from '../surfaces/web/visitor.js';

const POOL =
  'add Pool --amount 30 --every P1M --next 2026-03-20 --plan Family --category fitness --notice P1M --term-end 2026-12-31';
const EMPTIED = { plan: '', category: '', notice: '', termEnd: '' };
const CLEARED = { plan: null, category: null, noticePeriod: null, termEnd: null };

interface Editor {
  home: TestHousehold;
  /** Opens Pool's form, to be saved later. */
  open(): Promise<{ text: string; save(typed: Record<string, string | boolean>): Promise<unknown> }>;
}

async function onThePage(): Promise<Editor> {
  const home = await testHousehold();
  const me = await (await servePage(home)).signIn();
  return {
    home,
    async open() {
      const form = await me.press(await me.get(`/bills/${(await home.json('show Pool')).id}`), 'Edit');
      const asText = (typed: object) => Object.entries(typed).map(([name, value]) => [name, String(value || '')]);
      return { text: form.text, save: (typed) => me.press(form, 'Save', Object.fromEntries(asText(typed))) };
    },
  };
}

async function inChat(chat: ChatDriver): Promise<Editor> {
  return {
    home: await householdIn(chat),
    async open() {
      const form = await chat.command('Alex', 'edit Pool');
      return { text: JSON.stringify(form.raw), save: (typed) => chat.submit('Alex', form, typed) };
    },
  };
}

it.each([
  ['on the page', onThePage],
  ['in Slack', async () => inChat(await startSlack())],
  ['in Teams', async () => inChat(await startTeams())],
])('the edit form %s clears what is emptied, overwrites nothing else, and warns of a split', async (_, start) => {
  const editor = await start();
  const { home } = editor;
  await home.run(POOL);
  await (await editor.open()).save(EMPTIED);
  expect(await home.json('show Pool')).toMatchObject({ ...CLEARED, amountMinor: 3000, nextDate: '2026-03-20' });

  await home.run('split Pool Alex=2 Sam=1');
  const owed = await home.json('owes');
  const form = await editor.open();
  expect(form.text).toContain('It is split among Alex and Sam');
  await form.save({ private: true });
  expect([await home.json('list', 'Sam'), await home.json('owes', 'Sam')]).toMatchObject([[], { debts: [] }]);
  await (await editor.open()).save({ private: false });
  expect([await home.json('owes'), owed.debts.length]).toEqual([owed, 1]);

  const stale = await editor.open();
  await home.run('edit Pool --status cancelled --amount 33 --private --by-hand');
  await stale.save({ category: 'health' });
  const elsewhere = { status: 'cancelled', amountMinor: 3300, private: true };
  expect(await home.json('show Pool')).toMatchObject({ ...elsewhere, category: 'health' });
  expect((await home.json('corrections'))[0].change).toBe('Changed the category.');
});

describe('edit', () => {
  it('clears with an empty value, and a price only where it was typed', async () => {
    const home = await testHousehold();
    await home.run(POOL);
    const cleared = await home.send('edit', { bill: 'Pool', ...EMPTIED, amount: '' }, 'Alex', 'terminal');
    expect(cleared.data).toMatchObject({ ...CLEARED, amountMinor: null });
    await expect(home.run('edit Pool --currency EUR')).rejects.toThrow('give --amount too');

    await home.import(receipts('Streamly', '2026-02-25', 2, '15.49'));
    await expect(home.run('edit Streamly --amount none')).rejects.toThrow('cannot be emptied');
    await home.run('edit Streamly --amount 12');
    expect(await home.json('edit Streamly --amount none')).toMatchObject({
      amountMinor: 1549,
      warning: expect.stringContaining('15.49'),
    });
  });

  it.each([
    ['--lead P60D', '--status active'],
    ['--lead P60D', '--next 2026-03-05'],
    ['--amount 80 --every P3M --by-hand', '--next 2026-03-05'],
  ])('reopens a date (%s) after Done, with %s', async (kind, correction) => {
    const home = await testHousehold();
    await home.run(`add Permit --next 2026-03-05 ${kind}`);
    const done = async () => home.run(`decide ${(await home.json('decisions'))[0].id} done`);
    await done();
    expect(await home.json(`edit Permit ${correction}`)).toMatchObject({ status: 'active', nextDate: '2026-03-05' });
    await done();
    expect([(await home.json('show Permit')).nextDate === '2026-03-05', await home.json('decisions')]).toEqual([
      false,
      [],
    ]);
  });

  it('keeps the next date when only the cadence changes', async () => {
    const home = await testHousehold();
    await home.run(POOL);
    await home.goTo('2026-05-01');
    expect(await home.json('edit Pool --every P1Y')).toMatchObject({ nextDate: '2026-05-20' });
  });

  it('says so where a value cannot take effect', async () => {
    const home = await testHousehold();
    await home.run(POOL);
    expect((await home.json('edit Pool --next 2026-02-10')).warning).toContain('the next is 10 Mar 2026');
    expect((await home.json('edit Pool --status cancelled --next 2026-06-01')).warning).toContain('It is cancelled');
  });

  it('asks before a typed command hides a split bill, unless nobody is there to ask', async () => {
    const home = await testHousehold();
    for (const line of [POOL, 'split Pool']) await home.run(line);
    const isPrivate = async () => (await home.json('show Pool')).private;
    const asked = await home.run('edit Pool --private --plan Solo', 'Alex', 'slack');
    const terminal = { isAttended: true, print() {}, progress() {}, readLine: async () => 'n' };
    const call = { services: home.services, member: await home.member(), surface: 'terminal' as const, terminal };
    await expect(runCommand(call, { command: 'edit', input: { bill: 'Pool', private: true } })).rejects.toThrow(
      'Nothing was changed',
    );
    expect(await isPrivate()).toBe(false);
    expect((await home.press(asked.card, 'Make it private')).data).toMatchObject({ private: true, plan: 'Solo' });
    await home.run('edit Pool --shared');
    expect(await home.json('edit Pool --private')).toMatchObject({
      private: true,
      warning: expect.stringContaining('split'),
    });
  });
});

it('settings change takes several at once', async () => {
  const home = await testHousehold();
  const changed = await home.json('settings change --currency SEK --timezone Europe/Stockholm --mail-cap 3');
  expect(changed).toMatchObject({ currency: 'SEK', timezone: 'Europe/Stockholm', 'mail-cap': 3, tolerance: 5 });
});

describe('a rule', () => {
  async function withBills() {
    const home = await testHousehold();
    const monthly = '--every P1M --next 2026-03-20 --category video';
    await home.run(`add Fernflix --amount 11 ${monthly}`);
    await home.run(`add Kinothek --amount "9 EUR" ${monthly}`);
    await home.run(`add Grandscreen --amount 40 ${monthly}`);
    await home.run(`add Latenight --amount 5 ${monthly} --private`, 'Sam');
    return home;
  }

  it('says which bills it covers, which it misses, and what it replaces', async () => {
    const home = await withBills();
    const { text, data } = await home.run('rules add keep --category video --ceiling 20 --shared');
    expect([data.covers, data.warning]).toEqual([['Fernflix'], undefined]);
    expect(text).toContain('It does not cover Grandscreen: the price is above the ceiling');
    expect(text).toContain('It does not cover Kinothek: the price is in EUR, and the ceiling in USD');
    expect(text).not.toContain('Latenight');
    expect((await home.run('rules add keep --category video --ceiling 50 --shared')).text).toMatch(
      /It replaces: .*20\.00/,
    );
    expect(await home.json('rules', 'Sam')).toMatchObject([{ covers: ['Fernflix', 'Grandscreen'] }]);
  });

  it.each([
    ['Alex', 'keep --category streaming --ceiling 20', 'The bills have these: video.'],
    ['Alex', 'keep --category video --ceiling "20 GBP"', 'the price is in USD, and the ceiling in GBP'],
    ['Alex', 'keep --vendor Grandscreen --ceiling 40 --every year', 'above the ceiling'],
    ['Sam', 'keep --vendor Fernflix --ceiling 20', 'No such bill of your own'],
  ])('of %s to %s warns that it covers none', async (maker, rule, cause) => {
    const { text, data } = await (await withBills()).run(`rules add ${rule}`, maker);
    expect([data.covers, data.warning]).toEqual([[], expect.stringContaining(cause)]);
    expect(text).toContain('covers nothing yet');
  });

  it('that cancels takes no ceiling, which it would not heed', async () => {
    await expect((await withBills()).run('rules add cancel --vendor Fernflix --ceiling 20')).rejects.toThrow(
      'at any price',
    );
  });
});
