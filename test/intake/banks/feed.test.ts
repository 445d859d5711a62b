import { expect, onTestFinished, test } from 'vitest';
import { matchLines } from '../../../src/intake/banks/match-lines.js';
import { readReply } from '../../../src/providers/simplefin/read-reply.js';
import { addMonths } from '../../../src/values/dates.js';
import { testHousehold } from '../../support/household.js';
import { startSimplefin, type BankLine } from '../../support/simplefin.js';
import { statement } from '../../support/vendor-mails.js';

const monthly = (payee: string, last: string, count: number, amount: string) =>
  Array.from({ length: count }, (_, index): BankLine => [addMonths(last, index + 1 - count), payee, amount]);

async function household() {
  const home = await testHousehold();
  const bank = await startSimplefin(home.services.clock);
  onTestFinished(bank.close);
  const account = bank.accounts[0]!;
  account.lines.push(...monthly('NETFLIX.COM', '2026-02-20', 6, '-15.49'));
  const verified = () => home.db.event.count({ where: { type: 'saving.verified' } });
  const stops = () => home.postsTo('Alex').filter((text) => text.includes('has stopped'));
  async function cancel() {
    await bank.connect(home);
    await home.settle();
    await home.run('cancel Netflix');
    await home.settle();
    await home.press(home.openCards().at(-1)!, 'Done');
  }
  return { home, bank, account, verified, stops, cancel };
}

test('pulls the history within the quota, then once a day, and counts each line once as ids and accounts change', async () => {
  const { home, bank, account } = await household();
  const twins: BankLine[] = [
    ['2026-02-27', 'CORNER CAFE', '-3.50'],
    ['2026-02-27', 'CORNER CAFE', '-3.50'],
  ];
  account.lines.push(...twins, ['2026-03-01', 'NETFLIX.COM', '-15.49', { pending: true }]);
  bank.accounts.push({ name: 'Miles', currency: 'https://air.example/miles', lines: twins, stoppedOn: null });
  await bank.connect(home);
  expect(bank.requests).toEqual([]);
  expect([await home.settle(), await home.settle(), bank.requests.length]).toEqual([[], [], 9]);
  expect(await home.json('list')).toMatchObject([{ vendor: 'Netflix', amountMinor: 1549 }]);
  expect([await home.db.statementRow.count(), home.postsTo('channel').length]).toEqual([8, 1]);

  bank.rotatesIds = true;
  account.lines.push(twins[0]!);
  account.lines[5] = ['2026-02-21', 'Netflix.com Los Gatos', '-15.49'];
  await home.goTo('2026-03-02');
  expect([await home.db.statementRow.count(), bank.requests.length]).toEqual([9, 10]);
  bank.relink();
  bank.version = 1;
  await home.goTo('2026-03-04');
  expect([
    await home.db.statementRow.count(),
    await home.db.charge.count(),
    await home.db.import.count(),
    home.openCards(),
  ]).toEqual([9, 6, 1, []]);
  expect(await home.json('accounts')).toMatchObject([
    { name: 'Harbour Bank Everyday', coveredFrom: '2025-09-20', coveredTo: '2026-03-04' },
  ]);
  expect(bank.requests.some(({ query }) => query.has('pending'))).toBe(false);
  expect(
    JSON.stringify([await home.db.connection.findMany(), await home.db.event.findMany(), home.chat.posts]),
  ).not.toContain('word-1');
});

test.each(['before', 'after'])(
  'a file that is uploaded %s the feed shares its account, and outlasts forgetting the feed',
  async (when) => {
    const { home, bank, account } = await household();
    const upload = () =>
      home.import([
        statement(
          monthly('Netflix Inc 866-579', '2026-01-19', 5, '-15.49').map(([date, payee, sum]) => [date, payee, sum]),
        ),
      ]);
    if (when === 'before') await upload();
    await bank.connect(home);
    await home.settle();
    if (when === 'after') await upload();
    account.lines.push(...monthly('SPOTIFY', '2026-02-28', 2, '-9.99'));
    await home.goTo('2026-03-02');
    expect([
      (await home.json('accounts')).length,
      await home.db.charge.count({ where: { bill: { vendor: 'Netflix' } } }),
    ]).toEqual([1, 6]);
    await home.run("disconnect Alex's bank --forget");
    expect([
      await home.json('connections'),
      await home.db.charge.count(),
      await home.db.bill.count({ where: { vendor: 'Spotify' } }),
    ]).toEqual([[], 5, 0]);
  },
);

test('proves a cancellation, and catches a charge after it, with no upload', async () => {
  const { home, account, verified, cancel } = await household();
  await cancel();
  await home.goTo('2026-03-30');
  expect([await verified(), home.openCards()]).toEqual([1, []]);
  account.lines.push(['2026-04-20', 'NETFLIX.COM', '-15.49']);
  await home.goTo('2026-04-21');
  expect(home.openCards().map(({ title }) => title)).toEqual([expect.stringMatching(/Netflix.*after/)]);
});

