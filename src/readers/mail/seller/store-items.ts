import { vendorByName } from '../../../values/catalogue/catalogue.js';
import type { Amount } from '../roles/amount-roles.js';
import type { MailText } from '../text/mail-text.js';
import { contains, overlaps, type Span } from '../../language/span.js';
import type { Read, Values } from '../roles/values.js';

/** One entry of a receipt. An app store's may list several vendors. */
export interface StoreItem {
  span: Span;
  price: Amount;
  /** Null where the line names only a plan, as for the store's own services. */
  app: Read<string> | null;
  plan: Read<string>;
  recurs: boolean;
}

const MAX_LINES = 7;
const MAX_ITEMS = 20;
const EVENTS = ['upcoming', 'ending', 'failed', 'priceChange', 'cancelled', 'started'] as const;
const DEVELOPER = /\) \(?(?:by|de|von|di|van|av|par|por|od) [^()]+\)?$/;
const SERIAL_NUMBER = /[A-Z\d]{8}/;
const SHELF = /^(?:(?:mac )?app store|itunes( store)?|apple services|google play)(?:\t|$)/;

/** An order number, an address or a heading: what stands above the first item. */
function isHeading(mail: MailText, line: Span): boolean {
  const words = mail.foldedWords(line);
  if (SHELF.test(words) || /@|\d{6}|[:.!]$|^DZ+$/.test(words) || words.length > 100) return true;
  const endsInPrice = mail.cues('price', line).some(({ end }) => end === line.end) && words.length < 30;
  return (
    ((words.includes('\t') && mail.says('price', line)) || endsInPrice) &&
    !mail.amounts.some((amount) => contains(line, amount))
  );
}

function linesOf(mail: MailText, price: Amount, floor: number): Span[] {
  const lines = [mail.line(price)];
  for (let line = mail.lineAbove(price); line && lines.length <= MAX_LINES; line = mail.lineAbove(line)) {
    if (line.start < floor || isHeading(mail, line)) break;
    lines.unshift(line);
  }
  return lines;
}

/** The line's first cell, unless that is only a cadence, a date or a price. */
export function titleOf({ mail, cadences, dates }: Values, line: Span): Read<string> | null {
  const amount = mail.amounts.find((other) => contains(line, other));
  const cell = mail.words({ start: line.start, end: amount?.start ?? line.end }).split('\t')[0] ?? '';
  const span = { start: line.start, end: line.start + cell.length };
  const onlyCadence = cadences.some(
    (cadence) => overlaps(cadence, span) && cadence.end - cadence.start >= cell.trim().length - 2,
  );
  if (onlyCadence || dates.some((date) => overlaps(date, span)) || !/\p{L}{2}/u.test(cell)) return null;
  return { value: cell.trim().slice(0, 100), evidence: span };
}

/** "RISE: Sleep Tracker" is sold as RISE. */
export function appName(title: string): string {
  return (title.split(/: | [-–—] |, | \(/)[0] ?? title).replace(/[®™]/g, '').trim();
}

function itemOf(values: Values, price: Amount, lines: Span[]): StoreItem | null {
  const { mail, cadences, dates } = values;
  // The lines that say "monthly" or "renews" follow the name. Whatever comes after them is a device or a link.
  const marks = [...cadences, ...dates.filter(({ role }) => role === 'renewsOn'), ...mail.statements('recurring')];
  const marked = lines.findIndex((line) => marks.some((mark) => contains(line, mark)));
  const head = marked < 0 ? lines : lines.slice(Math.max(0, marked - 2), marked + 1);
  // The store's own product opens with the store's name, and may have a description and a serial number under it.
  const store = mail.letter.from?.name.split(' ')[0] ?? '';
  const own = lines.find(
    (line) =>
      store !== '' &&
      mail.words(line).startsWith(store) &&
      mail.words(line) !== store &&
      !mail.words(line).endsWith(':'),
  );
  const [first, second] = (own && !head.includes(own) ? [own] : head).flatMap((line) => titleOf(values, line) ?? []);
  if (!first) return null;
  const span = { start: first.evidence.start, end: mail.line(price).end };
  const bracketed = second ? null : /^(.+) \(([^()]+(?:\([^()]+\))?)\)$/.exec(first.value.replace(DEVELOPER, ')'));
  const bracket = first.evidence.start + (bracketed?.[1]?.length ?? 0) + 2;
  const [, plan, app] = bracketed && !marks.some(({ start }) => start === bracket) ? bracketed : [];
  if (plan && app && !SERIAL_NUMBER.test(app))
    return {
      span,
      price,
      recurs: marked >= 0,
      app: { ...first, value: appName(app) },
      plan: { ...first, value: plan },
    };
  const named =
    second !== undefined ||
    appName(first.value) !== first.value.replace(/ \(.*/, '') ||
    vendorByName(appName(first.value)) !== null;
  return {
    span,
    price,
    recurs: marked >= 0,
    app: named ? { ...first, value: appName(first.value) } : null,
    plan: second ?? first,
  };
}

function isTitle(mail: MailText, line: Span): boolean {
  return (
    !EVENTS.some((event) => mail.says(event, line)) &&
    !/\t|,$/.test(mail.words(line)) &&
    !mail.words(mail.subject).includes(mail.words(line))
  );
}

/** The app that a store's letter names between its heading and its greeting, where no price stands with it. */
export function appAboveGreeting(mail: MailText): Read<string> | null {
  const lines: Span[] = [];
  for (let line = mail.lineBelow(mail.subject); line && lines.length < MAX_LINES; line = mail.lineBelow(line)) {
    if (/^.{2,40}[,，]$/.test(mail.words(line))) {
      const title = lines.find((above) => isTitle(mail, above) && !isHeading(mail, above));
      return title && title !== lines[0] ? { value: appName(mail.words(title)), evidence: title } : null;
    }
    lines.push(line);
  }
  return null;
}

/** A store's reminder has no table. It opens with a heading, the app, the plan and the price, a line each. */
function headedItem(values: Values): StoreItem[] {
  const { mail, amounts } = values;
  const price = amounts.find(
    (amount) => mail.line(amount).end - mail.line(amount).start < 40 && amount.start < mail.subject.end + 400,
  );
  if (!price) return [];
  const lines = linesOf(mail, price, 0).filter((line) => isTitle(mail, line));
  const item = itemOf(values, price, lines);
  return item ? [item] : [];
}

/** The priced lines above the totals. */
export function readStoreItems(values: Values): StoreItem[] {
  const { mail, amounts } = values;
  const totals = amounts.find(({ role }) => role === 'subtotal' || role === 'total');
  if (!totals) return headedItem(values);
  const items: StoreItem[] = [];
  let floor = 0;
  for (const price of amounts.filter(({ end }) => end <= totals.evidence.start).slice(0, MAX_ITEMS)) {
    const line = mail.line(price);
    const endsLine = line.end - price.end < 14 && !/[.。]$/.test(mail.words(line));
    const item =
      endsLine &&
      price.role !== 'tax' &&
      !mail.says('tax', line) &&
      !price.negative &&
      !price.incidental &&
      line.start >= floor
        ? itemOf(values, price, linesOf(mail, price, floor))
        : null;
    if (item) items.push(item);
    floor = line.end;
  }
  return items;
}
