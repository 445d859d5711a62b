import { z } from 'zod';
import { localeOf } from '../../values/locale.js';
import { RATES_JOB } from '../../intake/fetch-rates.js';
import { button, buttons, facts, note } from '../../cards/blocks.js';
import { reviewStale } from '../../review/review.js';
import { redrawBaselines } from '../../intake/baseline.js';
import { correctMachineGuesses } from '../../intake/files/currency/correct-currency.js';
import { recordEvent } from '../../ledger/history/events.js';
import { HOUSEHOLD_ID, type Household } from '../../ledger/household.js';
import { readLedger, writeLedger, type Writing } from '../../ledger/ledger.js';
import type { Member } from '../../ledger/members/members.js';
import { markAllBillsStale } from '../../ledger/evidence/stale-vendors.js';
import type { Rows } from '../../platform/database/database.js';
import { Refusal } from '../../values/refusal.js';
import { isTimeZone } from '../../values/time-zones.js';
import { checkedCurrency } from '../bills/bill-flags.js';
import { defineCommand, type Call, type Reply } from '../command.js';
import { line } from '../fields.js';
import { dollarQuestions } from '../files/accounts.js';

const KEYS = [
  'currency',
  'timezone',
  'tolerance',
  'auto-approve',
  'mode',
  'quiet-hours',
  'model-cap',
  'mail-cap',
  'rates',
  'locale',
] as const;

type Key = (typeof KEYS)[number];

interface Setting {
  parse(typed: string): Partial<Rows.Household>;
  show(household: Household): string | number | null;
  unit?: (household: Household) => string;
}

function numberUpTo(most: number, typed: string, what: string): number {
  const text = typed.replace(/\s*%$/, '').replace(/,(?=\d{1,2}$)/, '.');
  if (!/^\d+(\.\d+)?$/.test(text) || Number(text) > most)
    throw new Refusal(`${what} must be a number from 0 to ${most}, not "${typed}".`);
  return Number(text);
}

function quietHoursOf(typed: string): string | null {
  if (typed === 'off' || typed === 'none') return null;
  const times = typed.split(/\s*[-–]\s*/).map((time) => /^([01]?\d|2[0-3])(?::([0-5]\d))?$/.exec(time));
  const [from, to, ...more] = times.map((time) => time && `${time[1]?.padStart(2, '0')}:${time[2] ?? '00'}`);
  if (!from || !to || from === to || more.length > 0) throw new Refusal('Type quiet hours as 22:00-07:00, or off.');
  return `${from}-${to}`;
}

function zoneOf(typed: string): string {
  if (!isTimeZone(typed))
    throw new Refusal(`"${typed}" is not a time zone. Type one such as Europe/Berlin or America/Chicago.`);
  return typed;
}

function modeOf(typed: string): Household['mode'] {
  if (typed !== 'act' && typed !== 'advise') throw new Refusal('The mode is act, or advise to only leave drafts.');
  return typed;
}

function ratesOf(typed: string): Household['rates'] {
  if (/^(?:ecb|on)$/i.test(typed)) return 'ecb';
  if (/^(?:built-in|off|none)$/i.test(typed)) return null;
  throw new Refusal("The exchange rates are ecb, to fetch the European Central Bank's once a day, or built-in.");
}

function checkedLocale(typed: string): string | null {
  if (typed === 'off' || typed === 'none') return null;
  const locale = localeOf(typed);
  if (!locale)
    throw new Refusal(`"${typed}" is not a locale that I know. Type one such as en-GB, en-US or de-DE, or off.`);
  return locale;
}

const CURRENCY_NOTES = {
  household: '',
  machine: ' (from the time zone or locale; nobody has chosen one)',
  none: ' (nobody has chosen one, so an amount without a currency is asked about)',
};

