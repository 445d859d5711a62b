import { expect, test } from 'vitest';
import { testHousehold, type TestHousehold } from '../../support/household.js';
import { buildMail, type MailDraft } from '../../support/mail-builder.js';

const csv = (month = '02', day = '25') =>
  `Date,Description,Amount\n${['STREAMLY', 'CORNER BAKERY', 'CITY TRANSIT'].map((payee) => `${day}/${month}/2026,${payee},-15.49`).join('\n')}`;

const fromBank = (content = csv(), more: MailDraft = {}) =>
  buildMail({
    from: 'Harbour Bank <post@harbourbank.example>',
    subject: 'Your statement is ready',
    text: 'It is attached.',
    attachments: [{ filename: '1234567890.csv', contentType: 'text/csv', content }],
    ...more,
  });

const offers = ({ chat }: TestHousehold) => chat.posts.filter(({ card }) => card.title === 'A statement came by mail');

test("one press by the mailbox's owner fetches and imports it, and nobody else learns of it", async () => {
  const home = await testHousehold();
  await home.connect('Sam');
  await home.receive('Sam', fromBank());
  expect(offers(home)).toMatchObject([{ to: 'Sam' }]);
  const { card } = offers(home)[0]!;
  expect(JSON.stringify(card)).toMatch(/post@harbourbank.example.*••34567890.csv/);
  expect([await home.json('statements'), await home.db.statementRow.count()]).toEqual([[], 0]);
  await expect(home.press(card, 'Import', 'Alex')).rejects.toThrow('No such statement');

  expect((await home.press(card, 'Import', 'Sam')).text).toContain('3 transactions, 3 new');
  await home.run('mailbox reread', 'Sam');
  await home.settle();
  expect([await home.json('statements', 'Sam'), offers(home)]).toEqual([[], []]);
  expect(await home.json('accounts')).toHaveLength(1);
});

test('an older one is only listed, stays as private as its mailbox, and asks what it leaves in doubt', async () => {
  const home = await testHousehold();
  home.google.deliver('sam@home.example', fromBank(csv('02', '03')), { receivedAt: new Date('2026-02-28') });
  await home.connect('Sam', { isPrivate: true });
  expect(offers(home)).toEqual([]);
  const { form } = await home.press((await home.run('statements', 'Sam')).card, 'Import', 'Sam');
  expect(form!.fields.map(({ name }) => name)).toEqual(['dateOrder']);
  await home.send(form!.press.command, { ...form!.press.input, dateOrder: 'dmy' }, 'Sam');
  expect([(await home.json('accounts', 'Sam')).length, await home.json('accounts')]).toEqual([1, []]);
});

test("none is offered from an unproven sender, a person, a file that is none, or one that is not the owner's bank", async () => {
  const home = await testHousehold();
  await home.connect('Alex');
  for (const more of [
    { authentication: 'none' },
    { authentication: 'fail' },
    { from: 'harbourbank@gmail.com' },
  ] as const)
    await home.receive('Alex', fromBank(csv(), more));
  await home.receive('Alex', fromBank('Name,Room\nAda,12'));
  expect(await home.json('statements')).toEqual([]);

  for (const month of ['01', '02']) await home.receive('Alex', fromBank(csv(month)));
  expect([offers(home).length, (await home.json('statements')).length]).toEqual([1, 2]);
  await home.press(offers(home)[0]!.card, 'Not my bank');
  await home.receive('Alex', fromBank(csv('02', '27')));
  expect([offers(home), await home.json('statements')]).toEqual([[], []]);
});

test('one whose mail was deleted says so, and disconnecting withdraws the rest', async () => {
  const home = await testHousehold();
  await home.connect('Alex');
  await home.receive('Alex', fromBank());
  home.google.account('alex@home.example').messages.clear();
  expect((await home.press(offers(home)[0]!.card, 'Import')).text).toContain('no longer in the mailbox');
  await home.receive('Alex', fromBank(csv('01')));
  expect(offers(home)).toHaveLength(1);
  await home.run('disconnect alex@home.example');
  await home.settle();
  expect([offers(home), await home.db.mailedStatement.count()]).toEqual([[], 0]);
});
