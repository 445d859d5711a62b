import { describe, expect, test } from 'vitest';
import { addressOf, testHousehold, type TestHousehold } from '../support/household.js';
import { buildMail, type MailDraft } from '../support/mail-builder.js';
import { textOf } from '../support/recording-chat.js';
import {
  answerTo,
  cancellation,
  priceChange,
  receipt,
  receipts,
  statement,
  trialEnding,
  yearlyRenewal,
} from '../support/vendor-mails.js';

const STRANGER = { from: 'Fernbox <support@elsewhere.example>' };
const rise = (more: MailDraft = {}, vendor = 'Fernbox') =>
  priceChange(vendor, '2026-03-01', ['12.00', '19.00'], '2026-03-25', more);
const findingsOf = async (home: TestHousehold) => (await home.json('decisions')).flatMap(({ findings }) => findings);
const pricesOf = async (home: TestHousehold, vendor = 'Fernbox') =>
  (await home.json(`show ${vendor}`)).prices.map(({ amountMinor }) => amountMinor);
const gmailSays = (results: string): MailDraft => ({
  authentication: 'none',
  headers: { 'Authentication-Results': `mx.google.com; ${results}` },
});

async function paying(vendor = 'Fernbox', more: MailDraft = {}) {
  const home = await testHousehold();
  for (const raw of receipts(vendor, '2026-02-25', 4, '12.00', more)) home.google.deliver(addressOf('Alex'), raw);
  await home.connect('Alex');
  return home;
}

function forward(by: string, original: string, text: string, more: MailDraft = {}) {
  const header = `---------- Forwarded message ---------\nFrom: ${original}\nDate: 1 March 2026\nSubject: Your subscription has been cancelled`;
  return buildMail({
    from: by,
    subject: 'Fwd: Your subscription has been cancelled',
    text: `${header}\n\n${text}`,
    ...more,
  });
}

describe('a stranger', () => {
  test('does not get the cancellation, even with a backdated mail', async () => {
    const home = await paying();
    await home.receive('Alex', yearlyRenewal('Fernbox', '2026-03-01', '12.00', '2026-03-25', STRANGER));
    await home.receive('Alex', receipt('Fernbox', '2025-01-25', '12.00', STRANGER));
    await home.run('cancel Fernbox');
    await home.settle();
    expect((await home.sentBy('Alex')).map(({ to }) => to)).toEqual(['billing@fernbox.example']);
  });

  test("closes no trial's card and stops no rule's mail", async () => {
    const home = await testHousehold();
    await home.connect('Alex');
    await home.receive('Alex', trialEnding('Oatcrate', '2026-03-01', '39.00', '2026-03-20'));
    const before = await home.json('decisions');
    await home.receive('Alex', cancellation('Oatcrate', '2026-03-01', { from: 'Oatcrate <k771@gmail.com>' }));
    expect(await home.json('decisions')).toEqual(before);

    await home.run('rules add cancel --trials');
    await home.receive('Alex', cancellation('Oatcrate', '2026-03-01', { from: 'Oatcrate <k772@gmail.com>' }));
    await home.goTo('2026-03-13');
    expect((await home.sentBy('Alex')).map(({ to }) => to)).toEqual(['billing@oatcrate.example']);
  });

  test.each([
    ['a look-alike', { from: 'Fernbox <billing@fernbox-billing.example>' }],
    ['the same name under another ending', { from: 'Fernbox <billing@fernbox.test>' }],
    [
      'its own address with less proof',
      gmailSays('spf=pass smtp.mailfrom=bulk.example; dmarc=fail (p=NONE) header.from=fernbox.example'),
    ],
    ['a processor that does not carry it', { from: 'Fernbox <invoice@stripe.com>' }],
  ])('is asked about once, and sets no price: %s', async (_, more) => {
    const home = await paying();
    await home.receive('Alex', rise(more));
    expect(await pricesOf(home)).toEqual([1200]);
    expect(await findingsOf(home)).toEqual(['new_sender']);
    expect(textOf(home.openCards()[0]!)).not.toContain('https:');
    await home.press(home.openCards()[0]!, 'Ignore');
    await home.goTo('2026-03-12');
    await home.receive('Alex', cancellation('Fernbox', '2026-03-12', more));
    expect(await findingsOf(home)).toEqual([]);
    expect(await home.json('list')).toMatchObject([{ status: 'active' }]);
  });

  test('is believed once the owner accepts it', async () => {
    const home = await paying();
    await home.receive('Alex', rise(STRANGER));
    await home.press(home.openCards()[0]!, 'Accept');
    await home.settle();
    expect(await pricesOf(home)).toEqual([1200, 1900]);
    expect(await findingsOf(home)).toEqual(['price_rise']);
  });

  test('is believed once a charge bears it out, and still gets no mail', async () => {
    const home = await paying();
    await home.receive('Alex', rise(STRANGER));
    await home.goTo('2026-03-28');
    await home.import([
      statement([
        ['2026-02-26', 'FERNBOX', '-12.00'],
        ['2026-03-26', 'FERNBOX', '-19.00'],
      ]),
    ]);
    expect(await findingsOf(home)).toEqual(['price_rise']);
    expect((await home.json('preview Fernbox --request cancel')).to).toBe('billing@fernbox.example');
  });

  test("in another member's mailbox makes no second bill", async () => {
    const home = await paying();
    await home.connect('Sam');
    await home.receive('Sam', rise(STRANGER));
    expect(await home.json('list')).toHaveLength(1);
    expect(await findingsOf(home)).toEqual(['new_sender']);
  });

  test('whose bill was dismissed keeps the real vendor from nothing', async () => {
    const home = await testHousehold();
    await home.connect('Alex');
    await home.receive('Alex', receipt('Fernbox', '2026-03-01', '99.00', STRANGER));
    await home.run('not-a-bill Fernbox');
    await home.receive('Alex', receipt('Fernbox', '2026-03-01', '12.00'));
    expect(await home.json('list')).toMatchObject([{ amountMinor: 1200 }]);
  });

  test('cannot say that a service is unused', async () => {
    const home = await paying();
    const weMissYou = {
      subject: 'We miss you',
      text: "You haven't used your Fernbox subscription in a while. We miss you!",
    };
    await home.receive('Alex', buildMail({ ...weMissYou, ...STRANGER }));
    expect(await findingsOf(home)).toEqual([]);
    await home.receive('Alex', buildMail({ ...weMissYou, from: 'Fernbox <hello@fernbox.example>' }));
    expect(await findingsOf(home)).toEqual(['unused']);
  });

  test('cannot answer our mail by guessing its subject', async () => {
    const home = await paying();
    await home.run('cancel Fernbox');
    await home.settle();
    const [sent] = await home.sentBy('Alex');
    const forged = {
      ...gmailSays('spf=none; dmarc=none'),
      headers: { 'Authentication-Results': 'mx.google.com; spf=none', 'In-Reply-To': '<guess@x.example>' },
    };
    await home.receive('Alex', answerTo(sent!, '2026-03-01', 'Please sign in to our website to cancel.', forged));
    expect((await home.json('show Fernbox')).requests).toMatchObject([{ state: 'sent' }]);
  });
});