export const SETTINGS: Record<Key, Setting> = {
  currency: {
    parse: (typed) => ({ currency: checkedCurrency(typed), currencyChosen: true }),
    show: (household) => household.currency,
    unit: ({ currencyFrom }) => CURRENCY_NOTES[currencyFrom ?? 'none'],
  },
  timezone: { parse: (typed) => ({ timezone: zoneOf(typed) }), show: (household) => household.timezone },
  tolerance: {
    parse: (typed) => ({ tolerancePercent: numberUpTo(1000, typed, 'The tolerance') }),
    show: (household) => household.tolerancePercent,
    unit: () => '%',
  },
  'auto-approve': {
    parse: (typed) => ({ autoApprove: numberUpTo(1_000_000_000, typed, 'The auto-approve amount') }),
    show: (household) => household.autoApprove,
    unit: (household) => ` ${household.currency}`,
  },
  mode: { parse: (typed) => ({ mode: modeOf(typed) }), show: (household) => household.mode },
  'quiet-hours': { parse: (typed) => ({ quietHours: quietHoursOf(typed) }), show: (household) => household.quietHours },
  'model-cap': {
    parse: (typed) => ({ modelCapCents: Math.round(numberUpTo(100_000, typed, 'The monthly cap for Claude') * 100) }),
    show: (household) => household.modelCapCents / 100,
    unit: () => ' USD a month',
  },
  'mail-cap': {
    parse: (typed) => ({ dailyMailCap: Math.floor(numberUpTo(500, typed, 'The daily cap on mail to vendors')) }),
    show: (household) => household.dailyMailCap,
    unit: () => ' mails a day',
  },
  locale: { parse: (typed) => ({ locale: checkedLocale(typed) }), show: (household) => household.locale },
  rates: {
    parse: (typed) => ({ rates: ratesOf(typed), ratesFetchedOn: null }),
    show: (household) => household.rates ?? 'built-in',
    unit: ({ rates, ratesFetchedOn }) => (rates && !ratesFetchedOn ? ' (not fetched yet)' : ''),
  },
};

export async function settingsReply({ services, member }: Call): Promise<Reply> {
  const ledger = await readLedger(services);
  const { household } = ledger;
  const settings = Object.entries(SETTINGS);
  const shown = settings.map(
    ([key, setting]) => [key, `${setting.show(household) ?? 'off'}${setting.unit?.(household) ?? ''}`] as const,
  );
  return {
    card: {
      title: 'Settings',
      blocks: [
        facts(Object.fromEntries(shown)),
        note('An admin changes one with: settings set KEY VALUE'),
        ...buttons(member.isAdmin && button('Change', 'settings change', {}, { opensForm: true })),
        ...(await dollarQuestions(ledger, member)),
      ],
    },
    data: Object.fromEntries(settings.map(([key, setting]) => [key, setting.show(household)])),
  };
}

export const settings = defineCommand({
  name: 'settings',
  summary: 'The settings that hold for everybody',
  input: z.object({}),
  who: 'member',
  sameForAll: true,
  run: settingsReply,
});

/** The one way in which a setting changes. A value that is refused takes the others with it. */
export async function applySettings(writing: Writing, by: Member, typed: Partial<Record<Key, string>>): Promise<void> {
  for (const key of KEYS) {
    const value = typed[key];
    if (value === undefined) continue;
    const data = SETTINGS[key].parse(value);
    await writing.db.household.update({ where: { id: HOUSEHOLD_ID }, data });
    if (data.rates) await writing.enqueue(RATES_JOB, 'all');
    if (data.currency) await correctMachineGuesses(writing, data.currency);
    await recordEvent(writing, { type: 'settings.changed', memberId: by.id, summary: `Set ${key} to ${value}.` });
  }
  await markAllBillsStale(writing);
}

export async function saveSettings(call: Call, typed: Partial<Record<Key, string>>): Promise<Reply> {
  await writeLedger(call.services, (writing) => applySettings(writing, call.member, typed));
  await reviewStale(call.services);
  if (typed.currency) await writeLedger(call.services, redrawBaselines);
  return { ...(await settingsReply(call)), summary: 'Saved' };
}

export const setSetting = defineCommand({
  name: 'settings set',
  summary: 'Change a setting',
  arguments: ['key', 'value...'],
  input: z.object({ key: z.enum(KEYS).describe(KEYS.join(', ')), value: line() }),
  who: 'admin',
  run: (call, { key, value }) => saveSettings(call, { [key]: value }),
});
