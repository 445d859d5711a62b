import { describe, expect, it } from 'vitest';
import { datesEvery, notice, onlyBill, rebuild, row, instruction } from '../support/evidence.js';

const TODAY = '2026-04-10';
const receipts = (fields = {}) => datesEvery('P1M', '2026-01-03', 4).map((date) => notice(date, fields));
const lines = (fields = {}, text = 'STREAMLY') =>
  datesEvery('P1M', '2026-01-04', 4).map((date) => row(date, text, -1549, fields));
const owners = (input: object) =>
  rebuild(TODAY, input).bills.map(({ ownerId, isPrivate }) => `${ownerId}${isPrivate ? ' private' : ''}`);

describe('members', () => {
  it('makes one bill of a receipt that reached two mailboxes', () => {
    const own = receipts();
    const copies = own.map(({ date, messageId }) =>
      notice(date, { messageId, memberId: 'sam', sourceAddedOn: '2026-02-01' }),
    );
    expect(onlyBill(TODAY, { notices: [...copies, ...own] })).toMatchObject({
      ownerId: 'alex',
      charges: { length: 4 },
      mailSourceId: 'alex-mail',
    });
  });

  it('makes two bills of two members who each pay', () => {
    const notices = [...receipts(), ...receipts({ memberId: 'sam' })];
    const rows = [...lines({ memberId: 'sam' }), ...lines()];
    for (const input of [{ notices }, { rows }]) expect(owners(input).toSorted()).toEqual(['alex', 'sam']);
    const paying = rebuild(TODAY, { notices, rows }).bills.map(({ ownerId, accountId }) => [ownerId, accountId]);
    expect(paying).toEqual([
      ['alex', 'alex-bank'],
      ['sam', 'sam-bank'],
    ]);
  });

  it("prefers a member's own account, however short its statements", () => {
    const rows = [...lines({ memberId: 'sam' }), ...lines().slice(1)];
    expect(rebuild(TODAY, { notices: receipts(), rows }).bills[0]).toMatchObject({
      ownerId: 'alex',
      accountId: 'alex-bank',
    });
  });

  it("joins one member's receipts to another's account", () => {
    expect(onlyBill(TODAY, { notices: receipts(), rows: lines({ memberId: 'sam' }) })).toMatchObject({
      ownerId: 'alex',
      accountId: 'sam-bank',
    });
  });
});

describe('privacy', () => {
  const secret = receipts({ isPrivate: true, plan: 'Secret' });

  it("joins private mail to its owner's statement alone", () => {
    expect(owners({ notices: secret, rows: lines() })).toEqual(['alex private']);
    expect(owners({ notices: secret, rows: lines({ memberId: 'sam' }) })).toEqual(['alex private', 'sam']);
  });

  it('keeps private mail out of a bill that is already shared', () => {
    const rows = lines();
    const before = rebuild(TODAY, { rows }).bills;
    expect(rebuild(TODAY, { rows, notices: secret, known: before }).bills).toEqual(before);
  });

  it('goes on reading private mail for a bill that its owner shared', () => {
    const known = rebuild(TODAY, { notices: secret.slice(0, 2) }).bills.map((bill) => ({ ...bill, isPrivate: false }));
    expect(onlyBill(TODAY, { notices: secret, known })).toMatchObject({
      isPrivate: false,
      plan: 'Secret',
      charges: { length: 4 },
    });
  });

  it("gives another member's evidence its own bill once a bill is made private", () => {
    const input = { notices: receipts(), rows: lines({ memberId: 'sam' }) };
    const known = rebuild(TODAY, input).bills.map((bill) => ({ ...bill, isPrivate: true }));
    const { bills } = rebuild(TODAY, { ...input, known });
    expect(bills).toMatchObject([
      { id: 'bill-1', isPrivate: true, accountId: null },
      { ownerId: 'sam', isPrivate: false, notices: [] },
    ]);
  });

  it('keeps its evidence when it is reassigned and made private', () => {
    const notices = receipts();
    const known = rebuild(TODAY, { notices }).bills.map((bill) => ({ ...bill, ownerId: 'sam', isPrivate: true }));
    expect(owners({ notices, known })).toEqual(['sam private']);
  });
});

