import type { BillSummary } from '../../src/policy/bill-summary.js';
import type { Rule } from '../../src/policy/rule.js';

export function summary(overrides: Partial<BillSummary> = {}): BillSummary {
  return {
    id: 'bill',
    ownerId: 'ana',
    isPrivate: false,
    vendor: 'Streamly',
    vendorKey: 'streamly',
    plan: null,
    category: 'video',
    status: 'active',
    amountMinor: 1549,
    currency: 'USD',
    nextAmountMinor: null,
    interval: 'P1M',
    nextDate: '2026-07-10',
    renewsOn: '2026-07-10',
    anchorDay: 10,
    secondDay: null,
    monthsOff: [],
    yearlyMinor: null,
    doubt: null,
    isLevel: false,
    card: null,
    cardExpiresOn: null,
    term: {
      termStart: null,
      termLength: null,
      termEnding: null,
      renewsFor: null,
      upliftPercent: null,
      otherNoticePeriod: null,
      noticeBy: null,
      noticeTo: null,
      isNoticeKnown: false,
      noticeGivenOn: null,
      offers: [],
      quotes: {},
    },
    senders: [],
    cancelBy: '2026-07-09',
    noticePeriod: null,
    termEnd: null,
    lead: null,
    variable: false,
    paidByHand: false,
    renewsItself: true,
    seats: null,
    origin: 'baseline',
    firstSeenOn: '2025-01-10',
    lastSeenOn: '2026-06-10',
    cancelledOn: null,
    stopsOn: null,
    intermediary: null,
    cancelUrl: null,
    contact: null,
    accountRef: null,
    phone: null,
    language: 'en',
    mailSourceId: null,
    accountId: null,
    lastMail: null,
    verified: true,
    ...overrides,
  };
}

export const usd = (amountMinor: number) => ({ amountMinor, currency: 'USD' });

export function keepRule(ceilingMinor: number, interval = 'P1M', overrides: Partial<Rule> = {}): Rule {
  return cancelRule({ id: 'keep-rule', effect: 'keep', ceiling: { ...usd(ceilingMinor), interval }, ...overrides });
}

export function cancelRule(overrides: Partial<Rule> = {}): Rule {
  return {
    id: 'cancel-rule',
    makerId: 'ana',
    effect: 'cancel',
    scope: { kind: 'vendor', vendorKey: 'streamly', vendor: 'Streamly' },
    reach: 'own',
    ceiling: null,
    madeOn: '2026-01-01',
    ...overrides,
  };
}
