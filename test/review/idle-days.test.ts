import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addDays } from '../../src/values/dates.js';
import { addressOf, testHousehold, type TestHousehold } from '../support/household.js';
import { paymentFailed, priceChange, receipt, receipts, trialEnding } from '../support/vendor-mails.js';

const arrive = (home: TestHousehold, day: string, raw: Uint8Array) =>
  home.google.deliver(addressOf('Alex'), raw, { receivedAt: new Date(`${day}T12:00:00Z`) });
const cardPosts = (home: TestHousehold) => home.postsTo('channel').filter((text) => !text.startsWith('Found '));

test('over any pattern of days on which nothing ran, each finding is told exactly once', async () => {
  const START = '2026-03-01';
  const day = (offset: number) => addDays(START, offset);
  const mails: [number, Uint8Array][] = [
    [5, trialEnding('Quillpad', day(5), '89.00', day(12))],
    [12, receipt('Quillpad', day(12), '89.00')],
    [20, priceChange('Fernbox', day(20), ['12.00', '19.00'], day(55))],
    ...[24, 55, 85, 116].map((at): [number, Uint8Array] => [
      at,
      receipt('Fernbox', day(at), at < 55 ? '12.00' : '19.00'),
    ]),
    [30, paymentFailed('Tunewell', day(30), '9.00')],
  ];
  await fc.assert(
    fc.asyncProperty(fc.uniqueArray(fc.integer({ min: 1, max: 119 }), { maxLength: 5 }), async (offsets) => {
      const home = await testHousehold({ today: START });
      for (const vendor of ['Fernbox', 'Tunewell'])
        for (const raw of receipts(vendor, '2026-02-25', 2, vendor === 'Fernbox' ? '12.00' : '9.00'))
          arrive(home, '2026-02-25', raw);
      await home.connect('Alex');
      await home.run(`add Ledgerly --amount 300 --every P1Y --next ${day(70)}`);
      await home.run(`add Permit --next ${day(40)} --lead P10D`);
      let last = 0;
      for (const offset of [...offsets.toSorted((a, b) => a - b), 120]) {
        for (const [at, raw] of mails.toSorted((a, b) => a[0] - b[0]))
          if (at > last && at <= offset) arrive(home, day(at), raw);
        await home.goTo(day(offset));
        last = offset;
      }
      const titles = cardPosts(home).map((text) => text.split('\n')[0]!);
      const vendors = ['Quillpad', 'Fernbox', 'Tunewell', 'Ledgerly', 'Permit'];
      expect(
        vendors.map((vendor) => titles.filter((title) => title.includes(vendor)).length),
        titles.join('\n'),
      ).toEqual([1, 1, 1, 1, 1]);
    }),
    { seed: 4, numRuns: 10, examples: [[[]]], endOnFailure: true },
  );
});
