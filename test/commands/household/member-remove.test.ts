import { expect, test } from 'vitest';
import { issueToken } from '../../../src/ledger/members/tokens.js';
import { writeLedger } from '../../../src/ledger/ledger.js';
import { saveDirectChat } from '../../../src/surfaces/teams/addresses.js';
import { addressOf, testHousehold } from '../../support/household.js';
import { dumpLedger } from '../../support/ledger-dump.js';
import { priceChange, receipts, statement } from '../../support/vendor-mails.js';

const monthly = (payee: string, day: string, amount: string) =>
  ['2025-11', '2025-12', '2026-01', '2026-02'].map((month): [string, string, string] => [
    `${month}-${day}`,
    payee,
    amount,
  ]);

test('shared bills, accounts and open decisions pass on, and nothing private is left in any table', async () => {
  const home = await testHousehold({ members: ['Alex', 'Sam', 'Kim'] });
  for (const raw of [
    ...receipts('Streamly', '2026-02-25', 3, '15.49'),
    ...receipts('Nightjar', '2026-02-20', 3, '7.77'),
  ])
    home.google.deliver(addressOf('Sam'), raw);
  await home.connect('Sam', { isPrivate: true });
  await home.run('edit streamly --shared', 'Sam');
  await home.receive('Sam', priceChange('Streamly', '2026-03-01', ['15.49', '17.99'], '2026-03-25'));
  await home.receive('Sam', priceChange('Nightjar', '2026-03-01', ['7.77', '9.77'], '2026-03-20'));
  const rows = [...monthly('IRON GYM', '03', '-38.00'), ...monthly('QUOKKA CLUB', '11', '-21.43')];
  await home.run(`import ${home.file(statement(rows), 'quokka.csv')} --account Joint`, 'Sam');
  await home.settle();
  await home.run('edit quokka --private', 'Sam');
  await home.run('add Wombat --amount 90 --every P1Y --next 2026-09-01 --private', 'Sam');
  await home.run('rules add keep --vendor Wombat --ceiling 99', 'Sam');
  await home.run('negotiate quokka', 'Sam');
  await home.run('split streamly all', 'Sam');
  await home.run('split iron Sam Kim', 'Sam');
  await home.run('away 2026-04-01 --deputy Sam', 'Alex');
  await home.run('member add Sam --teams ENTRA-SAM');
  const sam = await home.member('Sam');
  const address = { serviceUrl: 'https://teams.example', conversationId: 'chat-with-sam' };
  await writeLedger(home.services, (writing) =>
    saveDirectChat(writing, { id: '29:sam', aadObjectId: 'entra-sam' }, address),
  );
  await writeLedger(home.services, (writing) => issueToken(writing, { purpose: 'advise', memberId: sam.id }));
  await home.settle();
  const secret = /nightjar|quokka|wombat|sam@home|"USAM"|entra-sam|chat-with-sam/i;
  expect((await dumpLedger(home)).filter((line) => secret.test(line)).length).toBeGreaterThan(30);
  const shared = (await home.json('list', 'Kim')).map((bill: object) => ({ ...bill, owner: 'Kim' }));

  const reply = await home.json('member remove Sam --to Kim');
  expect(reply).toMatchObject({ removed: true, bills: 2, decisions: 1, accounts: 1, splits: 2 });
  expect(await home.settle()).toEqual([]);
  expect((await dumpLedger(home)).filter((line) => secret.test(line))).toEqual([]);
  expect(home.chat.posts.map(({ card }) => JSON.stringify(card)).filter((card) => secret.test(card))).toEqual([]);
  expect([home.google.isGranted(addressOf('Sam')), await home.db.token.count(), await home.json('rules')]).toEqual([
    false,
    0,
    [],
  ]);
  expect(await home.json('list', 'Kim')).toEqual(shared);
  expect(await home.json('accounts')).toMatchObject([{ owner: 'Kim' }]);
  expect(await home.json('members')).toMatchObject([{ name: 'Alex', away: null }, { name: 'Kim' }]);
  expect((await home.json('show streamly')).shares).toHaveLength(2);
  expect((await home.json('show iron')).shares).toEqual([]);

  expect(home.openCards('Sam')).toEqual([]);
  expect((await home.press(home.openCards('Kim')[0]!, 'Keep', 'Kim')).data.outcome).toBe('decided');
  await home.goTo('2026-03-02');
  expect(await home.json('list', 'Kim')).toHaveLength(2);
  await home.run('member add Sam --slack USAM');
  expect(await home.json('list --all', 'Sam')).toHaveLength(2);
});

test('chat asks first, a member may leave but not remove another, and a terminal wants the whole name', async () => {
  const home = await testHousehold({ members: ['Alex', 'Sam', 'Kim'] });
  await home.run('add Gym --amount 30 --every P1M --next 2026-03-09', 'Sam');
  await expect(home.run('member remove Sa')).rejects.toThrow('type the whole name: Sam');
  await expect(home.run('member remove Sam --to Sam')).rejects.toThrow('a member who stays');
  const { card } = await home.run('member remove Sam', 'Sam', 'slack');
  await expect(home.press(card, 'Leave', 'Kim')).rejects.toThrow('Only an admin');
  expect(await home.json('members')).toHaveLength(3);
  await home.press(card, 'Leave', 'Sam');
  await home.settle();
  expect(await home.json('list')).toMatchObject([{ vendor: 'Gym', owner: 'Alex' }]);
  expect(home.postsTo('Alex')).toEqual([expect.stringContaining('Sam has left')]);
  await expect(home.press(card, 'Leave', 'Alex')).rejects.toThrow('There is no member');
});

test('a cancellation that waits for an answer in their mailbox goes to the heir', async () => {
  const home = await testHousehold();
  for (const raw of receipts('Streamly', '2026-02-25', 3, '15.49')) home.google.deliver(addressOf('Sam'), raw);
  await home.connect('Sam');
  await home.run('cancel streamly', 'Sam');
  await home.settle();
  expect(await home.sentBy('Sam')).toHaveLength(1);
  await home.run('member remove Sam');
  expect(await home.settle()).toEqual([]);
  expect(await home.json('decisions')).toMatchObject([{ owner: 'Alex', findings: ['manual_step'] }]);
  expect(home.openCards('Alex')).toHaveLength(1);
});
