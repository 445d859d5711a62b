import { describe, expect, test } from 'vitest';
import { openMail } from '../../../../src/readers/mail/read-mail.js';
import { buildMail, type MailDraft } from '../../../support/mail-builder.js';

const MEMBER = 'Sam Okafor <sam@home.example>';
const VENDOR = { name: 'Streamly', address: 'billing@streamly.example' };
const FROM = 'Streamly <billing@streamly.example>';
const BODY = 'Your plan renewed for $12.99.';
const open = (draft: MailDraft) => openMail(buildMail({ from: MEMBER, date: '2026-03-20', ...draft }));
const asHtml = (text: string) => `<div>${text.replaceAll('<', '&lt;').replaceAll('\n', '<br>')}</div>`;

// The prefix, the marker, the labels for sender, date and subject, and a date line for 3 March 2026.
const STYLES = [
  ['Fwd', '---------- Forwarded message ---------', 'From', 'Date', 'Subject', 'Tue, Mar 3, 2026 at 9:12\u202fAM'],
  ['FW', '________________________________', '*From', '*Sent', '*Subject', 'Tuesday, March 3, 2026 9:12 AM'],
  ['FW', '-----Original Message-----', 'From', 'Sent', 'Subject', '03 March 2026 09:12'],
  ['WG', '', 'Von', 'Gesendet', 'Betreff', 'Dienstag, 3. März 2026 09:12'],
  ['Fwd', 'Anfang der weitergeleiteten Nachricht:', 'Von', 'Datum', 'Betreff', '03.03.26 um 09:12:00 MEZ'],
  ['TR ', '', 'De ', 'Envoyé ', 'Objet ', 'mardi 3 mars 2026 09:12'],
  ['RV', '', 'De', 'Enviado el', 'Asunto', 'martes, 3 de marzo de 2026 9:12'],
  ['Fwd', '---------- Mensagem encaminhada ---------', 'De', 'Data', 'Assunto', 'ter., 3 de mar. de 2026 às 09:12'],
  ['I', '', 'Da', 'Inviato', 'Oggetto', 'mar 3 mar 2026 alle ore 09:12'],
  ['Fwd', 'Begin doorgestuurd bericht:', 'Van', 'Datum', 'Onderwerp', 'di 3 mrt 2026 om 09:12'],
  ['VB', '', 'Från', 'Skickat', 'Ämne', 'den 3 mars 2026 09:12'],
  ['Fwd', '--- Treść przekazanej wiadomości ---', 'Nadawca', 'Data', 'Temat', 'wtorek, 3 marca 2026 09:12'],
  ['転送', '', '差出人', '送信日時', '件名', '2026年3月3日 9:12'],
  ['전달', '---------- 전달된 메일 ----------', '보낸 사람', '날짜', '제목', '2026년 3월 3일 (화) 오전 9:12'],
  ['转发', '下面是被转发的邮件：', '发件人', '日期', '主题', '2026年3月3日 GMT+8 09:12:00'],
];

async function expectOriginal(draft: MailDraft) {
  const { envelope, letter } = await open(draft);
  expect(letter).toMatchObject({ from: VENDOR, subject: 'Your receipt', date: '2026-03-03', text: BODY });
  expect(envelope).toMatchObject({
    from: VENDOR,
    authentication: 'unknown',
    forwardedBy: { address: 'sam@home.example' },
  });
  expect(envelope.sentAt?.toISOString()).toBe('2026-03-03T12:00:00.000Z');
}

