import { readdirSync, readFileSync } from 'node:fs';
import MailComposer from 'nodemailer/lib/mail-composer';
import type { CalendarDate } from '../../values/dates.js';
import { toDecimal } from '../../values/money.js';
import { addressOf, domainOf, YEAR_FOLDER, type ScriptedMember } from './script.js';

/** A mail of the outside world, before it is put into words. */
export interface VendorMail {
  /** A file in `fixtures/year/mail/`, less its ending. Where there is none, the name less its last part. */
  wording: string;
  vendor: string;
  /** The part before the @. */
  sender: string;
  to: ScriptedMember;
  date: CalendarDate;
  number: number;
  next?: CalendarDate;
  price?: number;
  oldPrice?: number;
  values?: Record<string, string | number | undefined>;
}

export const RECEIVER = 'mx.post-office.example';

const MAIL_FOLDER = new URL('mail/', YEAR_FOLDER);
const wordings = new Map<string, { isHtml: boolean; template: string }>();

function wordingOf(name: string): { isHtml: boolean; template: string } {
  if (wordings.size === 0) {
    for (const file of readdirSync(MAIL_FOLDER)) {
      const template = readFileSync(new URL(file, MAIL_FOLDER), 'utf8').replaceAll('\r\n', '\n');
      wordings.set(file.replace(/\.\w+$/, ''), { isHtml: file.endsWith('.html'), template });
    }
  }
  const found = wordings.get(name) ?? wordings.get(name.replace(/\.\w+$/, ''));
  if (!found) throw new Error(`There is no wording "${name}" in ${MAIL_FOLDER.pathname}.`);
  return found;
}

const DATE_FORMATS = Object.entries({
  '': new Intl.DateTimeFormat('en-US', { dateStyle: 'long', timeZone: 'UTC' }),
  ':short': new Intl.DateTimeFormat('en-US', { dateStyle: 'medium', timeZone: 'UTC' }),
  ':german': new Intl.DateTimeFormat('de-DE', { dateStyle: 'medium', timeZone: 'UTC' }),
  ':british': new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' }),
});

function dateValues(name: string, date: CalendarDate | undefined): Record<string, string> {
  if (!date) return {};
  const written = DATE_FORMATS.map(([suffix, format]) => [name + suffix, format.format(new Date(date))] as const);
  return { ...Object.fromEntries(written), [`${name}:iso`]: date };
}

function priceValues(name: string, amountMinor: number | undefined): Record<string, string> {
  if (amountMinor === undefined) return {};
  const decimal = toDecimal({ amountMinor, currency: 'USD' });
  return { [name]: decimal, [`$${name}`]: `$${decimal}`, [`${name}:comma`]: decimal.replace('.', ',') };
}

export function sentAt({ date }: VendorMail): Date {
  return new Date(`${date}T09:00:00Z`);
}

/** Real MIME, with the verdict that a receiver writes on a mail that is what it says. */
export function composeVendorMail(mail: VendorMail): Promise<Buffer> {
  const { vendor, to, number } = mail;
  const domain = domainOf(vendor);
  const values: VendorMail['values'] = {
    ...mail.values,
    vendor,
    domain,
    number,
    name: to.name,
    fullName: to.fullName,
    ...dateValues('date', mail.date),
    ...dateValues('next', mail.next),
    ...priceValues('price', mail.price),
    ...priceValues('oldPrice', mail.oldPrice),
  };
  const { isHtml, template } = wordingOf(mail.wording);
  const filled = template.replace(/\{([$\w:]+)\}/g, (_, name: string) => {
    if (values[name] === undefined) throw new Error(`"${mail.wording}" of ${vendor} on ${mail.date} has no ${name}.`);
    return String(values[name]);
  });
  const [subject = '', , ...body] = filled.split('\n');
  const composer = new MailComposer({
    from: { name: vendor, address: `${mail.sender}@${domain}` },
    to: { name: to.fullName, address: addressOf(to.name) },
    subject: subject.replace('Subject: ', ''),
    date: sentAt(mail),
    messageId: `<${number}@${domain}>`,
    [isHtml ? 'html' : 'text']: body.join('\n'),
    headers: {
      'Authentication-Results': `${RECEIVER}; dkim=pass header.i=@${domain}; dmarc=pass header.from=${domain}`,
    },
    newline: 'win',
  });
  return composer.compile().build();
}
