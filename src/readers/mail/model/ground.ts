import { isMailAddress, safeLink } from '../../../values/addresses.js';
import { sendsFrom, vendorByName } from '../../../values/catalogue/catalogue.js';
import { bareName } from '../../../values/catalogue/spelling.js';
import { intermediaryByDomain } from '../../../values/intermediaries.js';
import type { LaterPrice, Notice, NoticeDetails } from '../../../values/notice.js';
import type { Letter } from '../mail.js';
import { printable } from '../../formats/mime/headers.js';
import { domainParts } from '../trust/domains.js';
import { flatten, QuotedValues } from './quoted-values.js';

const MAX_NOTICES = 20;
const MAX_NAME_LENGTH = 100;
const AMOUNTS = ['previousAmountMinor', 'regularAmountMinor', 'taxMinor'] as const;
const DATES = ['chargedOn', 'effectiveOn', 'termEnd'] as const;
const REFERENCES = ['invoiceNumber', 'accountRef'] as const;
const FLAGS = ['prorated', 'metered', 'renewsItself', 'chosenByMember', 'forNonPayment'] as const;

function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
}

/** The name if the mail has it, however it is spaced and capitalised. */
function nameIn(name: string | null, mail: string): string | null {
  const tidy = printable(name ?? '');
  const letters = lettersOf(flatten(tidy));
  const isThere = letters !== '' && (mail.includes(letters) || mail.includes(bareName(tidy) || letters));
  return isThere && tidy.length <= MAX_NAME_LENGTH ? tidy : null;
}

function waysToReach({ cancelUrl, contactAddress }: Notice, { links, text }: Letter): NoticeDetails {
  // Whole words only: a link's first half or an address's last half may be somebody else's.
  const words = new Set([
    ...links.map(({ url }) => url.replace(/^mailto:([^?]*).*/i, '$1')),
    ...text.split(/[\s<>()[\]"]+/).map((word) => word.replace(/^mailto:|[.,;:!?。]{1,3}$/g, '')),
  ]);
  const link = cancelUrl && words.has(cancelUrl) ? safeLink(cancelUrl) : null;
  const address = contactAddress?.toLowerCase() ?? '';
  const hasAddress = isMailAddress(address) && [...words].some((word) => word.toLowerCase() === address);
  return { ...(link && { cancelUrl: link.url }), ...(hasAddress && { contactAddress: address }) };
}

function laterPriceOf({ laterPrice, currency, quotes }: Notice, mail: QuotedValues): LaterPrice | null {
  if (!laterPrice || !currency || !mail.holdsAmount(quotes.laterPrice, laterPrice.amountMinor, currency)) return null;
  const { amountMinor, from, afterCharges } = laterPrice;
  return {
    amountMinor,
    from: from && mail.holdsDate(quotes.laterFrom ?? quotes.laterPrice, from) ? from : null,
    afterCharges: mail.has(quotes.laterAfterCharges ?? quotes.laterPrice) ? afterCharges : null,
  };
}

function detailsOf(claim: Notice, mail: QuotedValues): NoticeDetails {
  const { quotes, currency, noticePeriod, seats, instalment } = claim;
  const details: NoticeDetails = {};
  for (const field of AMOUNTS) {
    const value = claim[field];
    if (value !== undefined && currency && mail.holdsAmount(quotes[field], value, currency)) details[field] = value;
  }
  for (const field of DATES) {
    const value = claim[field];
    if (value && mail.holdsDate(quotes[field], value)) details[field] = value;
  }
  for (const field of REFERENCES) {
    const value = printable(claim[field] ?? '');
    if (value.length <= MAX_NAME_LENGTH && mail.has(value)) details[field] = value;
  }
  for (const flag of FLAGS) if (claim[flag] !== undefined) details[flag] = claim[flag];
  if (noticePeriod && mail.has(quotes.noticePeriod)) details.noticePeriod = noticePeriod;
  if (seats && mail.holdsCount(quotes.seats, seats)) details.seats = seats;
  if (instalment && [instalment.number, instalment.of].every((count) => mail.holdsCount(quotes.instalment, count))) {
    details.instalment = instalment;
  }
  const laterPrice = laterPriceOf(claim, mail);
  return laterPrice ? { ...details, laterPrice } : details;
}

function groundOne(claim: Notice, letter: Letter, mail: QuotedValues, letters: string): Notice | null {
  const { quotes, amountMinor, currency, interval, nextDate } = claim;
  const address = letter.from?.address ?? '';
  const known = vendorByName(claim.vendor);
  const isSender = known !== null && sendsFrom(known, address);
  const intermediary = isSender ? null : intermediaryByDomain(address);
  const senderName = intermediary ? '' : letter.from?.name || domainParts(address).label;
  const vendor = nameIn(claim.vendor, letters) ?? (isSender ? known.name : senderName.slice(0, MAX_NAME_LENGTH));
  if (vendor === '') return null;

  const hasAmount =
    amountMinor !== null && currency !== null && mail.holdsAmount(quotes.amountMinor, amountMinor, currency);
  const details = detailsOf(claim, mail);
  const hasMoney = hasAmount || details.laterPrice !== undefined || AMOUNTS.some((field) => field in details);
  const values = {
    ...details,
    ...waysToReach(claim, letter),
    ...(intermediary && { intermediary: intermediary.key }),
    kind: claim.kind,
    vendor,
    plan: nameIn(claim.plan, letters),
    amountMinor: hasAmount ? amountMinor : null,
    currency: hasMoney ? currency : null,
    interval: mail.has(quotes.interval) ? interval : null,
    nextDate: nextDate && mail.holdsDate(quotes.nextDate, nextDate) ? nextDate : null,
  };
  const kept = Object.entries(values).filter(([field, value]) => value !== null && mail.has(quotes[field]));
  return { ...values, quotes: Object.fromEntries(kept.map(([field]) => [field, printable(quotes[field] ?? '')])) };
}

/** Builds each notice anew from those of a model's claims that the letter bears out. */
export function groundNotices(claims: Notice[], letter: Letter): Notice[] {
  const mail = new QuotedValues(letter);
  const letters = lettersOf(`${flatten(letter.from?.name ?? '')} ${letter.from?.address ?? ''} ${mail.text}`);
  const notices = claims.slice(0, MAX_NOTICES).flatMap((claim) => groundOne(claim, letter, mail, letters) ?? []);
  return [...new Map(notices.map((notice) => [JSON.stringify(notice), notice])).values()];
}