test('a feed that stands still proves nothing, is told once, and catches up on the days it missed', async () => {
  const { home, account, verified, stops, cancel } = await household();
  await cancel();
  account.stoppedOn = '2026-03-10';
  await home.goTo('2026-03-12');
  expect(stops()).toEqual([]);
  for (const day of ['2026-03-30', '2026-04-05']) await home.goTo(day);
  expect([await verified(), stops()]).toEqual([0, [expect.stringContaining('reported nothing since 10 Mar 2026')]]);
  expect(await home.json('connections')).toMatchObject([
    { kind: 'bank', status: 'failing', workedAt: expect.stringContaining('03-12') },
  ]);
  account.stoppedOn = null;
  account.lines.push(['2026-03-15', 'HARDWARE STORE', '-20.00']);
  await home.goTo('2026-05-10');
  expect([await verified(), stops(), await home.db.statementRow.count()]).toEqual([2, [], 7]);
});

test('an error under status 200 covers no day, an outage keeps to the quota, and a revoked token is replaced', async () => {
  const { home, bank, stops } = await household();
  await bank.connect(home);
  await home.settle();
  bank.errors = [{ code: 'con.auth', msg: 'Sign in to <b>Harbour Bank</b> again', conn_id: 'CON-1' }];
  await home.goTo('2026-03-03');
  expect([(await home.json('accounts'))[0].coveredTo, stops()]).toEqual([
    '2026-03-01',
    [expect.stringContaining('Sign in to')],
  ]);
  bank.errors = [];
  bank.faultFor = () => 'html';
  home.setClock('2026-03-04');
  for (let tries = 0; tries < 6; tries += 1) await home.run('jobs retry').then(home.settle);
  expect(bank.requests).toHaveLength(9 + 1 + 4);
  expect((await home.json('connections'))[0].problem).toContain('does not answer as a SimpleFIN server');
  bank.faultFor = () => 403;
  await home.goTo('2026-03-05');
  expect(home.postsTo('Alex').join()).toContain("Please reconnect Alex's bank");
  bank.faultFor = () => null;
  expect((await bank.connect(home)).data).toMatchObject({ isReconnection: true });
  await home.settle();
  expect(await home.json('connections')).toMatchObject([{ status: 'ok' }]);
  expect(await home.json('accounts')).toMatchObject([{ coveredTo: '2026-03-05' }]);
});

test('a token is claimed once, never at a local host from the page, and a private feed stays private', async () => {
  const { home, bank } = await household();
  const input = { token: bank.newToken().replace(/.{20}/g, '$&\n'), private: true };
  await expect(home.send('connect bank', input, 'Sam', 'web')).rejects.toThrow('RENEWALS_LOCAL_HOSTS');
  await home.send('connect bank', input, 'Sam', 'terminal');
  await expect(home.send('connect bank', input, 'Sam', 'terminal')).rejects.toThrow('already used');
  await expect(home.send('connect bank', { token: 'hello' }, 'Sam', 'web')).rejects.toThrow(
    'not a SimpleFIN setup token',
  );
  await home.settle();
  for (const list of ['list', 'accounts', 'connections'])
    expect([(await home.json(list, 'Sam')).length, await home.json(list, 'Alex')]).toEqual([1, []]);
  expect(home.postsTo('channel')).toEqual([]);
});

const line = (id: string, day: number, description: string, amountMinor: number) => ({
  id,
  date: `2026-03-${day}`,
  description,
  amountMinor,
  currency: 'USD',
});

test('a line is known again by its id or its content, and a reused id or a like sum is another line', () => {
  const held = [
    line('a', 10, 'GYM', -30),
    line('b', 10, 'DINER', -40),
    line('c', 11, 'PAPER', -5),
    line('d', 12, 'POS 4411', -9),
  ];
  const given = [
    line('x', 11, 'GYM', -30),
    line('a', 10, 'GYM', -30),
    line('b', 10, 'DINER', -48),
    line('c', 29, 'PAPER', -5),
    line('y', 12, 'Bakery', -9),
  ];
  const pairs = matchLines(given, held);
  expect(given.map((one) => pairs.get(one)?.id)).toEqual([undefined, 'a', 'b', undefined, 'd']);
});

const account = (bank: string, amount: string) => ({
  id: 1,
  name: 'Main',
  currency: 'eur',
  'balance-date': 1_772_366_400,
  org: { name: bank },
  transactions: [{ id: 7, posted: 1_772_280_000, amount, payee: 'Gym' }],
});

test('an error or a broken line casts doubt on its own account alone, and a warning on none', () => {
  const read = (errors: string[], amount = '-.50') =>
    readReply({ errors, accounts: [account('North', amount), account('South', '+2')] })!;
  const covered = (...given: Parameters<typeof read>) =>
    read(...given).accounts.map(({ currentTo }) => currentTo !== null);
  expect(read([]).accounts.map(({ lines }) => lines[0])).toMatchObject([
    { date: '2026-02-28', description: 'Gym', amountMinor: -50 },
    { amountMinor: 200 },
  ]);
  expect(covered(['Requested date range exceeds 45 days'])).toEqual([true, true]);
  expect(covered(['Connection to South may need attention'])).toEqual([true, false]);
  expect(covered(['Something went wrong'])).toEqual([false, false]);
  expect(covered([], '1,2.3')).toEqual([false, true]);
  expect(readReply({ accounts: 'none' })).toBeNull();
});
