import { expect, test } from 'vitest';
import { addressOf, testHousehold } from '../../support/household.js';
import type { MailDraft } from '../../support/mail-builder.js';
import { textOf } from '../../support/recording-chat.js';
import { withPriceRise } from '../../support/situations.js';
import { receipts } from '../../support/vendor-mails.js';

test('bills are assigned one by one, by a form and in bulk, and private ones stay', async () => {
  const home = await testHousehold({ members: ['Alex', 'Sam', 'Kim'] });
  const add = (vendor: string, flags: string) =>
    home.run(`add ${vendor} --amount 5 --every P1M --next 2026-03-09 ${flags}`, 'Sam');
  await add('Big Screen', '--category video');
  await add('Gym', '--category fitness');
  await add('Nightjar', '--category video --private');
  const owners = async () => (await home.json('list', 'Sam')).map(({ owner }: { owner: string }) => owner).join();

  await expect(home.run('assign gym Kim', 'Kim')).rejects.toThrow('Only Sam or an admin');
  await expect(home.run('assign Kim --from Sam', 'Kim')).rejects.toThrow('Only an admin');
  await expect(home.run('assign nightjar Kim', 'Sam')).rejects.toThrow('share it first');
  await expect(home.run('assign gym')).rejects.toThrow('assign BILL MEMBER');
  await home.run('assign Kim --category Video', 'Sam', 'slack');
  expect(await owners()).toBe('Kim,Sam,Sam');
  await home.run('assign big screen Sam');
  expect(await home.json('assign --from Sam --to Alex')).toHaveLength(2);
  expect(await owners()).toBe('Alex,Alex,Sam');
  const { form } = await home.run('assign gym', 'Alex', 'slack');
  await home.send(form!.press.command, { ...form!.press.input, member: form!.fields[0]!.options![2]!.value });
  expect(await owners()).toBe('Alex,Kim,Sam');
});

test("the mailbox's owner is asked once for many bills, alone can consent, and can withdraw", async () => {
  const home = await testHousehold({ members: ['Alex', 'Sam', 'Kim'] });
  for (const vendor of ['Streamly', 'Tunely'])
    for (const raw of receipts(vendor, '2026-02-25', 2, '9.00')) home.google.deliver(addressOf('Sam'), raw);
  await home.connect('Sam');
  expect((await home.run('assign Kim --from Sam')).text).toContain('I asked Sam');
  await home.settle();
  const [asked, ...more] = home.chat.posts.filter(({ to }) => to === 'Sam');
  expect(more).toEqual([]);
  for (const other of ['Alex', 'Kim']) await expect(home.press(asked!.card, 'Allow', other)).rejects.toThrow(/mailbox/);

  await home.press(asked!.card, 'Allow', 'Sam');
  await home.run('cancel streamly', 'Kim');
  await home.settle();
  expect(await home.sentBy('Sam')).toHaveLength(1);

  await home.run('cancel tunely', 'Kim');
  await home.press(asked!.card, 'Withdraw', 'Sam');
  await home.settle();
  expect(await home.sentBy('Sam')).toHaveLength(1);
  expect(textOf(asked!.card)).toContain('Kim may not write');
  expect(await home.json('decisions')).toMatchObject([{ vendor: 'Tunely', findings: ['manual_step'] }]);
});

test('consent given for one owner does not serve the next', async () => {
  const { home } = await withPriceRise({ members: ['Alex', 'Sam', 'Kim'] });
  await home.run('assign streamly Sam', 'Alex');
  expect(await home.db.bill.count({ where: { mailLentBy: { not: null } } })).toBe(1);
  await home.run('assign streamly Kim', 'Sam');
  await expect(home.run('lend streamly --to Sam', 'Alex')).rejects.toThrow("not Sam's bill now");
  expect(await home.db.bill.count({ where: { mailLentBy: { not: null } } })).toBe(0);
});

/** A receipt as the household's group passes it on. */
function throughGroup(name: string, sender: string, replyTo: string): MailDraft {
  const domain = sender.split('@')[1];
  return {
    from: `'${name}' via Billing <billing@home.example>`,
    to: 'billing@home.example',
    headers: {
      'Reply-To': replyTo,
      'X-Original-From': `${name} <${sender}>`,
      'X-Original-Authentication-Results': `mx.google.com; dkim=pass header.i=@${domain}; dmarc=pass header.from=${domain}`,
      'Mailing-list': 'list billing@home.example',
    },
  };
}

test.each<[string, MailDraft]>([
  ['a group', throughGroup('Plotwise', 'receipts@plotwise.example', 'help@plotwise.example')],
  ['a group, from a payment service', throughGroup('Plotwise', 'invoice@stripe.com', 'help@plotwise.example')],
  ['an alias', { to: 'Accounts <billing@home.example>', headers: { 'Reply-To': 'help@plotwise.example' } }],
])('a lent mailbox writes to a vendor whose mail comes through %s, and names that address', async (_, draft) => {
  const home = await testHousehold();
  for (const raw of receipts('Plotwise', '2026-02-25', 2, '9.00', draft)) home.google.deliver(addressOf('Alex'), raw);
  await home.connect('Alex');
  await home.run('assign Plotwise Sam');
  await home.run('lend Plotwise');
  await home.run('cancel Plotwise --to pal@elsewhere.example', 'Sam');
  await home.settle();
  expect(await home.sentBy('Alex')).toEqual([]);

  await home.run('cancel Plotwise --to help@plotwise.example', 'Sam');
  await home.settle();
  expect(await home.sentBy('Alex')).toHaveLength(1);
  expect(await home.db.action.findMany({ where: { state: 'sent' } })).toMatchObject([
    { recipient: 'help@plotwise.example', body: expect.stringContaining('Email: billing@home.example') },
  ]);
});