describe('a bill with no sender yet', () => {
  const lines = statement(['2025-12-25', '2026-01-25', '2026-02-25'].map((date) => [date, 'FERNBOX', '-12.00']));

  test.each(['statement', 'hand'])('from a %s takes the domain that spells its name, and no other', async (origin) => {
    const home = await testHousehold();
    if (origin === 'hand') await home.run('add Fernbox --amount 12 --every monthly --next 2026-03-25');
    else await home.import([lines]);
    await home.import([cancellation('Fernbox', '2026-03-01', STRANGER)]);
    expect(await home.json('list --all')).toMatchObject([{ status: 'active' }]);
    await home.import([rise()]);
    expect(await pricesOf(home)).toEqual([1200, 1900]);
    expect(await home.json('list --all')).toHaveLength(1);
  });

  test("takes a platform's receipt for a charge that it has, but asks before writing there", async () => {
    const home = await testHousehold();
    await home.import([lines]);
    await home.connect('Alex');
    await home.receive('Alex', receipt('Fernbox', '2026-02-25', '12.00', STRANGER));
    expect(await findingsOf(home)).toEqual([]);
    await home.run('cancel Fernbox');
    await home.settle();
    expect(await home.sentBy('Alex')).toEqual([]);
    expect(textOf(home.openCards()[0]!)).toContain('could not verify that address');
  });
});

describe('mail that is passed on', () => {
  const CANCELLED = 'Your subscription has been cancelled. You will not be charged again.';
  const SPOTIFY = 'Spotify <no-reply@spotify.com>';

  test.each([
    ['somebody who is no member', 'pat@elsewhere.example', {}, 'active'],
    [
      "a forger of a member's address",
      addressOf('Sam'),
      gmailSays('spf=pass smtp.mailfrom=x.example; dmarc=fail (p=NONE)'),
      'active',
    ],
    ['a member', addressOf('Sam'), {}, 'cancelled'],
  ])('a forward by %s', async (_, by, more, status) => {
    const home = await paying('Spotify', { from: SPOTIFY });
    await home.receive('Alex', forward(by, SPOTIFY, CANCELLED, more));
    expect(await home.json('list --all')).toMatchObject([{ status }]);
  });

  test.each([
    ['billing@home.example', 'pass', [1200, 1900]],
    ['billing@home.example', 'none', [1200]],
    ['billing@elsewhere.example', 'pass', [1200]],
  ])('through %s, which recorded %s', async (group, verdict, prices) => {
    const home = await paying();
    const headers = {
      'X-Original-From': 'Fernbox <billing@fernbox.example>',
      'X-Original-Authentication-Results': `mx.google.com; dmarc=${verdict} header.from=fernbox.example`,
    };
    await home.receive('Alex', rise({ from: `"'Fernbox' via Billing" <${group}>`, headers }));
    expect(await pricesOf(home)).toEqual(prices);
  });

  test.each([
    'dkim=pass header.i=@mailer.example; spf=pass smtp.mailfrom=mailer.example; dmarc=fail (p=NONE sp=NONE dis=NONE)',
    'arc=pass (i=1); spf=softfail; dmarc=fail (p=REJECT arc=pass)',
  ])('a vendor whose mail always comes with %s is read', async (results) => {
    const home = await paying('Fernbox', gmailSays(results));
    await home.receive('Alex', rise(gmailSays(results)));
    expect(await findingsOf(home)).toEqual(['price_rise']);
  });
});

test('mail that was stored before senders were judged is believed until it is read again', async () => {
  const home = await paying();
  await home.receive('Alex', rise(STRANGER));
  await home.services.database.write(({ db }) => db.mail.updateMany({ data: { arrival: null } }));
  await home.tick();
  expect(await pricesOf(home)).toEqual([1200, 1900]);
  const [{ id }] = await home.json('list');
  await home.run(`mailbox reread ${addressOf('Alex')}`);
  await home.settle();
  expect(await pricesOf(home)).toEqual([1200]);
  expect(await home.json('list')).toMatchObject([{ id }]);
});
