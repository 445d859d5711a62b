import { expect, test } from 'vitest';
import { testHousehold } from '../../support/household.js';
import { receipts, statement } from '../../support/vendor-mails.js';

test('a renamed member keeps what is theirs, and their old name never comes to mean another', async () => {
  const home = await testHousehold({ members: ['Alex', 'Sam', 'Samantha'] });
  await home.run('add Diary --amount 5 --every P1M --next 2026-03-09 --private', 'Samantha');
  await home.run('add Gym --amount 30 --every P1M --next 2026-03-09', 'Sam');
  await expect(home.run('member rename Alex Bo', 'Sam')).rejects.toThrow('Only an admin');
  await expect(home.run('member rename Sam alex')).rejects.toThrow('stands for Alex');
  await home.run('member rename me Robin Lee', 'Sam');
  expect(await home.json('list', 'Sam')).toMatchObject([{ vendor: 'Gym', owner: 'Robin Lee' }]);
  await expect(home.run('member rename Alex Sam')).rejects.toThrow('stands for Robin Lee');
});

test('a closed account names the bills that it paid, and no statement is asked for', async () => {
  const home = await testHousehold();
  const rows = ['2025-12', '2026-01', '2026-02'].map((month): [string, string, string] => [
    `${month}-25`,
    'NETFLIX.COM',
    '-12.00',
  ]);
  await home.import([statement(rows)], 'Alex', '--account "Old card"');
  await expect(home.run('accounts close old', 'Sam')).rejects.toThrow('Only its owner');
  expect(await home.json('accounts close old')).toMatchObject({
    closedOn: '2026-03-01',
    bills: [{ vendor: 'Netflix' }],
  });
  await home.goTo('2026-04-20');
  expect(home.postsTo('Alex').join()).not.toContain('A new statement');
  await home.run('accounts close old --reopen');
  await home.goTo('2026-04-21');
  expect(home.postsTo('Alex').join()).toContain('A new statement for Old card');
});

test('a switch is a saving of the difference and no duplicate, and can be undone', async () => {
  const home = await testHousehold();
  await home.run('add Tunely --amount 50 --every P1M --next 2026-03-09 --category music');
  await home.import(receipts('Spotify', '2026-03-01', 1, '40.00'));
  const kinds = async () => (await home.json('decisions')).flatMap(({ findings }: any) => findings);
  expect(await kinds()).toContain('duplicate_service');
  const reply = await home.run('replace Tunely Spotify');
  expect(reply.text).toContain('That saves 120.00 USD a year.');
  expect(await kinds()).not.toContain('duplicate_service');
  expect((await home.run('show Tunely')).text).toMatch(/Replaced by:? +Spotify/);
  expect((await home.json('report')).savings.expected).toEqual([{ amountMinor: 12_000, currency: 'USD' }]);
  await expect(home.run('replace Spotify Tunely')).rejects.toThrow('no longer running');
  await home.press(reply.card, 'Undo');
  expect((await home.json('report')).savings.expected).toEqual([]);
  await home.run('replace Spotify Tunely');
  expect((await home.json('report')).savings.expected).toEqual([]);
});

test("one list shows a leaver's shared bills and what bills by the seat, before and after they leave", async () => {
  const home = await testHousehold({ members: ['Alex', 'Sam', 'Kim'] });
  const add = (words: string, as: string) => home.run(`add ${words} --amount 60 --every P1M --next 2026-03-09`, as);
  await add('Domains', 'Sam');
  await add('Sketchbay --seats 5', 'Sam');
  await add('Diary --seats 2 --private', 'Sam');
  await add('Chatter --seats 9', 'Alex');
  await add('Rent', 'Alex');
  const list = /Sketchbay.*5 seats.*Sam\n.*Domains.*no.*Sam\n.*Chatter.*9 seats.*Alex\n/;
  const question = await home.run('member remove Sam --to Kim', 'Alex', 'slack');
  const done = await home.press(question.card, 'Remove');
  await home.settle();
  for (const text of [
    question.text,
    done.text,
    (await home.run('member bills Sam')).text,
    home.postsTo('Kim').join(),
  ]) {
    expect(text).toMatch(list);
    expect(text).not.toMatch(/Diary|Rent /);
  }
});

test('a split takes ratios and percentages, and says what is unclear', async () => {
  const home = await testHousehold();
  await home.run('add Rent --amount 100 --every P1M --next 2026-03-09');
  const parts = async (among: string) =>
    ((await home.send('split', { bill: 'Rent', among })).data as any).shares.map(
      ({ amountMinor }: any) => amountMinor / 100,
    );
  for (const typed of [
    '60/40',
    '60:40',
    '60 / 40',
    '60-40',
    '60%',
    '60% 40%',
    'Sam 40%',
    'me 60 percent',
    'Sam Alex 40/60',
    'Alex=60% Sam',
    'Alex: 3, Sam: 2',
    '40% Sam 60% Alex',
    '60/40 with Sam',
  ])
    expect(await parts(typed), typed).toEqual([60, 40]);
  await expect(parts('60% 60%')).rejects.toThrow('come to 120%');
  await expect(parts('0/5')).rejects.toThrow('whole number');
  await expect(parts('1/1/1')).rejects.toThrow('Say who pays');
  await home.run('member add Kim');
  await expect(parts('60/40')).rejects.toThrow('as in: Alex Sam 60/40');
  expect(await parts('Alex=50% Sam Kim')).toEqual([50, 25, 25]);
  expect(await parts('Alex 33% Sam 33% Kim 33%')).toEqual([33.34, 33.33, 33.33]);
});

test('a merge offers a list that tells two bills of one vendor apart', async () => {
  const home = await testHousehold();
  await home.run('add Acme --amount 3 --every P1M --next 2026-03-09');
  const first = await home.json('add Flix --amount 10 --every P1M --next 2026-03-09');
  const second = await home.json('add Flix --amount 12 --every P1M --next 2026-03-11', 'Sam');
  await home.run('add Diary --amount 5 --every P1M --next 2026-03-09 --private', 'Sam');
  const labels = async (input: Record<string, string>) =>
    (await home.send('merge', input)).form?.fields[1]?.options?.map(({ label }) => label);
  const flixes = ['Flix, 10.00 USD a month, Alex, 9 Mar 2026', 'Flix, 12.00 USD a month, Sam, 11 Mar 2026'];
  expect(await labels({ bill: 'flix', other: 'flix' })).toEqual(flixes);
  expect(await labels({ bill: first.id })).toEqual([flixes[1], 'Acme, 3.00 USD a month, Alex, 9 Mar 2026']);
  expect(await home.send('merge', { bill: first.id, other: second.id })).toMatchObject({ summary: 'Merged' });
});
