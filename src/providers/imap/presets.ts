import type { Briefing } from '../../ports/sign-in.js';

export interface Preset {
  /** Of its own addresses. */
  domains: RegExp;
  /** Of its servers, and of the MX of a domain whose mail it keeps. */
  hosts: RegExp;
  imap: string;
  smtp: string;
  /** Its IMAP server wants only the part of its own addresses before the @. */
  isUserLocalPart?: boolean;
  receiver: string;
  /** It puts a copy of what is sent in Sent by itself. */
  filesSentMail?: boolean;
  /** It shuts out a mailbox that downloads too much in a day. */
  limitsDownloads?: boolean;
  help: Briefing['help'];
}

const GMX_HELP = {
  steps:
    "In GMX's mail settings, allow POP3 and IMAP access. With two-factor sign-in, make an application-specific password under Security; without it, use your own.",
};

const PRESETS: readonly Preset[] = [
  {
    domains: /^(gmail|googlemail)\.com$/,
    hosts: /(^|\.)(gmail|googlemail|google)\.com$/,
    imap: 'imaps://imap.gmail.com',
    smtp: 'smtps://smtp.gmail.com',
    receiver: 'mx.google.com',
    filesSentMail: true,
    limitsDownloads: true,
    help: {
      steps:
        'Turn on 2-Step Verification in your Google Account. Then make an app password called Renewals, and copy its 16 letters.',
      link: 'https://myaccount.google.com/apppasswords',
    },
  },
  {
    domains: /^(icloud|me|mac)\.com$/,
    hosts: /\.mail\.(me|icloud)\.com$/,
    imap: 'imaps://imap.mail.me.com',
    smtp: 'smtp://smtp.mail.me.com:587',
    isUserLocalPart: true,
    receiver: '*.icloud.com',
    help: {
      steps:
        'In your Apple Account, open Sign-In and Security, then App-Specific Passwords, and make one called Renewals.',
      link: 'https://account.apple.com',
    },
  },
  {
    domains: /^fastmail\.(com|fm|net|org|de|fr|nl|co\.uk|com\.au)$/,
    hosts: /\.(fastmail|messagingengine)\.com$/,
    imap: 'imaps://imap.fastmail.com',
    smtp: 'smtps://smtp.fastmail.com',
    receiver: '*.messagingengine.com',
    help: {
      steps:
        "In Fastmail's settings, open Privacy & Security, and make an app password with access to mail. The Basic plan has none.",
      link: 'https://app.fastmail.com/settings/security',
    },
  },
  {
    domains: /^(yahoo\.(com|ca|de|es|fr|ie|in|it|se|co\.(uk|in|nz)|com\.(ar|au|br|mx|sg))|ymail\.com|rocketmail\.com)$/,
    hosts: /\.mail\.yahoo\.com$/,
    imap: 'imaps://imap.mail.yahoo.com',
    smtp: 'smtps://smtp.mail.yahoo.com',
    receiver: '*.yahoo.com',
    filesSentMail: true,
    help: {
      steps: "On Yahoo's Account Security page, choose to create an app password, and call it Renewals.",
      link: 'https://login.yahoo.com/account/security',
    },
  },
  {
    domains: /^gmx\.(net|de|at|ch)$/,
    hosts: /\.gmx\.net$/,
    imap: 'imaps://imap.gmx.net',
    smtp: 'smtps://mail.gmx.net',
    receiver: 'gmx.net',
    help: GMX_HELP,
  },
  {
    domains: /^gmx\.(com|us|fr|es|co\.uk)$/,
    hosts: /\.gmx\.com$/,
    imap: 'imaps://imap.gmx.com',
    smtp: 'smtps://mail.gmx.com',
    receiver: 'gmx.net',
    help: GMX_HELP,
  },
  {
    domains: /^web\.de$/,
    hosts: /\.web\.de$/,
    imap: 'imaps://imap.web.de',
    smtp: 'smtp://smtp.web.de:587',
    isUserLocalPart: true,
    receiver: 'web.de',
    help: { steps: GMX_HELP.steps.replace('GMX', 'WEB.DE') },
  },
  {
    domains: /^(proton\.me|protonmail\.(com|ch)|pm\.me)$/,
    hosts: /\.protonmail\.ch$/,
    imap: 'imap://127.0.0.1:1143',
    smtp: 'smtp://127.0.0.1:1025',
    receiver: 'mail.protonmail.ch',
    filesSentMail: true,
    help: {
      steps:
        'Run Proton Mail Bridge on the machine that runs Renewals, and copy the password that Bridge shows for this address.',
      link: 'https://proton.me/mail/bridge',
    },
  },
];

export const ANY_HOST_HELP = {
  steps: 'If your provider offers app passwords, make one for Renewals. Otherwise use the password of the mailbox.',
};

/** Microsoft takes no password over IMAP. */
export const MICROSOFT =
  /^(outlook|hotmail|live|msn)\.(\w{2,3}|com?\.\w\w)$|\.(outlook|office365)\.com$|\.mx\.microsoft$/;

export function presetOfDomain(domain: string): Preset | undefined {
  return PRESETS.find(({ domains }) => domains.test(domain));
}

export function presetOfHost(host: string): Preset | undefined {
  return PRESETS.find(({ hosts }) => hosts.test(host));
}
