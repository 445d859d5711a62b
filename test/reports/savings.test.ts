import { describe, expect, it } from 'vitest';
import { testHousehold, type TestHousehold } from '../support/household.js';
import { withPriceRise } from '../support/situations.js';
import { answerTo, cancellation, receipt, statement, trialEnding } from '../support/vendor-mails.js';

type Row = [date: string, payee: string, amount: string];

async function vendorSays(home: TestHousehold, text: string) {
  await home.settle();
  const sent = (await home.sentBy('Alex')).at(-1)!;
  await home.receive('Alex', answerTo(sent, '2026-03-01', text), { threadId: sent.threadId });
}

/** A statement that covers `from` to `to`, imported on the day after. */
async function bank(home: TestHousehold, from: string, to: string, ...rows: Row[]) {
  home.setClock(new Date(Date.parse(to) + 1.5 * 86_400_000).toISOString());
  const file = statement([[from, 'CORNER BAKERY', '-4.10'], ...rows, [to, 'HARDWARE STORE', '-21.70']]);
  await home.import([file], 'Alex', '--account Checking');
  await home.settle();
}

async function savings(home: TestHousehold) {
  const { expected, verified } = (await home.json('report')).savings;
  return [expected, verified].map((totals) => totals[0]?.amountMinor ?? 0);
}

async function cancelled() {
  const { home, card } = await withPriceRise();
  await home.import([statement([['2026-02-25', 'STREAMLY', '-15.49']])], 'Alex', '--account Checking');
  await home.press(card, 'Cancel');
  await home.settle();
  expect(await savings(home)).toEqual([0, 0]);
  await vendorSays(home, 'Your subscription has been cancelled, as you asked.');
  return home;
}

async function agreed() {
  const { home, card } = await withPriceRise();
  await home.press(card, 'Negotiate');
  await vendorSays(home, 'We can offer you $14.99 per month.');
  await home.press(home.openCards()[0]!, 'Accept');
  await home.settle();
  return home;
}

describe('the saving from a cancellation', () => {
  it('is expected once confirmed, and recorded once, by the job', async () => {
    const home = await cancelled();
    expect(await home.db.event.count({ where: { type: 'saving.expected' } })).toBe(1);
    await home.goTo('2026-06-01');
    expect(await savings(home)).toEqual([17_99 * 12, 0]);
    expect(await home.db.event.count({ where: { type: { startsWith: 'saving.' } } })).toBe(1);
  });

  it('is verified for each covered due date, and not while a late charge could still come', async () => {
    const home = await cancelled();
    await bank(home, '2026-03-01', '2026-03-27');
    expect(await savings(home)).toEqual([17_99 * 12, 0]);
    await bank(home, '2026-03-28', '2026-04-30');
    await bank(home, '2026-06-01', '2026-06-30');
    expect(await savings(home)).toEqual([17_99 * 12, 17_99 * 3]);
  });

  it('loses its proof with the import that gave it', async () => {
    const home = await cancelled();
    await bank(home, '2026-03-01', '2026-03-31');
    expect(await savings(home)).toEqual([17_99 * 12, 17_99]);
    await home.run(`imports undo ${(await home.json('imports'))[0].id}`);
    expect(await savings(home)).toEqual([17_99 * 12, 0]);
  });

  it('is withdrawn by a charge, and expected again once the charges stop', async () => {
    const home = await cancelled();
    await bank(home, '2026-03-01', '2026-03-31', ['2026-03-26', 'STREAMLY', '-17.99']);
    expect(await savings(home)).toEqual([0, 0]);
    expect((await home.run('why Streamly')).text).toContain('Withdrew the expected saving of 215.88 USD a year');
    await bank(home, '2026-04-01', '2026-04-30');
    expect(await savings(home)).toEqual([17_99 * 12, 17_99]);
  });

  it("ends with a return, keeps what was spared, and takes no credit for the member's own later cancellation", async () => {
    const home = await cancelled();
    await bank(home, '2026-03-01', '2026-03-31');
    await home.goTo('2026-06-10');
    await home.receive('Alex', receipt('Streamly', '2026-06-10', '17.99'));
    expect(await savings(home)).toEqual([0, 17_99]);
    await home.goTo('2026-06-20');
    await home.receive('Alex', cancellation('Streamly', '2026-06-20'));
    expect(await savings(home)).toEqual([0, 17_99]);
  });

  it('is not claimed for a cancellation that was made elsewhere', async () => {
    const { home } = await withPriceRise();
    await home.receive('Alex', cancellation('Streamly', '2026-03-01'));
    expect(await savings(home)).toEqual([0, 0]);
  });

  it("is verified for a trial by its owner's statements, and stays so when a second account is added", async () => {
    const home = await testHousehold();
    await home.connect('Alex');
    await home.receive('Alex', trialEnding('Mealbox', '2026-03-01', '9.00', '2026-03-10'));
    await home.press(home.openCards()[0]!, 'Cancel');
    await vendorSays(home, 'Your subscription has been cancelled, as you asked.');
    await bank(home, '2026-03-01', '2026-03-31');
    expect(await savings(home)).toEqual([9_00 * 12, 9_00]);

    await home.import([statement([['2026-03-30', 'FERRY', '-6.20']])], 'Alex', '--account Card');
    await home.settle();
    expect(await savings(home)).toEqual([9_00 * 12, 9_00]);
  });

  it('is not verified by an account that never paid the bill', async () => {
    const { home, card } = await withPriceRise();
    await home.press(card, 'Cancel');
    await vendorSays(home, 'Your subscription has been cancelled, as you asked.');
    await bank(home, '2026-02-01', '2026-03-31');
    expect(await savings(home)).toEqual([17_99 * 12, 0]);
  });
});

describe('the saving from an agreed price', () => {
  it('counts from the rise that it averted, and is verified by the bank and not by a receipt', async () => {
    const home = await agreed();
    expect(await savings(home)).toEqual([3_00 * 12, 0]);
    await home.goTo('2026-03-25');
    await home.receive('Alex', receipt('Streamly', '2026-03-25', '14.99'));
    expect(await savings(home)).toEqual([3_00 * 12, 0]);
    await bank(home, '2026-03-01', '2026-03-31', ['2026-03-26', 'STREAMLY', '-14.99']);
    expect(await savings(home)).toEqual([3_00 * 12, 3_00]);
  });

  it('is withdrawn by a higher charge', async () => {
    const home = await agreed();
    await bank(home, '2026-03-01', '2026-03-31', ['2026-03-26', 'STREAMLY', '-17.99']);
    expect(await savings(home)).toEqual([0, 0]);
  });
});
