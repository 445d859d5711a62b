import { describe, expect, it } from 'vitest';
import { csv, inOrder, monthly } from '../intake/files/bank-files.js';
import { addressOf, testHousehold } from '../support/household.js';
import { priceChange, receipts } from '../support/vendor-mails.js';

const GYM = monthly('IRONWORKS GYM', '2025-09-14', '38.00');
const RISING = inOrder(
  monthly('KINDRED DATING', '2025-07-09', '19.99', 3),
  monthly('KINDRED DATING', '2025-10-09', '24.99', 5),
);
const vendorsOf = (bills: any[]) => bills.map(({ vendor }) => vendor);

describe('a new bill of a sensitive kind', () => {
  it('is private, unnamed in the channel, and its owner is told once how to share it', async () => {
    const home = await testHousehold();
    expect((await home.import([csv(inOrder(GYM, RISING))], 'Sam')).text).toContain('--shared');
    await home.settle();
    await home.goTo('2026-03-02');
    expect(vendorsOf(await home.json('list'))).toEqual(['Ironworks Gym']);
    expect(home.postsTo('channel')).toEqual([expect.stringContaining('Found 1 recurring bill')]);
    expect(home.postsTo('channel').join()).not.toContain('Kindred');
    const told = home.chat.posts.filter(({ to }) => to === 'Sam');
    expect(told).toHaveLength(1);

    await home.press(told[0]!.card, 'Share it', 'Sam');
    await home.import([csv(monthly('KINDRED DATING', '2026-02-09', '24.99', 2))], 'Sam');
    await home.goTo('2026-03-10');
    expect(vendorsOf(await home.json('list'))).toContain('Kindred Dating');
    expect(home.postsTo('Sam')).toHaveLength(1);
  });

  it("is known by its mail's words, and its cards go to its owner", async () => {
    const home = await testHousehold();
    const text = 'Thank you for your payment for your monthly subscription to online therapy.\n\nAmount paid: $60.00';
    for (const raw of receipts('Willow', '2026-02-25', 3, '60.00', { text }))
      home.google.deliver(addressOf('Sam'), raw);
    await home.connect('Sam');
    await home.receive('Sam', priceChange('Willow', '2026-03-01', ['60.00', '75.00'], '2026-03-25'));
    expect(await home.json('list')).toEqual([]);
    expect(home.postsTo('channel').join()).not.toContain('Willow');
    expect(home.openCards('Sam')).toHaveLength(1);
  });

  it('stays shared where it is sent to a group address', async () => {
    const home = await testHousehold();
    await home.import(receipts('Willow Therapy', '2026-02-25', 3, '60.00', { to: 'billing@home.example' }), 'Sam');
    expect(await home.json('list')).toMatchObject([{ private: false }]);
  });

  it("takes one member's evidence, and stays as it is from then on", async () => {
    const home = await testHousehold();
    await home.import([csv(monthly('KINDRED DATING', '2025-12-25', '19.99', 3))], 'Sam');
    await home.import(receipts('Kindred Dating', '2026-02-25', 3, '19.99'));
    const lists = async () => [await home.json('list'), await home.json('list', 'Sam')];
    const before = await lists();
    expect(before).toMatchObject([[{ owner: 'Alex', private: true }], [{ owner: 'Sam', private: true }]]);
    await home.goTo('2026-03-02');
    expect(await lists()).toEqual(before);
  });

  it('is private when typed or listed too, unless it is said to be shared', async () => {
    const home = await testHousehold();
    expect((await home.run('add Tinder --amount 9 --every P1M')).text).toContain('--shared');
    await home.run('add "Family therapy" --amount 90 --every P1M --shared');
    await home.import(['Service,Cost,Billed\nFernshire Lottery,4.00,weekly\nFernflix,12.99,monthly']);
    expect(vendorsOf(await home.json('list', 'Sam'))).toEqual(['Family therapy', 'Fernflix']);
  });
});

it('makes no bill of wages, and tells of many payments to people in a few messages', async () => {
  const home = await testHousehold();
  const people = ['Priya Raman', 'Jonas Albrecht', 'Ciara Quigley', 'Marta Greco', 'Tomasz Wrona'];
  const rows = people.map((name, index) => monthly(`STANDING ORDER ${name}`, '2025-09-02', `2${index}5.00`));
  await home.import([csv(inOrder(...rows, monthly('Lena Voss Salary', '2025-09-27', '3120.55')))]);
  await home.settle();
  expect(vendorsOf(await home.json('list --all')).toSorted((a, b) => a.localeCompare(b))).toEqual(people.toSorted());
  expect([await home.json('list', 'Sam'), await home.json('search Voss', 'Sam'), home.postsTo('channel')]).toEqual([
    [],
    [],
    [],
  ]);
  expect(home.postsTo('Alex')).toHaveLength(4);
});

it('makes no shared twin of a private bill from a joint account', async () => {
  const home = await testHousehold();
  await home.run('add Streamly --amount 15.49 --every P1M --private', 'Sam');
  await home.import([csv(GYM.slice(0, 3), '12345678')]);
  await home.import([csv(monthly('STREAMLY', '2025-12-20', '15.49', 3), '12345678')], 'Sam');
  expect(await home.json('show Streamly')).toMatchObject({ private: true });
});
