import { z } from 'zod';
import { intervalOf, isInterval, splitInterval, type Interval } from '../../values/cadence.js';
import { isCalendarDate } from '../../values/dates.js';
import { isCurrency, toMinor } from '../../values/money.js';
import { NOTICE_KINDS, type Notice, type NoticeDetails } from '../../values/notice.js';

const DETAILS = [
  'chargedOn',
  'effectiveOn',
  'termEnd',
  'previousAmount',
  'regularAmount',
  'tax',
  'laterAmount',
  'laterFrom',
  'laterAfterCharges',
  'noticePeriod',
  'seats',
  'instalment',
  'invoiceNumber',
  'accountRef',
  'cancelUrl',
  'contactAddress',
] as const;
const FLAGS = ['prorated', 'metered', 'doesNotRenew', 'chosenByMember', 'forNonPayment'] as const;

const quoted = (): z.ZodNullable<z.ZodType<{ quote: string; value: string }>> =>
  z.object({ quote: z.string(), value: z.string() }).nullable();

// The rarer values are a list, because the API allows a schema only a few nullable and optional fields.
const QuotedValue = z.object({
  kind: z.enum(NOTICE_KINDS),
  vendor: z.string(),
  plan: z.string().nullable(),
  amount: quoted(),
  currency: z.string().nullable(),
  interval: quoted(),
  nextDate: quoted(),
  details: z.array(z.object({ field: z.enum(DETAILS), quote: z.string(), value: z.string() })),
  flags: z.array(z.enum(FLAGS)),
});

export const ReadingAnswer = z.object({ notices: z.array(QuotedValue) });

type QuotedValue = z.infer<typeof QuotedValue>;

const QUOTE_NAMES: Partial<Record<string, string>> = {
  previousAmount: 'previousAmountMinor',
  regularAmount: 'regularAmountMinor',
  tax: 'taxMinor',
  laterAmount: 'laterPrice',
};

function asMinor(text: string | undefined, currency: string | null): number | undefined {
  return (text && currency ? toMinor(text.replace(/^-/, ''), currency) : null) ?? undefined;
}

function asDate(text: string = ''): string | undefined {
  return isCalendarDate(text) ? text : undefined;
}

function asCount(text: string = ''): number | undefined {
  return /^[1-9]\d{0,5}$/.test(text) ? Number(text) : undefined;
}

function asInterval(text: string = ''): Interval | undefined {
  if (!isInterval(text)) return undefined;
  const { count, unit } = splitInterval(text);
  return intervalOf(count, unit);
}

function detailsOf({ details, flags }: QuotedValue, currency: string | null): NoticeDetails {
  const stated = new Map(details.map(({ field, value }) => [field, value.trim()]));
  const later = asMinor(stated.get('laterAmount'), currency);
  const [number, of] = (stated.get('instalment') ?? '').split('/').map((part) => asCount(part));
  return {
    chargedOn: asDate(stated.get('chargedOn')),
    effectiveOn: asDate(stated.get('effectiveOn')),
    termEnd: asDate(stated.get('termEnd')),
    previousAmountMinor: asMinor(stated.get('previousAmount'), currency),
    regularAmountMinor: asMinor(stated.get('regularAmount'), currency),
    taxMinor: asMinor(stated.get('tax'), currency),
    laterPrice:
      later === undefined
        ? undefined
        : {
            amountMinor: later,
            from: asDate(stated.get('laterFrom')) ?? null,
            afterCharges: asCount(stated.get('laterAfterCharges')) ?? null,
          },
    noticePeriod: asInterval(stated.get('noticePeriod')),
    seats: asCount(stated.get('seats')),
    instalment: number && of && number <= of ? { number, of } : undefined,
    invoiceNumber: stated.get('invoiceNumber'),
    accountRef: stated.get('accountRef'),
    cancelUrl: stated.get('cancelUrl'),
    contactAddress: stated.get('contactAddress'),
    prorated: flags.includes('prorated') || undefined,
    metered: flags.includes('metered') || undefined,
    renewsItself: flags.includes('doesNotRenew') ? false : undefined,
    chosenByMember: flags.includes('chosenByMember') || undefined,
    forNonPayment: flags.includes('forNonPayment') || undefined,
  };
}

/** Well formed, but not yet checked against the mail. */
export function noticeOf(claim: QuotedValue): Notice {
  const code = claim.currency?.toUpperCase() ?? '';
  const currency = isCurrency(code) ? code : null;
  return {
    ...detailsOf(claim, currency),
    kind: claim.kind,
    vendor: claim.vendor,
    plan: claim.plan,
    amountMinor: asMinor(claim.amount?.value, currency) ?? null,
    currency,
    interval: asInterval(claim.interval?.value) ?? null,
    nextDate: asDate(claim.nextDate?.value) ?? null,
    quotes: {
      ...Object.fromEntries(claim.details.map(({ field, quote }) => [QUOTE_NAMES[field] ?? field, quote])),
      amountMinor: claim.amount?.quote,
      interval: claim.interval?.quote,
      nextDate: claim.nextDate?.quote,
    },
  };
}
