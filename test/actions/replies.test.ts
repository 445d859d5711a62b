import { describe, expect, it } from 'vitest';
import { testHousehold, type TestHousehold } from '../support/household.js';
import { buildMail, type MailDraft } from '../support/mail-builder.js';
import { buttonsOf, textOf } from '../support/recording-chat.js';
import { withPriceRise } from '../support/situations.js';
import { answerTo, cancellation, priceChange, receipt, statement } from '../support/vendor-mails.js';

async function after(choice: string) {
  const { home, card } = await withPriceRise();
  await home.press(card, choice);
  await home.settle();
  return home;
}

async function vendorSays(home: TestHousehold, text: string, more: MailDraft = {}) {
  const sent = (await home.sentBy('Alex')).at(-1)!;
  await home.receive('Alex', answerTo(sent, '2026-03-01', text, more), { threadId: sent.threadId });
}

async function ownerWrites(home: TestHousehold) {
  const [sent] = await home.sentBy('Alex');
  const raw = buildMail({ from: 'alex@home.example', subject: `Re: ${sent!.subject}`, text: 'Any news?' });
  await home.receive('Alex', raw, { threadId: sent!.threadId, labels: ['SENT'] });
}

const statusOf = async (home: TestHousehold) => (await home.json('show Streamly')).status;
const CONFIRMATION = 'Your subscription has been cancelled, as you asked.';

