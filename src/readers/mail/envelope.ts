import { isMailAddress, senderOf } from '../../values/addresses.js';
import { dateFromParts, type CalendarDate } from '../../values/dates.js';
import type { Envelope } from './mail.js';
import { printable, type MailHeaders, type Sender } from '../formats/mime/headers.js';
import { backs, reportOf, verdictOn } from './trust/authentication.js';
import { relayOf, type Relay } from './unwrap/relay.js';
import { AUTO_REPLY_SUBJECT } from './unwrap/mail-programs.js';

const MAX_SUBJECT_LENGTH = 500;
const MAX_REFERENCES = 50;
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');

/** The instant of a Date header, and its day where it was written. */
function parseDate(value: string): { instant: Date; day: CalendarDate } | null {
  const written = value.slice(0, 100).replace(/\(.*/, '').trim();
  const [, day, month = '', year = ''] = /(\d{1,2})[ -]+([a-z]{3})[a-z]*[ -]+(\d{2,4})\b/i.exec(written) ?? [];
  const fullYear = Number(year) + (year.length === 2 ? (Number(year) < 70 ? 2000 : 1900) : 0);
  const stated = dateFromParts(fullYear, MONTHS.indexOf(month.toLowerCase()) + 1, Number(day));
  if (day && !stated) return null;
  // Without a zone, JavaScript would take this machine's.
  const hasZone = /(?:[+-]\d\d:?\d\d|\dZ|\b(?:GMT|UTC?|[ECMP][SD]T))$/i.test(written);
  const instant = new Date(hasZone ? written : `${written.replace(/ [a-z]{3,5}$/i, '').replace(/(\d)T/, '$1 ')} UTC`);
  if (!/\d{4}/.test(written + (stated ?? '')) || !(instant.getTime() > 0) || instant.getUTCFullYear() > 2200)
    return null;
  return { instant, day: stated ?? /^\d{4}-\d\d-\d\d/.exec(written)?.[0] ?? instant.toISOString().slice(0, 10) };
}

/** From the Date header, or failing that from when the mail was received. */
export function dateOf(headers: MailHeaders): { instant: Date; day: CalendarDate } | null {
  return parseDate(headers.get('date')) ?? parseDate(headers.get('received').split(';').at(-1)?.trim() ?? '');
}

function messageIdsIn(value: string): string[] {
  return value.match(/<[!-;=?-~]{1,900}>/g) ?? [];
}

function automaticKind(headers: MailHeaders, address: string, subject: string): Envelope['automatic'] {
  const reportsDelivery =
    headers.token('content-type') === 'multipart/report' && /delivery-status/i.test(headers.get('content-type'));
  // Small vendors send receipts as postmaster, which is a mailing service's default name.
  const isDaemon =
    address.startsWith('mailer-daemon@') ||
    (address.startsWith('postmaster@') && (headers.get('return-path') === '<>' || /deliver|returned/i.test(subject)));
  if (reportsDelivery || headers.has('x-failed-recipients') || isDaemon) {
    return 'bounce';
  }
  // Not `auto-generated`, which marks receipts.
  const repliesItself =
    headers.token('auto-submitted') === 'auto-replied' ||
    headers.token('precedence') === 'auto_reply' ||
    headers.has('x-autoreply') ||
    headers.has('x-autorespond') ||
    AUTO_REPLY_SUBJECT.test(subject);
  return repliesItself ? 'auto_reply' : null;
}

export function isBulk(headers: MailHeaders): boolean {
  return (
    headers.has('list-unsubscribe') ||
    headers.has('list-id') ||
    /^(?:bulk|list|junk)$/.test(headers.token('precedence'))
  );
}

function proofOf(
  headers: MailHeaders,
  written: string,
  relay: Relay | null,
  receiver: string | undefined,
): Pick<Envelope, 'authentication' | 'isFromCredible' | 'couriers'> {
  const report = reportOf(headers.all('authentication-results'), receiver);
  const verdict = verdictOn(report, written);
  // With two From headers, the one that was checked may not be the one that is shown.
  const isPlain = headers.all('from').length <= 1;
  const direct = verdict === 'pass' && !isPlain ? 'unknown' : verdict;
  const atGroup = relay && reportOf(headers.all('x-original-authentication-results'));
  const recorded = verdictOn(atGroup, relay?.sender.address ?? '');
  // A group that changes nothing leaves the sender's own proof whole.
  if (!relay || (relay.sender.address === written && direct === 'pass' && recorded !== 'fail')) {
    const isFromCredible = report === null || (isPlain && (direct === 'pass' || backs(report, written)));
    return { authentication: direct, isFromCredible, couriers: {} };
  }
  return {
    authentication: direct === 'fail' || recorded === 'fail' ? 'fail' : 'unknown',
    isFromCredible: backs(atGroup, relay.sender.address),
    couriers: { group: { address: relay.group, isProven: isPlain && backs(report, relay.group), verdict: recorded } },
  };
}

/** Those at the start of a header, each once. */
export function addressesIn(value: string): string[] {
  return [
    ...new Set(
      value
        .slice(0, MAX_SUBJECT_LENGTH)
        .toLowerCase()
        .match(/[\w.+-]{1,64}@[\w.-]{1,253}/g),
    ),
  ];
}

/** Mail to many, or to the vendor's own list with its readers in blind copy, names nobody's account. */
function recipientOf(headers: MailHeaders, from: Sender | null): string | null {
  const address = headers.sender('to')?.address ?? '';
  const isOne = isMailAddress(address) && addressesIn(headers.get('to')).length === 1;
  return isOne && senderOf(address) !== senderOf(from?.address ?? '') ? address : null;
}

/** What one mail's own headers say, seen through a group address. Message ids keep their angle brackets. */
export function envelopeOf(headers: MailHeaders, receiver?: string): Envelope {
  const written = headers.sender('from');
  const relay = written && relayOf(headers, written);
  const subject = headers.text('subject').slice(0, MAX_SUBJECT_LENGTH);
  const id = headers.text('message-id');
  const references = messageIdsIn(`${headers.get('in-reply-to')} ${headers.get('references')}`).map(printable);
  return {
    messageId: messageIdsIn(id)[0] ?? (id.slice(0, 900) || null),
    subject,
    sentAt: dateOf(headers)?.instant ?? null,
    from: relay ? relay.sender : written,
    replyTo: relay ? relay.replyTo : (headers.sender('reply-to')?.address ?? null),
    to: recipientOf(headers, relay ? relay.sender : written),
    ...proofOf(headers, written?.address ?? '', relay, receiver),
    references: [...new Set(references)].slice(0, MAX_REFERENCES),
    automatic: automaticKind(headers, written?.address ?? '', subject),
  };
}
