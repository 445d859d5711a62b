import { expect, test } from 'vitest';
import { discoverServers, type Directory } from '../../../src/providers/imap/discover.js';
import { foldersWorthReading } from '../../../src/providers/imap/folders.js';
import { kindOf } from '../../../src/providers/imap/mail-index.js';
import { presetOfDomain } from '../../../src/providers/imap/presets.js';
import { parseServer, urlOf } from '../../../src/providers/imap/servers.js';
import { presetFor } from '../../../src/providers/imap/state.js';
import { reportOf, verdictOn } from '../../../src/readers/mail/trust/authentication.js';

const discover = (says: Partial<Directory>) =>
  discoverServers('ada@lindqvist.se', {
    page: async () => '',
    exchangers: async () => [],
    services: async () => [],
    ...says,
  });

test('takes a server as people type it, and never with a password in it', () => {
  const typed = ['Mail.Host.example.', 'mail.host.example:143', 'imap://[::1]:1143', 'imaps://2130706433/'];
  expect(typed.map((each) => urlOf('imap', parseServer('imap', each)))).toEqual([
    'imaps://mail.host.example:993',
    'imap://mail.host.example:143',
    'imap://[::1]:1143',
    'imaps://127.0.0.1:993',
  ]);
  for (const wrong of ['smtps://host.example', 'imaps://', 'two words', 'imaps://ada:pw@host.example'])
    expect(() => parseServer('imap', wrong)).toThrow(/^--imap must/);
});

test('a known provider is told by its server, and never by the address alone', () => {
  for (const domain of [
    'gmail.com',
    'icloud.com',
    'fastmail.com',
    'yahoo.co.uk',
    'gmx.de',
    'gmx.com',
    'web.de',
    'proton.me',
  ]) {
    const preset = presetOfDomain(domain)!;
    expect(presetFor(`ada@${domain}`, parseServer('imap', preset.imap))).toBe(preset);
    expect(presetFor(`ada@${domain}`, parseServer('imap', 'imap.gmail.com.host.example'))).toBeUndefined();
  }
});

test("finds a domain's servers in its autoconfig, by its MX, or in its SRV records", async () => {
  const server = (tag: string, type: string, port: number, socket: string) =>
    `<${tag} type="${type}"><hostname>mail.%EMAILDOMAIN%</hostname><port>${port}</port><socketType>${socket}</socketType><username>%EMAILLOCALPART%</username></${tag}>`;
  const listed = [
    server('incomingServer', 'pop3', 995, 'SSL'),
    server('incomingServer', 'imap', 143, 'plain'),
    server('incomingServer', 'imap', 993, 'SSL'),
    server('outgoingServer', 'smtp', 587, 'STARTTLS'),
  ];
  const xml = `<clientConfig><emailProvider id="x">${listed.join('')}</emailProvider></clientConfig>`;
  expect(await discover({ page: async (url) => (url.includes('well-known') ? xml : '<html><p>Hello') })).toEqual({
    imap: 'imaps://mail.lindqvist.se:993',
    smtp: 'smtp://mail.lindqvist.se:587',
    user: 'ada',
  });
  expect(await discover({ exchangers: async () => ['in1-smtp.messagingengine.com'] })).toMatchObject({
    imap: 'imaps://imap.fastmail.com',
  });
  await expect(discover({ exchangers: async () => ['lindqvist-se.mail.protection.outlook.com'] })).rejects.toThrow(
    'connect outlook',
  );
  const services = async (name: string) => [{ name: name.startsWith('_imaps') ? 'post.host.example' : '', port: 993 }];
  expect(await discover({ services })).toEqual({ imap: 'imaps://post.host.example:993' });
  expect(await discover({})).toBeNull();
});

test("reads Gmail's All Mail in place of its labels, and no folder of somebody else's", () => {
  const uses = {
    INBOX: '\\Inbox',
    Bills: '',
    All: '\\All',
    Spam: '\\Junk',
    Drafts: '\\Drafts',
    'shared/kim': '',
    Parent: '\\Noselect',
  };
  const listed = Object.entries(uses).map(([path, specialUse]) => ({ path, specialUse, flags: new Set([specialUse]) }));
  const read = (isGmail: boolean) =>
    foldersWorthReading(listed, { isGmail, foreignPrefixes: ['shared/'] }).map(({ path }) => path);
  expect([read(true), read(false)]).toEqual([
    ['All', 'Spam'],
    ['INBOX', 'Bills', 'Spam'],
  ]);
  const labelled = [['\\Sent'], ['\\Sent', '\\Inbox'], ['\\Draft'], []].map((labels) =>
    kindOf('inbox', { labels: new Set(labels) }),
  );
  expect(labelled).toEqual(['sent', 'inbox', 'drafts', 'inbox']);
});

test.each([
  ['*.icloud.com', ['bimi.icloud.com; bimi=none', 'dmarc.icloud.com; dmarc=pass'], 'pass'],
  ['*.icloud.com', ['noticloud.com; dmarc=pass'], 'unknown'],
  ['*.messagingengine.com', ['mx3.messagingengine.com; dmarc=fail', 'mx3.messagingengine.com; dmarc=pass'], 'fail'],
  ['mx.microsoft.com', ['spf=pass smtp.mailfrom=fernflix.example; dmarc=pass action=none'], 'pass'],
  ['mx.microsoft.com', ['spf=none; dmarc=none', 'mx.microsoft.com 1; dmarc=pass'], 'unknown'],
  ['mail.protonmail.ch', ['mail.protonmail.ch; spf=pass', 'mail.protonmail.ch; dmarc=pass'], 'pass'],
  ['mail.protonmail.ch', ['mail.protonmail.ch; dmarc=pass', 'mail.protonmail.ch; dmarc=none'], 'unknown'],
  ['', ['; dmarc=pass', 'mx.google.com; dmarc=pass'], 'unknown'],
])('with the receiver "%s", %j is %s', (receiver, headers, verdict) => {
  expect(verdictOn(reportOf(headers, receiver), 'help@fernflix.example')).toBe(verdict);
});
