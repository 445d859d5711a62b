import { describe, expect, test } from 'vitest';
import { openMail, readMail } from '../../../../src/readers/mail/read-mail.js';
import { impersonationBy } from '../../../../src/readers/mail/trust/impersonation.js';
import { allVendors } from '../../../../src/values/catalogue/catalogue.js';
import { buildMail, type MailDraft } from '../../../support/mail-builder.js';

const TEXT =
  'Your subscription has renewed. We charged $15.49 for your monthly plan. Next billing date: April 1, 2026.';
const read = (draft: MailDraft) =>
  readMail(buildMail({ subject: 'Your subscription receipt', text: TEXT, ...draft }), { homeCurrency: 'USD' });

describe('authentication', () => {
  const gmail = (results: string) => `mx.google.com; ${results}`;
  const pass = gmail('dmarc=pass (p=REJECT) header.from=streamly.example');
  const fail = gmail('dmarc=fail (p=NONE) header.from=streamly.example');

  test.each([
    ['pass', [pass]],
    ['pass', [pass, fail]],
    ['pass', [gmail('spf=fail smtp.mailfrom=relay.example; dkim=pass; dmarc=pass header.from=streamly.example')]],
    ['fail', [fail, pass]],
    ['fail', ['relay.example; dmarc=pass header.from=streamly.example', fail]],
    ['fail', [gmail('spf=fail smtp.mailfrom=streamly.example')]],
    ['unknown', []],
    ['unknown', ['relay.example; dmarc=pass header.from=streamly.example']],
    ['unknown', ['mx.google.com.relay.example; dmarc=pass header.from=streamly.example']],
    ['unknown', [gmail('dkim=pass header.i=@bulk.example; dmarc=fail (p=NONE sp=NONE dis=NONE)')]],
    ['unknown', [gmail('arc=pass (i=1); dmarc=fail (p=REJECT arc=pass)')]],
    ['fail', [gmail('dkim=pass header.i=@bulk.example; dmarc=fail (p=REJECT sp=NONE dis=NONE)')]],
    ['unknown', [gmail('spf=none'), pass]],
    ['unknown', [gmail('dmarc=pass header.from=other.example')]],
    ['unknown', [gmail('dkim=pass header.i=@bulk.example; spf=pass smtp.mailfrom=bulk.example')]],
    ['unknown', [gmail('spf=softfail smtp.mailfrom=streamly.example')]],
    ['unknown', [gmail('dmarc=temperror header.from=streamly.example')]],
    ['unknown', [gmail('arc=pass (i=1; dmarc=pass (nested) header.from=streamly.example); spf=none')]],
    ['unknown', [gmail('spf=pass smtp.mailfrom="; dmarc=pass header.from=streamly.example "@other.example')]],
  ])('is %s for %j', async (expected, results) => {
    const headers = { 'ARC-Authentication-Results': `i=1; ${pass}`, 'Authentication-Results': results };
    expect(
      (await openMail(buildMail({ authentication: 'none', headers }), 'mx.google.com')).envelope.authentication,
    ).toBe(expected);
  });

  test.each([
    ['fail', ['spf=fail (sender IP is 192.0.2.1); dkim=none; dmarc=fail action=none header.from=streamly.example']],
    ['unknown', ['mx.other.example; dmarc=none', pass]],
    ['fail', ['mx.other.example; dmarc=fail header.from=streamly.example', pass]],
    ['pass', ['mx.other.example; dmarc=pass header.from=streamly.example', fail]],
    ['pass', ['bimi.post.example; bimi=none', 'dmarc.post.example; dmarc=pass header.from=streamly.example']],
    ['unknown', ['dmarc.post.example; dmarc=none', 'spf.post.example; spf=pass', 'x.post.example; dmarc=pass']],
    ['unknown', ['mx.post.example; dmarc=fail policy.published-domain-policy=none', 'mx.post.example; spf=pass']],
  ])('in a file, where the topmost receiver counts, is %s for %j', async (expected, results) => {
    const headers = { 'Authentication-Results': results };
    expect((await openMail(buildMail({ authentication: 'none', headers }))).envelope.authentication).toBe(expected);
  });

  test.each([
    ['unknown', { 'Authentication-Results': `${fail}; arc=pass` }],
    ['fail', { 'Authentication-Results': fail }],
    ['fail', { 'Authentication-Results': pass, 'X-Original-Authentication-Results': fail }],
  ])('through a group is %s for %j', async (expected, results) => {
    const headers = { 'X-Google-Group-Id': '1', ...results };
    expect((await openMail(buildMail({ authentication: 'none', headers }))).envelope.authentication).toBe(expected);
  });

  test('that fails makes a mail suspect, also a forward', async () => {
    const text = `---------- Forwarded message ---------\nFrom: Streamly <billing@streamly.example>\n\n${TEXT}`;
    for (const reading of [await read({ authentication: 'fail' }), await read({ authentication: 'fail', text })]) {
      expect(reading).toMatchObject({
        verdict: 'suspect',
        notices: [],
        reason: expect.stringContaining('authentication'),
      });
    }
  });
});