describe('an inline forward', () => {
  test.each(STYLES)('%s %s %s', async (prefix, marker, from, date, subject, when) => {
    const text = `Did we pay $99.00 for this?\n\n${marker}\n${from}: ${FROM}\n${date}: ${when}\n${subject}: Your receipt\nCc: x@home.example\n\n${BODY}`;
    await expectOriginal({ subject: `${prefix}: Your receipt`, text });
    await expectOriginal({ subject: 'Look at this', html: asHtml(text) });
  });

  test('quoted by Apple Mail', () =>
    expectOriginal({
      subject: 'Fwd: Your receipt',
      text: `> Begin forwarded message:\n> \n> From: ${FROM}\n> Subject: Your receipt\n> Date: 3 March 2026 at 09:12:00 GMT\n> \n> ${BODY}`,
    }));

  test("in Thunderbird's table", () =>
    expectOriginal({
      subject: 'Fwd: Your receipt',
      html: `-------- Forwarded Message --------<table><tr><th>Subject: </th><td>Your receipt</td></tr><tr><th>Date: </th><td>Tue, 3 Mar 2026 09:12:00 +0000</td></tr><tr><th>From: </th><td>Streamly <a href="mailto:x">&lt;billing@streamly.example&gt;</a></td></tr></table><p>${BODY}</p>`,
    }));

  test.each([
    'Streamly [mailto:billing@streamly.example]',
    '"Streamly" <billing@streamly.example<mailto:billing@streamly.example>>',
    'Streamly <\nbilling@streamly.example>',
    'bounce@bulk.example <bounce@bulk.example> on behalf of Streamly <billing@streamly.example>',
  ])('from %j', (from) =>
    expectOriginal({
      subject: 'FW: Your receipt',
      text: `From: ${from}\nSent: 3/3/2026\nSubject: Your\nreceipt\nTo: Sam\n\n${BODY}`,
    }),
  );

  const forward = (from: string, date: string, subject: string, text: string) =>
    `---------- Forwarded message ---------\nFrom: ${from}\nDate: ${date}\nSubject: ${subject}\n\n${text}`;

  test('forwarded twice', () =>
    expectOriginal({
      subject: 'Fwd: Your receipt',
      text: forward(
        'Kim <kim@home.example>',
        'Mar 9, 2026',
        'Fwd: Your receipt',
        forward(FROM, 'Mar 3, 2026', 'Your receipt', BODY),
      ),
    }));

  test('takes 04/03 for the day that comes before the forward', async () => {
    const { letter } = await open({ text: forward(FROM, '04/03/2026 09:12', 'Hi', BODY) });
    expect(letter.date).toBe('2026-03-04');
  });

  test("with only a name does not make the forwarder's address the vendor's", async () => {
    const { envelope, letter } = await open({ text: forward('Streamly', 'Mar 3, 2026', 'Hi', BODY) });
    expect([envelope.from, letter.from?.name]).toEqual([null, 'Streamly']);
  });

  test("is not an invoice's own From, To and Date", async () => {
    const text = 'From: Streamly Ltd\nTo: Sam Okafor\nDate: 3 March 2026\nTotal: $12.99';
    expect(await open({ from: FROM, subject: 'Invoice', text })).toMatchObject({
      envelope: { authentication: 'pass' },
      letter: { text },
    });
  });
});

describe('an attached mail', () => {
  const attach = (draft: MailDraft, contentType = 'message/rfc822') => [
    {
      filename: 'receipt.eml',
      contentType,
      content: buildMail({ subject: 'Your receipt', date: '2026-03-03', text: BODY, ...draft }),
    },
  ];

  test.each(['message/rfc822', 'application/octet-stream'])('as %s', (type) =>
    expectOriginal({ subject: 'Fwd: Your receipt', text: 'For the ledger', attachments: attach({}, type) }),
  );

  test('that had failed authentication still fails', async () => {
    expect((await open({ attachments: attach({ authentication: 'fail' }) })).envelope.authentication).toBe('fail');
  });

  test('in a bounce is not a forward', async () => {
    const { envelope } = await open({ from: 'mailer-daemon@mail.example', attachments: attach({}) });
    expect(envelope).toMatchObject({ automatic: 'bounce', from: { address: 'mailer-daemon@mail.example' } });
  });
});

describe('a group address', () => {
  const from = "'Streamly' via Billing <billing@team.example>";
  test.each<MailDraft>([
    { from, headers: { 'X-Original-From': FROM } },
    { from, headers: { 'X-Original-Sender': VENDOR.address } },
    { from, headers: { 'Reply-To': VENDOR.address } },
    { from: FROM, headers: { 'X-Google-Group-Id': '1' }, authentication: 'none' },
  ])('%j', async (draft) => {
    expect((await open(draft)).envelope).toMatchObject({ from: VENDOR, authentication: 'unknown' });
  });

  test('is not a processor that says "via"', async () => {
    const { envelope } = await open({
      from: 'Streamly via Payhub <receipts@payhub.example>',
      headers: { 'List-Id': 'receipts' },
    });
    expect(envelope).toMatchObject({ from: { address: 'receipts@payhub.example' }, authentication: 'pass' });
  });
});

describe('a reply', () => {
  test.each([
    `Done.\n\nOn Tue, Mar 3, 2026 at 9:12 AM ${MEMBER} wrote:\n> ${BODY}`,
    `Done.\n\nOn Tue, Mar 3, 2026 at 9:12 AM Sam Okafor <\nsam@home.example> wrote:\n\n> ${BODY}`,
    `Am 03.03.26 um 09:12 schrieb Sam Okafor:\n> ${BODY}\n\nDone.`,
    `Done.\nLe mar. 3 mars 2026 à 09:12, ${MEMBER} a écrit :\n${BODY}`,
    `Done.\n2026年3月3日(火) 9:12 ${MEMBER}:\n${BODY}`,
    `Done.\n________________________________\nFrom: ${MEMBER}\nSent: 3 March 2026\nSubject: Cancel\n\n${BODY}`,
    `Done.\n-----Original Message-----\nFrom: ${MEMBER}\n\n${BODY}`,
    `Done.\nOn 3 March 2026, ${MEMBER} wrote:\n> ---------- Forwarded message ---------\n> From: a@other.example\n> \n> ${BODY}`,
  ])('keeps only what is new in %j', async (text) => {
    const opened = await open({
      from: FROM,
      subject: 'Re: Cancel',
      text,
      headers: { 'In-Reply-To': '<1@home.example>' },
    });
    expect(opened).toMatchObject({
      letter: { text: 'Done.', from: VENDOR },
      envelope: { references: ['<1@home.example>'] },
      personalReply: false,
    });
  });
});