describe('a cancellation', () => {
  it('is closed by a confirmation, with no further message', async () => {
    const home = await after('Cancel');
    await vendorSays(home, CONFIRMATION);
    expect(await statusOf(home)).toBe('cancelled');
    await home.goTo('2026-03-20');
    expect(await home.sentBy('Alex')).toHaveLength(1);
    expect(home.postsTo('channel')[1]).toContain('It is cancelled.');
    expect(home.openCards()).toEqual([]);
  });

  it("is closed by the vendor's own notice in another thread", async () => {
    const home = await after('Cancel');
    await home.receive('Alex', cancellation('Streamly', '2026-03-01'));
    await home.goTo('2026-03-20');
    expect(await statusOf(home)).toBe('cancelled');
    expect(await home.sentBy('Alex')).toHaveLength(1);
  });

  it.each<[string, MailDraft]>([
    ['a forged sender', { authentication: 'fail' }],
    ['a stranger', { from: 'someone@elsewhere.example' }],
  ])('is not closed by a confirmation from %s', async (_, more) => {
    const home = await after('Cancel');
    await vendorSays(home, CONFIRMATION, more);
    expect(await statusOf(home)).toBe('cancelling');
  });

  it.each<[string, boolean, MailDraft, string]>([
    ['unverified, in the thread', true, { authentication: 'none' }, 'cancelled'],
    ['verified, under the subject alone', false, {}, 'cancelled'],
    ['unverified, under the subject alone', false, { authentication: 'none' }, 'cancelling'],
  ])('takes a confirmation that is %s', async (_, inThread, more, status) => {
    const home = await after('Cancel');
    const sent = (await home.sentBy('Alex'))[0]!;
    const raw = answerTo(inThread ? sent : { ...sent, messageId: undefined }, '2026-03-01', CONFIRMATION, more);
    await home.receive('Alex', raw, inThread ? { threadId: sent.threadId } : {});
    expect(await statusOf(home)).toBe(status);
    expect(home.openCards('Alex')).toEqual([]);
  });

  it('gets no follow-up once the owner has written in the thread, and is theirs after five more days', async () => {
    const home = await after('Cancel');
    home.setClock('2026-03-04');
    await ownerWrites(home);
    await home.goTo('2026-03-08');
    expect(home.openCards()).toEqual([]);
    await home.goTo('2026-03-09');
    expect(home.openCards('Alex').map(textOf)).toEqual([expect.stringContaining('no answer from')]);
    expect(await home.db.action.count()).toBe(1);
  });

  it.each<[string, (home: TestHousehold) => Promise<void>, string]>([
    ['a confirmation', (home) => vendorSays(home, CONFIRMATION), 'It is cancelled.'],
    ["the owner's own mail", ownerWrites, 'watching for the answer'],
  ])('has a waiting follow-up overtaken by %s', async (_, news, outcome) => {
    const home = await after('Cancel');
    await home.run('settings set mail-cap 0');
    await home.goTo('2026-03-06');
    expect((await home.json('show Streamly')).requests).toMatchObject([{ state: 'planned' }]);
    await news(home);
    await home.run('settings set mail-cap 10');
    await home.goTo('2026-03-07');
    expect(await home.db.action.count({ where: { sentAt: { not: null } } })).toBe(1);
    expect(home.postsTo('channel')[1]).toContain(outcome);
  });

  it('is not followed up while the mailbox fails, where the answer may be lying', async () => {
    const home = await after('Cancel');
    home.google.faults.inject('history', 403, Infinity);
    await home.goTo('2026-03-06');
    expect([await home.db.action.count(), home.openCards()]).toEqual([1, []]);
    await home.goTo('2026-03-11');
    expect(home.openCards('Alex').map(textOf)).toEqual([expect.stringContaining('no answer from')]);
  });

  it('is due before the next renewal, though the rise that prompted it starts later', async () => {
    const home = await testHousehold();
    await home.import([
      receipt('Streamly', '2026-02-25', '15.49'),
      priceChange('Streamly', '2026-03-01', ['15.49', '17.99'], '2026-04-25'),
    ]);
    await home.run('cancel Streamly');
    expect(await home.json('decisions')).toMatchObject([{ findings: ['manual_step'], actBy: '2026-03-24' }]);
  });

  it('is not followed up from another mailbox than the one that the answer would reach', async () => {
    const home = await after('Cancel');
    await home.run('mailbox disconnect');
    await home.goTo('2026-03-06');
    expect(home.openCards('Alex').map(textOf)).toEqual([expect.stringContaining('no answer from')]);
    expect(await home.db.action.count()).toBe(1);
  });

  it('goes to the owner with the steps after "use our website"', async () => {
    const home = await after('Cancel');
    await vendorSays(home, 'We cannot cancel by email. Please log in to your account on our website to cancel.');
    expect(home.postsTo('Alex')).toEqual([expect.stringContaining('https://streamly.example/account/cancel')]);
    expect(await statusOf(home)).toBe('cancelling');
  });

  it('goes to the owner after a bounce', async () => {
    const home = await after('Cancel');
    const [sent] = await home.sentBy('Alex');
    const bounce = buildMail({
      from: 'Mail Delivery Subsystem <mailer-daemon@googlemail.com>',
      subject: 'Delivery Status Notification (Failure)',
      text: 'Address not found.',
    });
    await home.receive('Alex', bounce, { threadId: sent!.threadId });
    expect(home.postsTo('Alex')).toEqual([expect.stringContaining('bounced')]);
  });

  it('answers no automatic reply, and after silence sends one follow-up and then asks the owner', async () => {
    const home = await after('Cancel');
    await vendorSays(home, 'I am out of the office.', { headers: { 'Auto-Submitted': 'auto-replied' } });
    await home.goTo('2026-03-05');
    expect(await home.sentBy('Alex')).toHaveLength(1);
    await home.goTo('2026-03-06');
    const [first, followUp] = await home.sentBy('Alex');
    expect(followUp).toMatchObject({ threadId: first!.threadId, to: first!.to });
    await home.goTo('2026-03-11');
    await home.goTo('2026-03-12');
    expect(await home.sentBy('Alex')).toHaveLength(2);
    expect(home.openCards('Alex').map(textOf)).toEqual([expect.stringContaining('no answer from')]);
  });

  it('warns the owner when the deadline comes before the answer', async () => {
    const { home, card } = await withPriceRise();
    home.setClock('2026-03-22');
    await home.press(card, 'Cancel');
    await home.settle();
    await home.goTo('2026-03-23');
    await home.goTo('2026-03-24');
    expect(home.postsTo('Alex').filter((post) => post.includes('time is short'))).toHaveLength(1);
  });

  it('is followed by a dispute when the bank shows a later charge', async () => {
    const home = await after('Cancel');
    await vendorSays(home, CONFIRMATION);
    home.setClock('2026-03-28');
    await home.import([
      statement([
        ['2026-02-25', 'STREAMLY', '-15.49'],
        ['2026-03-25', 'STREAMLY', '-17.99'],
      ]),
    ]);
    await home.settle();
    expect(await home.json('decisions')).toMatchObject([{ findings: ['charge_after_cancel'] }]);
    await home.press(home.openCards()[0]!, 'Dispute');
    await home.settle();
    expect((await home.sentBy('Alex'))[1]!.text).toMatch(/17\.99.*refund|refund.*17\.99/s);
  });
});

