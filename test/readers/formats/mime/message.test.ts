import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { openMail, readMail } from '../../../../src/readers/mail/read-mail.js';
import { buildMail } from '../../../support/mail-builder.js';

const raw = (headers: string[], body: Buffer | string) =>
  Buffer.concat([
    Buffer.from(['From: a@streamly.example', ...headers, '', ''].join('\r\n'), 'latin1'),
    Buffer.from(body),
  ]);
const textIn = async (mail: Buffer) => (await openMail(mail)).letter.text;

const SENTENCES = {
  'windows-1252': 'Ihr Abonnement verlängert sich am 3. März für 12,99 €. Viele Grüße aus München',
  'iso-8859-2':
    'Twoja subskrypcja została odnowiona. Następna płatność zostanie pobrana z karty, dziękujemy że jesteś z nami.',
  shift_jis: 'いつもご利用いただきありがとうございます。月額プランの料金は980円です。次回の更新日をお知らせします。',
  'euc-kr': '정기 결제가 완료되었습니다. 이번 달 이용 요금은 7,900원이며 다음 결제일은 아래와 같습니다.',
  gbk: '您的会员订阅已经自动续费，本月的费用是25元。如果您有任何问题，请联系我们的客户服务中心。',
  'windows-1251': 'Ваша подписка продлена на один месяц, оплата прошла успешно. Спасибо, что вы с нами.',
};

describe('charsets', () => {
  for (const [charset, sentence] of Object.entries(SENTENCES)) {
    test.each([charset])(`${charset} labelled "%s"`, async (label) => {
      const headers = [`Content-Type: text/plain${label && `; charset=${label}`}`];
      expect(await textIn(raw(headers, iconv.encode(sentence, charset)))).toBe(sentence);
    });
  }

  test.each([
    ['windows-1252', 'iso-8859-1', SENTENCES['windows-1252']],
    ['euc-kr', 'ks_c_5601-1987', SENTENCES['euc-kr']],
    ['windows-1252', '', 'Total: £9.99'],
    ['windows-1252', '', 'Total: 9,99 €'],
    ['utf-16le', 'utf-16le', 'Total: 9,99 €'],
  ])('%s labelled "%s": %s', async (charset, label, sentence) => {
    const headers = [`Content-Type: text/plain; charset="${label}"`, 'Content-Transfer-Encoding: base64'];
    expect(await textIn(raw(headers, iconv.encode(sentence, charset).toString('base64')))).toBe(sentence);
  });

  test('ISO-2022-JP, whose bytes are no dollars under a wrong label', async () => {
    const body = '\x1b$B7n3[$7$F\x1b(B980';
    expect(await textIn(raw(['Content-Type: text/plain; charset=iso-2022-jp'], body))).toBe('月額して980');
    expect(await textIn(raw([], body))).not.toContain('$');
  });

  const LABELS =
    'utf-8 us-ascii iso-8859-1 iso-8859-2 iso-8859-15 windows-1250 windows-1251 shift_jis gbk euc-kr x-unknown';
  test.each([
    ['9,99 €', 999, 'EUR', 'utf-8 windows-1252 iso-8859-15'],
    ['€9.99', 999, 'EUR', 'utf-8 windows-1252 iso-8859-15'],
    ['£9.99', 999, 'GBP', 'utf-8 windows-1252'],
    ['1\u00a0299,00\u00a0SEK', 129_900, 'SEK', 'utf-8 windows-1252'],
    ['SEK 1\u00a0299,00', 129_900, 'SEK', 'utf-8 windows-1252'],
    ['1\u202f299,00 EUR', 129_900, 'EUR', 'utf-8'],
    ['29,99 zł', 2999, 'PLN', 'utf-8 windows-1250 iso-8859-2'],
    ['199,00 Kč', 19_900, 'CZK', 'utf-8 windows-1250'],
    ['299,00 руб', 29_900, 'RUB', 'utf-8 windows-1251'],
    ['₹499.00', 49_900, 'INR', 'utf-8'],
    ['1日980円', 980, 'JPY', 'utf-8 shift_jis'],
    ['7,900원', 7900, 'KRW', 'utf-8 euc-kr'],
  ])('%s is read rightly or not at all, whatever the label', async (price, amountMinor, currency, charsets) => {
    for (const charset of charsets.split(' ')) {
      const text = iconv.encode(`Your monthly subscription has renewed.\nTotal: ${price}\nThank you.`, charset);
      for (const label of [charset, ...LABELS.split(' ')]) {
        const headers = ['Subject: Your receipt', `Content-Type: text/plain; charset=${label}`];
        const { notices } = await readMail(raw(headers, text), { homeCurrency: 'USD' });
        const allowed = [[[amountMinor, currency]], ...(label === charset ? [] : [[[null, null]]])];
        expect
          .soft(allowed, `${charset} as ${label}`)
          .toContainEqual(notices.map((one) => [one.amountMinor, one.currency]));
      }
    }
  });

  test('garbled words cost no amount, and a garbled amount gives a reason', async () => {
    const read = (text: string) =>
      readMail(raw(['Subject: Your receipt', 'Content-Type: text/plain; charset=iso-8859-1'], text), {
        homeCurrency: 'USD',
      });
    const opening = 'Dear Zoë, your monthly subscription has renewed.\n';
    expect(await read(`${opening}Total: $9.99\nThank you. © 2026`)).toMatchObject({
      reason: null,
      notices: [{ amountMinor: 999 }],
    });
    expect((await read(`${opening}Total: 9,99 €`)).reason).toContain('garbled');
  });

  test.each([
    '=?windows-1252?Q?Geb=FChr_9_=80?=',
    '=?iso-8859-1?Q?Geb=FChr_9_=80?=',
    '=?utf-8?Q?Geb=C3?=\r\n =?utf-8?Q?=BChr_9_=E2=82=AC?=',
    'Geb\xc3\xbchr 9 \xe2\x82\xac',
    'Geb\xfchr 9 \x80',
  ])('the subject %j', async (subject) => {
    expect((await openMail(raw([`Subject: ${subject}`], ''))).envelope.subject).toBe('Gebühr 9 €');
  });
});

