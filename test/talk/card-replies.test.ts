import { expect, test } from 'vitest';
import { tick } from '../../src/app/tick.js';
import { mailedAnswerIn } from '../../src/talk/mailed-answer.js';
import { addressOf, testHousehold } from '../support/household.js';

test.each([
  ['Keep', { choice: 'keep' }],
  ['Hi,\n\nCancel it, please.\n\nSent from my phone', { choice: 'cancel' }],
  ['later', { choice: 'later' }],
  ['Remind me on Friday', { choice: 'later', until: '2026-03-06' }],
  ["Don't cancel", null],
  ['Cancel?', null],
  ['Cancel if it is over 20', null],
  ['Cancel\nNo wait, keep it', null],
  ['', null],
])('%j is %j', (text, answer) => {
  expect(mailedAnswerIn(text, '2026-03-01')).toEqual(answer);
});

async function mailedCard() {
  const home = await testHousehold();
  for (const name of ['Alex', 'Sam']) await home.connect(name);
  await home.run('add Homesure --amount 480 --every P1Y --next 2026-03-15');
  const pass = () => tick(home.services, [], 'system');
  await pass();
  const card = (await home.sentBy('Alex'))[0]!;
  let count = 0;
  async function reply(
    text: string,
    { labels = ['SENT', 'INBOX'], box = 'Alex', to = 'Alex', more = [] as string[] } = {},
  ) {
    const headers = [
      `From: ${addressOf('Alex')}`,
      `To: ${addressOf(to)}`,
      'Subject: Re: Renewals',
      `Message-ID: <${(count += 1)}@home.example>`,
      ...more,
    ];
    const quote = card.text!.replace(/^/gm, '> ');
    const raw = `${headers.join('\r\n')}\r\nContent-Type: text/plain; charset=utf-8\r\n\r\n${text}\r\n\r\nOn 1 Mar 2026, at 12:00, Renewals wrote:\r\n${quote}`;
    home.google.deliver(addressOf(box), raw, { threadId: card.threadId, labels, receivedAt: home.services.clock() });
    await pass();
    await pass();
    const { state, choice } = await home.db.decision.findFirstOrThrow({ orderBy: { openedAt: 'asc' } });
    return choice ?? state;
  }
  return { home, card, reply };
}

test("only a reply in its owner's own Sent folder answers a mailed card", async () => {
  const { home, card, reply } = await mailedCard();
  expect(card.text).toContain('reply with one word: Keep, Cancel or Later');
  expect(await reply('Cancel', { labels: ['INBOX'] })).toBe('open');
  expect(await reply('Cancel', { box: 'Sam' })).toBe('open');
  expect(await reply('Cancel', { to: 'Sam', labels: ['SENT'] })).toBe('open');
  expect(await reply('Cancel', { labels: ['DRAFT'] })).toBe('open');
  expect(await reply('Cancel', { more: ['Auto-Submitted: auto-replied'] })).toBe('open');
  expect(
    await reply('Cancel', {
      more: ['Authentication-Results: mx.google.com; dmarc=fail (p=REJECT) header.from=home.example'],
    }),
  ).toBe('open');
  expect(await home.json('list')).toHaveLength(1);

  expect(await reply('Later')).toBe('snoozed');
  expect(await reply('Keep')).toBe('keep');
});

test('a reply that changes nothing is told why', async () => {
  const { home, reply } = await mailedCard();
  const lastMail = async () =>
    (await home.sentBy('Alex')).findLast(({ subject }) => subject?.includes('changed nothing'))?.text;
  expect(await reply('Maybe cancel')).toBe('open');
  expect(await lastMail()).toContain('just one of these on the first line: Keep, Cancel, Later');
  await home.services.database.write(({ db }) => db.decision.updateMany({ data: { revision: { increment: 1 } } }));
  expect(await reply('Keep')).toBe('open');
  expect(await lastMail()).toContain('The facts changed');
});