describe('ids', () => {
  it('keeps the oldest when two bills turn out to be one', () => {
    const basic = receipts({ plan: 'Basic' }).slice(0, 2);
    const family = datesEvery('P1M', '2026-02-18', 2).map((date) =>
      notice(date, { plan: 'Family', amountMinor: 2299 }),
    );
    const known = rebuild('2026-02-19', { notices: [...basic, ...family.slice(0, 1)] }).bills;
    const instructions = [instruction('2026-02-20', { kind: 'edit', fields: { category: 'video' } }, 'bill-2')];
    expect(rebuild(TODAY, { notices: [...basic, ...family], known, instructions })).toMatchObject({
      bills: [{ id: 'bill-1', category: 'video' }],
      merged: [{ id: 'bill-2', into: 'bill-1' }],
    });
  });

  it('lets a bill sleep while its evidence is undone', () => {
    const rows = lines();
    const known = rebuild(TODAY, { rows }).bills;
    expect(rebuild(TODAY, { known })).toEqual({ bills: [], merged: [], dismissed: [] });
    expect(rebuild(TODAY, { rows, known }).bills).toEqual(known);
  });

  it('merges on a word, and splits again without it', () => {
    const input = { notices: receipts().slice(0, 2), rows: lines({}, 'SL MEDIA') };
    const apart = rebuild(TODAY, input).bills;
    const instructions = [instruction(TODAY, { kind: 'merge', intoBillId: 'bill-1' }, 'bill-2')];
    const together = rebuild(TODAY, { ...input, known: apart, instructions });
    expect(together).toMatchObject({
      bills: [{ id: 'bill-1', charges: { length: 4 } }],
      merged: [{ id: 'bill-2', into: 'bill-1' }],
    });
    const known = [...together.bills, apart[1]!];
    expect(rebuild(TODAY, { ...input, known, instructions })).toEqual(together);
    expect(rebuild(TODAY, { ...input, known }).bills).toEqual(apart);
  });

  it('swallows later evidence of what is not a bill', () => {
    const notices = receipts();
    const known = rebuild(TODAY, { notices: notices.slice(0, 1) }).bills;
    const { bills, dismissed } = rebuild(TODAY, {
      notices,
      known,
      instructions: [instruction('2026-01-05', { kind: 'not_a_bill' })],
    });
    expect(bills).toEqual([]);
    expect(dismissed).toMatchObject([{ id: 'bill-1', evidenceIds: { length: 4 } }]);
  });

  it('keeps a bill whose second copy was dismissed', () => {
    const input = { notices: receipts(), rows: lines() };
    const [copy] = rebuild(TODAY, { rows: input.rows }).bills;
    const kept = { ...rebuild(TODAY, { notices: input.notices }).bills[0]!, id: 'kept' };
    const instructions = [instruction(TODAY, { kind: 'not_a_bill' })];
    const { bills } = rebuild(TODAY, { ...input, instructions, known: [copy!, kept] });
    expect(bills).toMatchObject([{ id: 'kept' }]);
    expect(rebuild(TODAY, { ...input, instructions, known: [copy!, ...bills] }).bills).toEqual(bills);
  });

  it('keeps a corrected vendor and cadence', () => {
    const instructions = [
      instruction('2026-01-05', { kind: 'edit', fields: { vendor: 'Family films', interval: 'P4W' } }),
    ];
    expect(onlyBill(TODAY, { notices: receipts(), instructions })).toMatchObject({
      vendor: 'Family films',
      interval: 'P4W',
      charges: { length: 4 },
    });
  });
});

describe('a bill added by hand', () => {
  const added = (id: string, amountMinor: number, vendor = 'Streamly') =>
    instruction(
      '2026-01-01',
      {
        kind: 'add',
        fields: { vendor, price: { amountMinor, currency: 'USD' }, interval: 'P1M', nextDate: '2026-01-03' },
      },
      id,
    );
  const bare = (id: string, fields = {}) => ({ id, ownerId: 'alex', isPrivate: false, evidenceIds: [], ...fields });

  it("collects its vendor's mail and lines", () => {
    for (const evidence of [{ notices: receipts() }, { rows: lines() }, { rows: lines().slice(0, 1) }]) {
      const bill = onlyBill(TODAY, { ...evidence, known: [bare('hand')], instructions: [added('hand', 1549)] });
      expect(bill).toMatchObject({ id: 'hand', origin: 'hand', prices: { length: 1 } });
      expect(bill.charges).not.toEqual([]);
    }
  });

  it('merges with a bill of another name, and comes apart again', () => {
    const input = { rows: lines({}, 'SL MEDIA'), instructions: [added('hand', 1549)] };
    const apart = rebuild(TODAY, { ...input, known: [bare('hand')] }).bills;
    const instructions = [...input.instructions, instruction(TODAY, { kind: 'merge', intoBillId: 'hand' }, 'bill-2')];
    const together = rebuild(TODAY, { ...input, instructions, known: apart }).bills;
    expect(together).toMatchObject([{ id: 'hand', vendor: 'Streamly', charges: { length: 4 } }]);
    const known = [...together, apart[1]!];
    expect(rebuild(TODAY, { ...input, instructions, known }).bills).toEqual(together);
    expect(rebuild(TODAY, { ...input, known }).bills).toEqual(apart);
  });

  it('takes the evidence that fits it, where there are two', () => {
    const input = {
      notices: receipts(),
      known: [bare('small'), bare('large')],
      instructions: [added('small', 499), added('large', 1549)],
    };
    const { bills } = rebuild(TODAY, input);
    expect(bills.map(({ id, charges }) => `${id} ${charges.length}`).toSorted()).toEqual(['large 4', 'small 0']);
  });

  it("is not swallowed by another member's bill, nor fed by one if it is private", () => {
    const notices = receipts();
    const instructions = [added('hand', 1549)];
    const listed = rebuild(TODAY, { notices }).bills;
    expect(owners({ notices, instructions, known: [...listed, bare('hand', { ownerId: 'sam' })] })).toEqual([
      'sam',
      'alex',
    ]);
    expect(owners({ notices, instructions, known: [bare('hand', { ownerId: 'sam', isPrivate: true })] })).toEqual([
      'sam private',
      'alex',
    ]);
  });
});
