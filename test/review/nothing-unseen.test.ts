import { describe, expect, test } from 'vitest';
import { addressOf, testHousehold, type TestHousehold } from '../support/household.js';
import { textOf } from '../support/recording-chat.js';
import { withPriceRise } from '../support/situations.js';
import { cancellation, receipt, statement, trialEnding } from '../support/vendor-mails.js';

const findingsOf = async (home: TestHousehold) => (await home.json('decisions')).flatMap(({ findings }) => findings);
const arrive = (home: TestHousehold, day: string, raw: Uint8Array) =>
  home.google.deliver(addressOf('Alex'), raw, { receivedAt: new Date(`${day}T12:00:00Z`) });
const cardPosts = (home: TestHousehold) => home.postsTo('channel').filter((text) => !text.startsWith('Found '));

describe('what passed while nothing ran', () => {
  const trial = trialEnding('Quillpad', '2026-06-15', '89.00', '2026-06-24');
  const paid = receipt('Quillpad', '2026-06-24', '89.00');

  test.each(['mailbox', 'files', 'files, with a card that never left'])(
    'a trial from %s is told once',
    async (route) => {
      const home = await testHousehold({ today: '2026-06-10' });
      await home.connect('Alex');
      if (route.endsWith('left')) {
        home.setClock('2026-06-15');
        await home.import([trial]);
      }
      home.setClock('2026-07-01');
      if (route === 'mailbox') [trial, paid].forEach((raw, at) => arrive(home, ['2026-06-15', '2026-06-24'][at]!, raw));
      else await home.import([trial, paid]);
      await home.tick();
      expect(await findingsOf(home)).toEqual(['missed']);
      expect(cardPosts(home)).toEqual([expect.stringMatching(/Missed: the trial of Quillpad[^]*charged 89.00 USD/)]);
      await home.goTo('2026-07-12');
      await home.press(home.openCards()[0]!, 'Keep');
      await home.goTo('2026-07-20');
      expect(cardPosts(home)).toHaveLength(1);
      expect(home.postsTo('Alex').filter((text) => text.includes('Missed'))).toEqual([]);
    },
  );

  test('a yearly renewal is told, and a trial that was cancelled in time is not', async () => {
    const home = await testHousehold({ today: '2026-05-01' });
    await home.connect('Alex');
    await home.run('add Ledgerly --amount 300 --every P1Y --next 2026-06-20');
    arrive(home, '2026-06-15', trial);
    arrive(home, '2026-06-18', cancellation('Quillpad', '2026-06-18'));
    await home.goTo('2026-07-01');
    expect(await home.json('decisions')).toMatchObject([{ vendor: 'Ledgerly', findings: ['missed'] }]);
  });

  test('nothing is told from before its source was connected', async () => {
    const home = await testHousehold({ today: '2026-06-10' });
    home.setClock('2026-07-01');
    arrive(home, '2026-06-15', trial);
    await home.connect('Alex');
    expect(await findingsOf(home)).toEqual([]);
  });

  test("a rule's cancellation that could not leave in time is told", async () => {
    const home = await testHousehold({ today: '2026-06-15' });
    await home.connect('Alex');
    await home.run('rules add cancel --trials');
    await home.receive('Alex', trial);
    await home.goTo('2026-07-01');
    expect(await findingsOf(home)).toEqual(['missed']);
  });
});

test('an unanswered rise says that its day has passed, and closes with the price now paid', async () => {
  const { home } = await withPriceRise();
  await home.goTo('2026-03-26');
  await home.receive('Alex', receipt('Streamly', '2026-03-25', '17.99'));
  expect(home.openCards('channel')[0]!.title).toContain(
    'The rise at Streamly could be avoided until 24 Mar 2026 (+16%)',
  );
  await home.goTo('2026-05-05');
  expect(cardPosts(home)).toEqual([
    expect.stringContaining('nobody answered. Nothing was cancelled. You now pay 17.99 USD a month.'),
  ]);
});

describe('money that is owed', () => {
  const lines = (dates: string[], amount = '-30.00') => statement(dates.map((date) => [date, 'IRONLEAF GYM', amount]));
  const BEFORE = ['2025-12-05', '2026-01-05', '2026-02-05'];
  const AFTER = ['2026-03-05', '2026-04-05', '2026-05-05', '2026-06-05', '2026-07-05'];

  async function chargedAfterCancelling() {
    const home = await testHousehold();
    await home.import([lines(BEFORE)], 'Alex', '--account Main');
    await home.run('edit Ironleaf --status cancelled');
    await home.goTo('2026-07-10');
    await home.import([lines(AFTER)], 'Alex', '--account Main');
    await home.settle();
    return home;
  }

  test('stays open with its total, which a refund lowers, until it is written off', async () => {
    const home = await chargedAfterCancelling();
    expect(textOf(home.openCards('channel')[0]!)).toMatch(/charged 5 times[^]*Owed to you +150.00 USD/);
    await home.import([lines(['2026-07-09'], '30.00')], 'Alex', '--account Main');
    await home.goTo('2027-09-01');
    expect(textOf(home.openCards('channel')[0]!)).toMatch(/Owed to you +120.00 USD/);
    await home.press(home.openCards('channel')[0]!, 'Ignore: write it off');
    await home.goTo('2027-09-02');
    expect(await findingsOf(home)).toEqual([]);
  });

  test('is disputed in full, and asked about again if no refund follows', async () => {
    const home = await chargedAfterCancelling();
    await home.press(home.openCards('channel')[0]!, 'Dispute');
    await home.settle();
    expect((await home.db.action.findFirstOrThrow()).body).toMatch(/March 5.*July 5.*150.00|5 March.*5 July.*150.00/);
    await home.press(home.openCards('Alex').at(-1)!, 'Done');
    await home.goTo('2026-08-01');
    expect(await findingsOf(home)).toEqual([]);
    await home.goTo('2026-08-10');
    expect(textOf(home.openCards('Alex').at(-1)!)).toContain('I have seen no refund');
  });

  test('a double charge outlasts silence and a cancellation, and closes when it is refunded', async () => {
    const home = await testHousehold();
    await home.import([lines([...BEFORE, '2026-02-06'])], 'Alex', '--account Main');
    await home.goTo('2026-05-01');
    await home.press(home.openCards('channel')[0]!, 'Cancel');
    await home.settle();
    expect(await findingsOf(home)).toContain('double_charge');
    await home.import([lines(['2026-04-30'], '30.00')], 'Alex', '--account Main');
    expect(await findingsOf(home)).not.toContain('double_charge');
  });
});