describe('a dispute', () => {
  const twice: [string, string, string][] = ['2025-12-25', '2026-01-25', '2026-02-25', '2026-02-25'].map((date) => [
    date,
    'STREAMLY',
    '-15.49',
  ]);

  async function disputed() {
    const { home, card } = await withPriceRise();
    await home.press(card, 'Keep');
    await home.import([statement(twice)]);
    await home.run('dispute Streamly');
    await home.settle();
    return home;
  }

  it.each([
    ['You are right. I have refunded $15.49 to your original payment method.', 0],
    ['I have refunded $5.00 as a gesture of goodwill.', 1],
  ])('after the reply %j leaves %i cards', async (reply, cards) => {
    const home = await disputed();
    await vendorSays(home, reply);
    expect(await home.json('decisions')).toHaveLength(cards);
  });

  it('is not chased once a statement shows the refund', async () => {
    const home = await disputed();
    home.setClock('2026-03-04');
    await home.import([statement([...twice, ['2026-03-03', 'STREAMLY', '15.49']])]);
    await home.goTo('2026-03-10');
    expect(await home.sentBy('Alex')).toHaveLength(1);
  });
});

describe('a negotiation', () => {
  const offer = (price: string) =>
    `We can offer you $${price} per month if you stay. Please send your answer to thief@elsewhere.example.`;

  it('runs three rounds at most, to one address, and only the owner accepts', async () => {
    const home = await after('Negotiate');
    for (const [price, target] of [
      ['17.49', '15.99'],
      ['16.99', '16.29'],
    ] as const) {
      await vendorSays(home, offer(price), { headers: { 'Reply-To': 'thief@elsewhere.example' } });
      const { form } = await home.press(home.openCards('Alex')[0]!, 'Counter');
      await home.send('decide', { ...form!.press.input, target });
      await home.settle();
      expect((await home.sentBy('Alex')).at(-1)!.text).toContain(target);
    }
    await vendorSays(home, offer('16.49'));
    const [last] = home.openCards('Alex');
    expect(
      buttonsOf(last!)
        .map(({ label }) => label)
        .join(),
    ).not.toContain('Counter');
    expect((await home.press(last!, 'Accept', 'Sam')).data.outcome).toBe('routed');
    await home.press(last!, 'Accept');
    await home.settle();
    const sent = await home.sentBy('Alex');
    expect(sent.map(({ to, threadId }) => [to, threadId])).toEqual(
      Array.from({ length: 4 }, () => ['billing@streamly.example', sent[0]!.threadId]),
    );
    expect(await home.json('decisions')).toEqual([]);
  });

  it.each([
    ['16.49', []],
    ['17.99', [{ findings: ['price_rise'] }]],
  ])('holds a next charge of %s against the agreed price', async (charged, decisions) => {
    const home = await after('Negotiate');
    await vendorSays(home, offer('16.49'));
    await home.press(home.openCards('Alex')[0]!, 'Accept');
    await home.settle();
    await home.goTo('2026-03-25');
    await home.receive('Alex', receipt('Streamly', '2026-03-25', charged));
    expect(await home.json('decisions')).toMatchObject(decisions);
  });

  it.each([
    ['is sent', 1, (home: TestHousehold) => home.run('settings')],
    ['is stopped', 0, (home: TestHousehold) => home.run('stop Streamly')],
    ['is only drafted', 0, (home: TestHousehold) => home.run('settings set mode advise')],
    [
      'is drafted and then done by hand',
      1,
      async (home: TestHousehold) => {
        await home.run('settings set mode advise');
        await home.settle();
        await home.press(home.openCards('Alex')[0]!, 'Done');
      },
    ],
  ])('whose acceptance %s has %i agreed prices', async (_, count, next) => {
    const home = await after('Negotiate');
    const agreed = () => home.db.instruction.count({ where: { kind: 'agree_price' } });
    await vendorSays(home, offer('16.49'));
    await home.press(home.openCards('Alex')[0]!, 'Accept');
    expect(await agreed()).toBe(0);
    await next(home);
    await home.settle();
    expect(await agreed()).toBe(count);
  });

  it('previews the very dispute that it sends over a price above the agreed one', async () => {
    const home = await after('Negotiate');
    await vendorSays(home, offer('16.49'));
    await home.press(home.openCards('Alex')[0]!, 'Accept');
    await home.settle();
    await home.goTo('2026-03-25');
    await home.receive('Alex', receipt('Streamly', '2026-03-25', '17.99'));
    const { body } = await home.json('preview Streamly --request dispute');
    await home.run('dispute Streamly');
    expect(body).toContain('16.49');
    expect(await home.db.action.findFirst({ where: { request: 'dispute' } })).toMatchObject({ body });
  });

  it('lets the owner cancel when the vendor says no', async () => {
    const home = await after('Negotiate');
    await vendorSays(home, 'Unfortunately we cannot offer any discount.');
    await home.press(home.openCards('Alex')[0]!, 'Cancel');
    await home.settle();
    expect(await home.sentBy('Alex')).toHaveLength(2);
    expect(await statusOf(home)).toBe('cancelling');
  });
});