describe('posing as a known vendor', () => {
  test.each([
    'Netflix <info@netfl1x.example>',
    'Netflix <info@netfilx.example>',
    'Netflix <info@netflixx.example>',
    'Netflix <info@netflix-billing.example>',
    'Netflix <info@netflix.com.accounts.example>',
    'Netflix <info@netflix.top>',
    'Netflix <info@unrelated.example>',
    'Netflix Billing Team <someone@gmail.com>',
    'N\u0435tflix <info@unrelated.example>',
    'Net\u200bflix <info@unrelated.example>',
    '"info@netflix.com" <info@unrelated.example>',
    'Billing <info@xn--ntflix-3of.example>',
    'Accounts <info@netflix-billing.example>',
    'Disney+ <info@unrelated.example>',
    'PayPal <service@paypa1.example>',
    'Adobe <billing@adobe-renewals.example>',
    'Zoom <billing@unrelated.example>',
  ])('%s is suspect, though its own domain authenticates', async (from) => {
    expect(await read({ from })).toMatchObject({
      verdict: 'suspect',
      notices: [],
      reason: expect.stringContaining('poses as'),
    });
  });

  test('a forwarded look-alike is still one', async () => {
    const text = `---------- Forwarded message ---------\nFrom: Netflix <info@netfl1x.example>\n\n${TEXT}`;
    expect((await read({ from: 'sam@home.example', text })).verdict).toBe('suspect');
  });

  test.each([
    ['https://www.netflix.com/cancelplan', 'https://www.netflix.com/cancelplan'],
    ['https://unrelated.example/cancel', undefined],
  ])('a forward that links to %s offers %s', async (link, offered) => {
    const text = `---------- Forwarded message ---------\nFrom: Netflix <info@netflix.com>\n\n${TEXT}\nCancel your subscription: ${link}`;
    const { notices } = await read({ from: 'someone@unrelated.example', text });
    expect(notices.map(({ cancelUrl }) => cancelUrl)).toEqual([offered]);
  });

  test('a link to the real site does not excuse a look-alike', async () => {
    const text = `${TEXT}\nhttps://netflix.com/help`;
    expect((await read({ from: 'Netflix <info@netflix-billing.example>', text })).verdict).toBe('suspect');
  });
});

describe('no false alarm', () => {
  test.each([
    ['Netflix <info@mailer.netflix.com>', 'pass', ''],
    ['Netflix <invoice@stripe.com>', 'pass', ''],
    ['Sky Dental <billing@skydental.example>', 'pass', ''],
    ['Max Weber <max@weber.example>', 'pass', ''],
    ['Notion Yoga <billing@notion-yoga.example>', 'pass', ''],
    ['Canvas <billing@canvas.example>', 'pass', ''],
    ['Netflix <info@netflix.co.jp>', 'unknown', ''],
    ['Netflix <info@netflixmail.example>', 'unknown', 'https://www.netflix.com/account https://social.example/netflix'],
    ['Netflix <info@trynetflix.example>', 'unknown', 'https://www.netflix.com/account'],
    ['Planet Fitness <no-reply@abcfitness.com>', 'unknown', ''],
    ['Netflix <alerts@fern-example.bank>', 'unknown', ''],
    ['Notion <support@notion.zendesk.com>', 'unknown', ''],
    ['Peacock <billing@peacock-gardens.example>', 'unknown', ''],
    ['Max <max@weber.example>', 'unknown', ''],
  ])('%s is read, with a sender that is %s', async (from, authentication, links) => {
    expect(await read({ from, text: `${TEXT}\n${links}` })).toMatchObject({
      verdict: 'read',
      envelope: { authentication },
    });
  });

  test('a forward, a group and a file with no result', async () => {
    const from = 'Netflix <info@netflix.com>';
    for (const draft of [
      { from, authentication: 'none' as const },
      {
        from: 'Max <max@gmail.com>',
        text: `---------- Forwarded message ---------\nFrom: ${from}\n\n${TEXT}\nhttps://max.com`,
      },
      { from: 'sam@home.example', subject: 'Fwd: Your Netflix receipt' },
      { from: "'Netflix' via Billing <billing@team.example>", headers: { 'X-Original-From': from } },
    ]) {
      expect(await read(draft)).toMatchObject({ verdict: 'read', envelope: { authentication: 'unknown' } });
    }
  });

  test('every catalogue vendor, under each of its names, from each of its domains', async () => {
    const { letter } = await openMail(buildMail({ text: TEXT }));
    const doubted = allVendors().flatMap(({ name, aliases, domains }) =>
      [name, ...aliases]
        .flatMap((written) => domains.map((domain) => ({ name: written, address: `billing@mail.${domain}` })))
        .filter((sender) => impersonationBy(sender, letter, [name]).is !== 'clear'),
    );
    expect(doubted).toEqual([]);
  });
});