describe('a saved file', () => {
  const mail = buildMail({ subject: 'Gebühr', text: 'Total 9,99 €', html: '<p>Total 9,99 €</p>' });
  const text = mail.toString();
  test.each([
    ['a byte order mark', Buffer.from(`\uFEFF${text}`)],
    ['LF', Buffer.from(text.replaceAll('\r', ''))],
    ['CR', Buffer.from(text.replaceAll('\n', ''))],
    ['doubled CR', Buffer.from(text.replaceAll('\r', '\r\r'))],
    ['UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['blank lines on top', Buffer.from(`\r\n\r\n${text}`)],
    ['an mbox line on top', Buffer.from(`From - Sun Mar  1 12:00:00 2026\r\n${text}`)],
    ['no last boundary', Buffer.from(text.replace(/--\S+--\r\n$/, ''))],
    ['a wrong boundary', Buffer.from(text.replace('boundary="', 'boundary="x'))],
  ])('with %s reads the same', async (_, variant) => {
    expect(await openMail(variant)).toEqual(await openMail(mail));
  });
});

describe('bodies', () => {
  test('HTML wins over a stub, and text over a picture', async () => {
    expect(await textIn(buildMail({ text: 'Open this in a browser.', html: '<p>Your total is $9.99</p>' }))).toBe(
      'Your total is $9.99',
    );
    expect(await textIn(buildMail({ text: 'Your total is $9.99', html: '<img src="cid:bill">' }))).toBe(
      'Your total is $9.99',
    );
  });

  test('base64 padded on every line', async () => {
    const body = ['Your total is', ' $9.99 for each month'].map((piece) => btoa(piece)).join('\r\n');
    expect(await textIn(raw(['Content-Transfer-Encoding: BASE64'], body))).toBe('Your total is $9.99 for each month');
  });

  test('flowed lines are joined', async () => {
    const mail = raw(['Content-Type: text/plain; format=flowed'], 'Renews on 3 \r\nMarch 2027\r\nThanks');
    expect(await textIn(mail)).toBe('Renews on 3 March 2027\nThanks');
  });

  test('links in plain text keep the words before them', async () => {
    const { letter } = await openMail(buildMail({ text: 'Hello\nCancel here:\nhttps://streamly.example/cancel.' }));
    expect(letter.links).toEqual([{ text: 'Cancel here', url: 'https://streamly.example/cancel' }]);
  });
});

describe('the envelope', () => {
  test.each([
    ['Sun, 01 Mar 2026 23:30:00 -0800 (PST)', '2026-03-01', '2026-03-02T07:30:00.000Z'],
    ['1 Mar 26 08:00 +0900', '2026-03-01', '2026-02-28T23:00:00.000Z'],
    ['Sun, 1 Mar 2026 10:00:00', '2026-03-01', '2026-03-01T10:00:00.000Z'],
    ['Sun, 1 Mar 2026 10:00:00 CET', '2026-03-01', '2026-03-01T10:00:00.000Z'],
    ['Mon, 30 Feb 2026 10:00:00 +0000', null, undefined],
    ['day 1', null, undefined],
  ])('the date %s', async (date, day, instant) => {
    const { envelope, letter } = await openMail(buildMail({ date }));
    expect([letter.date, envelope.sentAt?.toISOString()]).toEqual([day, instant]);
  });

  test('a name with an unquoted comma', async () => {
    const { envelope } = await openMail(Buffer.from('From: Streamly, Inc. <Billing@Streamly.example>\n\nHi'));
    expect(envelope.from).toEqual({ name: 'Streamly, Inc.', address: 'billing@streamly.example' });
  });

  test.each([
    [{ from: 'MAILER-DAEMON@mail.example' }, 'bounce'],
    [{ from: 'postmaster@mail.example', subject: 'Undeliverable: Cancel' }, 'bounce'],
    [{ from: 'postmaster@streamly.example', subject: 'Your receipt' }, null],
    [{ headers: { 'X-Failed-Recipients': 'help@streamly.example' } }, 'bounce'],
    [{ headers: { 'Auto-Submitted': 'auto-replied' } }, 'auto_reply'],
    [{ subject: 'Automatische Antwort: Kündigung' }, 'auto_reply'],
    [{ headers: { 'Auto-Submitted': 'auto-generated' } }, null],
  ])('%j is automatic: %s', async (draft, kind) => {
    expect((await openMail(buildMail(draft))).envelope.automatic).toBe(kind);
  });
});
