import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Bill } from '../../src/bills/bill.js';
import { payeeKey } from '../../src/bills/payee.js';
import { vendorGroups, viaKey } from '../../src/bills/vendor-groups.js';
import { addDays, addMonths } from '../../src/values/dates.js';
import { NOTICE_KINDS } from '../../src/values/notice.js';
import { vendorKey } from '../../src/values/vendor-names.js';
import { notice, rebuild, row } from '../support/evidence.js';
import { generateHousehold, LAST_DAY } from './household.js';

const TODAY = '2026-09-01';
const RUNS = { seed: 7, numRuns: 60 };

// Few vendors, days and amounts, so that the evidence collides in every way.
const date = fc
  .tuple(fc.constantFrom(0, 1, 17), fc.nat(6))
  .map(([day, month]) => addMonths(addDays('2026-01-03', day), month));
const amount = fc.constantFrom(299, 1099, 1398, 1549);
const source = {
  memberId: fc.constantFrom('alex', 'alex', 'sam'),
  isPrivate: fc.constantFrom(false, false, false, true),
};
const notices = fc.array(
  fc
    .record({
      ...source,
      date,
      kind: fc.oneof(fc.constant('receipt' as const), fc.constantFrom(...NOTICE_KINDS)),
      vendor: fc.constantFrom('Streamly', 'Streamly Plus', 'Notely'),
      plan: fc.constantFrom(null, 'Basic', 'Family'),
      amountMinor: fc.option(amount),
      interval: fc.constantFrom('P1M', 'P1Y', null),
      nextDate: fc.option(date, { freq: 2 }),
      intermediary: fc.constantFrom(undefined, 'apple'),
    })
    .map((fields) => {
      const domain = fields.intermediary ? 'apple.com' : `${fields.vendor.split(' ')[0]!.toLowerCase()}.example`;
      return notice(fields.date, { ...fields, sender: `billing@${domain}` });
    }),
  { maxLength: 14, size: 'max' },
);
const rows = fc
  .array(
    fc.tuple(
      date,
      fc.constantFrom('STREAMLY', 'APPLE.COM/BILL', 'NORTH WATER'),
      amount,
      fc.integer({ min: 1, max: 5 }),
      fc.record(source),
    ),
    { maxLength: 6 },
  )
  .map((runs) =>
    runs.flatMap(([first, text, minor, count, fields]) =>
      Array.from({ length: count }, (_, at) => row(addMonths(first, at), text, -minor, fields)),
    ),
  );
const evidence = fc.record({ notices, rows });

function apartFromIds(bills: Bill[]): string[] {
  return bills.map((bill) => JSON.stringify({ ...bill, id: null })).toSorted();
}

function shuffledTwice<T>(items: T[]) {
  return fc.shuffledSubarray([...items, ...items], { minLength: items.length * 2 });
}

describe('any evidence', () => {
  it('gives the same bills in any order and any number of times', () => {
    const both = evidence.chain((once) =>
      fc.tuple(fc.constant(once), fc.record({ notices: shuffledTwice(once.notices), rows: shuffledTwice(once.rows) })),
    );
    fc.assert(
      fc.property(both, ([once, twice]) => {
        expect(rebuild(TODAY, twice)).toEqual(rebuild(TODAY, once));
      }),
      RUNS,
    );
  });

  it('gives the same bills whether shared evidence comes at once or in two parts', () => {
    fc.assert(
      fc.property(evidence, fc.boolean(), (mixed, mailFirst) => {
        const isShared = (one: { isPrivate: boolean; memberId: string }) => !one.isPrivate && one.memberId === 'alex';
        const all = { notices: mixed.notices.filter(isShared), rows: mixed.rows.filter(isShared) };
        const known = rebuild(TODAY, mailFirst ? { notices: all.notices } : { rows: all.rows }).bills;
        expect(apartFromIds(rebuild(TODAY, { ...all, known }).bills)).toEqual(apartFromIds(rebuild(TODAY, all).bills));
      }),
      RUNS,
    );
  });

  it('changes nothing, ids included, when it is rebuilt', () => {
    fc.assert(
      fc.property(evidence, (all) => {
        const first = rebuild(TODAY, all);
        expect(rebuild(TODAY, { ...all, known: first.bills })).toEqual(first);
      }),
      RUNS,
    );
  });

  it('gives the same bills one vendor group at a time', () => {
    fc.assert(
      fc.property(evidence, (all) => {
        const groups = vendorGroups([
          ...all.notices.map((one) => [vendorKey(one.vendor), viaKey(one) ?? vendorKey(one.vendor)]),
          ...all.rows.map(({ description }) => [payeeKey(description)]),
        ]);
        const parts = groups.map((keys) => ({
          notices: all.notices.filter(({ vendor }) => keys.includes(vendorKey(vendor))),
          rows: all.rows.filter(({ description }) => keys.includes(payeeKey(description))),
        }));
        expect(apartFromIds(parts.flatMap((part) => rebuild(TODAY, part).bills))).toEqual(
          apartFromIds(rebuild(TODAY, all).bills),
        );
      }),
      RUNS,
    );
  });

  it("keeps private evidence out of shared bills, and others' out of private ones", () => {
    fc.assert(
      fc.property(evidence, (all) => {
        const known = rebuild(TODAY, { rows: all.rows }).bills;
        for (const { isPrivate, ownerId, evidenceIds } of rebuild(TODAY, { ...all, known }).bills) {
          const used = [...all.notices, ...all.rows].filter(({ id }) => evidenceIds.includes(id));
          expect(used).not.toEqual([]);
          expect(used.filter((one) => (isPrivate ? one.memberId !== ownerId : one.isPrivate))).toEqual([]);
        }
      }),
      RUNS,
    );
  });
});

describe('a generated household', () => {
  const seeds = fc.nat(1_000_000);

  it('has its bills found among the noise', () => {
    fc.assert(
      fc.property(seeds, (seed) => {
        const { bills: planted, ...input } = generateHousehold(seed);
        const { bills } = rebuild(LAST_DAY, input);
        const missed = planted.filter(
          (one) =>
            !bills.some(
              ({ interval, evidenceIds }) => interval === one.interval && evidenceIds.includes(one.rows.at(-1)!.id),
            ),
        );
        expect(missed.length).toBeLessThanOrEqual(1);
        expect(bills.length).toBeLessThanOrEqual(planted.length - missed.length + 1);
      }),
      { seed: 3, numRuns: 8, endOnFailure: true },
    );
  });

  it('has no bill if it is all noise', () => {
    fc.assert(
      fc.property(seeds, (seed) => rebuild(LAST_DAY, { rows: generateHousehold(seed).noise }).bills.length === 0),
      { seed: 4, numRuns: 8, endOnFailure: true },
    );
  });
});
