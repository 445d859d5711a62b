import { describe, expect, it } from 'vitest';
import { testHousehold } from '../support/household.js';
import { receipts } from '../support/vendor-mails.js';

const FERNFLIX = 'add Fernflix --amount 11 --every P1M --next 2026-03-12';
const TUNEBOX = 'add Tunebox --amount 70 --every P1Y --next 2026-09-02 --plan Duo';

describe('merge', () => {
  it.each([
    ['older', [FERNFLIX, TUNEBOX]],
    ['newer', [TUNEBOX, FERNFLIX]],
  ])('keeps what the first bill has, also as the %s one, and parts again', async (_, lines) => {
    const home = await testHousehold();
    for (const line of lines) await home.run(line, line === FERNFLIX ? 'Sam' : 'Alex');
    await home.run('split Tunebox');
    const before = await home.json('list');
    expect(await home.json('merge Fernflix Tunebox')).toMatchObject({ ...before[0], plan: 'Duo' });
    await home.tick();
    expect(await home.json('list')).toEqual([{ ...before[0], plan: 'Duo' }]);
    await home.run('undo');
    expect(await home.json('list')).toEqual(before);
    expect((await home.json('show Tunebox')).shares).toHaveLength(2);
  });

  it('keeps the name and price that were read, over a bill that was typed or read later', async () => {
    const home = await testHousehold();
    await home.import(receipts('Streamly', '2026-01-25', 2, '15.49'));
    await home.import(receipts('Watchful', '2026-02-25', 1, '15.49'));
    await home.run(TUNEBOX);
    const { id } = await home.json('show Streamly');
    await home.run('merge Watchful Tunebox');
    const kept = { id, vendor: 'Streamly', amountMinor: 1549, interval: 'P1M' };
    expect(await home.json('merge Streamly Watchful')).toMatchObject(kept);
    expect(await home.json('edit Streamly --vendor Telly --amount 16')).toMatchObject({
      vendor: 'Telly',
      amountMinor: 1600,
    });
  });

  it('keeps the id of a newer bill that was read, as more mail comes, and parts again', async () => {
    const home = await testHousehold();
    await home.import(receipts('Streamly', '2025-12-25', 2, '15.49'));
    await home.import(receipts('Watchful', '2026-01-25', 1, '15.49'));
    const [older, newer] = [(await home.json('show Streamly')).id, (await home.json('show Watchful')).id];
    await home.run('merge Watchful Streamly');
    await home.import(receipts('Watchful', '2026-02-25', 1, '15.49'));
    expect(await home.json('list --all')).toMatchObject([{ id: newer, vendor: 'Watchful' }]);
    await home.run('undo');
    expect([(await home.json('show Streamly')).id, (await home.json('show Watchful')).id]).toEqual([older, newer]);
  });

  it("lets nobody make another member's part private", async () => {
    const home = await testHousehold();
    await home.run(FERNFLIX, 'Alex');
    await home.run(TUNEBOX, 'Sam');
    await home.run('merge Fernflix Tunebox');
    await expect(home.run('edit Fernflix --private')).rejects.toThrow("A bill of Sam's was merged into Fernflix");
    await home.run('undo');
    await home.run('edit Fernflix --private');
    expect(await home.json('list', 'Sam')).toMatchObject([{ vendor: 'Tunebox', owner: 'Sam', private: false }]);
  });

  it("lets the new owner of one member's merged bills make them private", async () => {
    const home = await testHousehold();
    for (const line of [FERNFLIX, TUNEBOX, 'merge Fernflix Tunebox', 'assign Fernflix Sam']) await home.run(line);
    await home.run('edit Fernflix --private', 'Sam');
    expect([await home.json('list'), await home.json('list', 'Sam')]).toMatchObject([[], [{ vendor: 'Fernflix' }]]);
  });
});

describe('a typed date with no lead time', () => {
  it.each([
    ['', 'P30D'],
    ['--amount 45', 'P30D'],
    ['--every P3Y', 'P30D'],
    ['--notice P14D', 'P44D'],
    ['--lead none', null],
    ['--every P1M', null],
    ['--amount 45 --every P1Y', null],
    ['--amount 45 --by-hand', null],
  ])('with "%s" gets %s', async (flags, lead) => {
    const home = await testHousehold();
    expect(await home.json(`add "Rod licence" --next 2026-06-10 ${flags}`)).toMatchObject({ lead });
  });

  it('shows it, and gets its card', async () => {
    const home = await testHousehold();
    expect((await home.run('add "Rod licence" --next 2026-06-10')).text).toMatch(/Lead time +30 days/);
    await home.goTo('2026-05-10');
    expect(await home.json('decisions')).toEqual([]);
    await home.goTo('2026-05-11');
    expect(await home.json('decisions')).toMatchObject([{ findings: ['deadline'] }]);
  });
});
