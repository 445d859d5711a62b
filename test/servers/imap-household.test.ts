import { expect, test } from 'vitest';
import { examineConnections } from '../../src/app/doctor/connections.js';
import { tick } from '../../src/app/tick.js';
import { readLedger } from '../../src/ledger/ledger.js';
import { testHousehold } from '../support/household.js';
import { buildMail } from '../support/mail-builder.js';
import { PASSWORD } from '../support/servers/dovecot.js';
import { useMailHost } from '../support/servers/mail-host.js';
import { answerTo, priceChange, receipt, receipts } from '../support/vendor-mails.js';

const newMailbox = useMailHost();
const RISE = priceChange('Streamly', '2026-03-01', ['15.49', '17.99'], '2026-03-25');
const HISTORY = receipts('Streamly', '2026-02-25', 3, '15.49');

test('backfills the archive too, changes nothing, and reads no mail twice after a move or a new UIDVALIDITY', async () => {
  const [home, { dovecot, address, relay, deliver, connect }] = [await testHousehold(), await newMailbox()];
  deliver(buildMail({ from: 'kim@friends.example', subject: 'Lunch?', text: 'At one?' }), '2026-02-28');
  deliver(HISTORY[0]!, '2025-12-25', 'Archive');
  deliver(HISTORY[1]!, '2026-01-25', 'Bills.2026');
  deliver(HISTORY[2]!, '2026-02-25');
  deliver(receipt('Spamly', '2026-02-01', '9.00'), '2026-02-01', 'Junk');
  await connect(home);
  expect(await home.settle()).toEqual([]);
  expect(await home.json('list')).toMatchObject([{ vendor: 'Streamly', amountMinor: 1549 }]);
  expect([await home.db.mail.count(), await home.db.charge.count()]).toEqual([4, 3]);
  expect(home.postsTo('channel')).toHaveLength(1);

  dovecot.moveAll(address, 'Archive', 'INBOX');
  relay.dropAll();
  dovecot.rebuild(address);
  deliver(RISE);
  const before = relay.commands.length;
  await home.run('jobs retry');
  await home.settle();
  await home.run('jobs retry');
  expect(await home.settle()).toEqual([]);
  expect(relay.commands.slice(before).filter((command) => command.includes('BODY.PEEK[]'))).toHaveLength(1);
  expect([await home.db.mail.count(), await home.db.charge.count(), home.openCards().length]).toEqual([5, 3, 1]);
  expect(
    relay.commands.filter((command) => /^(UID )?(SELECT|STORE|MOVE|COPY|EXPUNGE|DELETE|APPEND)|BODY\[/.test(command)),
  ).toEqual([]);
  expect(dovecot.mailsIn(address).map(({ flags }) => flags)).toEqual(['', '', '', '']);
});

test("cancels in a thread, and takes the vendor's reply once, also after it is archived", async () => {
  const [home, { dovecot, address, smtp, deliver, connect }] = [await testHousehold(), await newMailbox()];
  for (const raw of HISTORY) deliver(raw, '2026-02-25');
  await connect(home);
  await home.settle();
  deliver(RISE);
  await home.settle();
  await home.press(home.openCards()[0]!, 'Cancel');
  await home.settle();
  expect(smtp.taken).toMatchObject([{ user: address, to: 'billing@streamly.example' }]);
  deliver(answerTo(smtp.taken[0]!, '2026-03-01', 'Your subscription has been cancelled.', { subject: 'Ticket 4471' }));
  await home.settle();
  dovecot.moveAll(address, 'INBOX', 'Archive');
  expect(await home.settle()).toEqual([]);
  expect(await home.json('show Streamly')).toMatchObject({ status: 'cancelled' });
  expect(await home.db.event.count({ where: { type: 'action.reply' } })).toBe(1);
  expect(dovecot.mailsIn(address, 'Sent')).toMatchObject([{ flags: 'S' }]);
});

test.each(['Alex', 'Sam'])("the same mail in Alex's Gmail and in %s's IMAP mailbox counts once", async (owner) => {
  const [home, { deliver, connect }] = [await testHousehold(), await newMailbox()];
  await home.connect('Alex');
  await connect(home, owner);
  for (const raw of [...HISTORY, RISE]) {
    deliver(raw);
    await home.receive('Alex', raw);
  }
  expect([
    (await home.json('list')).length,
    await home.db.charge.count(),
    await home.db.decision.count({ where: { state: 'open' } }),
  ]).toEqual([1, 3, 1]);
});

test("a verdict counts only in the name of the mailbox's own receiver", async () => {
  const home = await testHousehold();
  for (const receiver of ['mx.google.com', 'mx.home.example']) {
    const { deliver, connect } = await newMailbox();
    deliver(HISTORY[2]!);
    await connect(home, 'Alex', { receiver });
    await home.settle();
  }
  const mails = await home.db.mail.findMany({ orderBy: { arrival: 'asc' } });
  expect(mails.map(({ authentication }) => authentication)).toEqual(['pass', 'unknown']);
});

test('a changed password stalls no other mailbox, is told once, and is mended from the page with nothing lost', async () => {
  const [home, broken, other] = [await testHousehold(), await newMailbox(), await newMailbox()];
  await broken.connect(home);
  await other.connect(home, 'Sam');
  await home.settle();
  await broken.dovecot.changePassword(broken.address, (broken.smtp.password = 'a new app password'));
  broken.deliver(HISTORY[2]!);
  other.deliver(receipt('Boxly', '2026-02-27', '4.00'));
  await home.settle();
  await home.settle();
  expect(await home.json('list')).toMatchObject([{ vendor: 'Boxly' }]);
  const told = home.chat.posts.filter(({ card }) => card.title === `Please reconnect ${broken.address}`);
  expect(told).toHaveLength(1);
  const found = await examineConnections(home.services, await readLedger(home.services), 'system');
  expect(found.find(({ name }) => name === broken.address)?.detail).toMatch(
    /no longer accepts the password.*"renewals reconnect \S+".*last worked on 1 Mar/,
  );

  const inChat = await home.press(told[0]!.card, 'Reconnect');
  expect([inChat.form, inChat.text]).toEqual([undefined, expect.stringContaining('does not belong in a chat')]);
  const { form } = await home.run(`reconnect ${broken.address}`, 'Alex', 'web');
  const submit = (password: string) =>
    home.send(form!.press.command, { ...form!.press.input, password }, 'Alex', 'web');
  await expect(submit(PASSWORD)).rejects.toThrow('does not accept the password');
  await submit('a new app password');
  await home.settle();
  expect(await home.json('list')).toHaveLength(2);
  await home.run(`disconnect ${broken.address} --forget`);
  expect(await home.json('connections')).toMatchObject([{ name: other.address, kind: 'mailbox', status: 'ok' }]);
  expect(await home.json('list')).toHaveLength(1);
});

test('a reply to a mailed card counts in Sent, and its copy in the inbox does not', async () => {
  const [home, { address, smtp, deliver, connect }] = [await testHousehold(), await newMailbox()];
  await connect(home);
  await home.run('add Homesure --amount 480 --every P1Y --next 2026-03-15');
  await tick(home.services, [], 'system');
  const { subject, messageId } = smtp.taken[0]!;
  const stateAfter = async (folder: string, more = '') => {
    const headers = `From: ${address}\r\nTo: ${address}\r\nSubject: Re: ${subject}\r\nIn-Reply-To: ${messageId}\r\n${more}`;
    deliver(Buffer.from(`${headers}\r\nKeep\r\n`), undefined, folder);
    await tick(home.services, [], 'system');
    return (await home.db.decision.findFirstOrThrow()).state;
  };
  expect(await stateAfter('INBOX', 'Received: by mx.home.example\r\n')).toBe('open');
  expect(await stateAfter('Sent')).toBe('decided');
});
