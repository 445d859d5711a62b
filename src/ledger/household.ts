import type { Queries, Rows } from '../platform/database/database.js';
import type { PolicySettings } from '../policy/context.js';
import { KEYS_VERSION } from '../bills/vendor-groups.js';
import { currencyOfLocale, currencyOfZone } from '../values/local-currency.js';
import { decimalsOf } from '../values/money.js';
import { dateInZone } from '../values/time-zones.js';

export interface Household extends Omit<Rows.Household, 'mode' | 'currencyChosen'> {
  mode: 'act' | 'advise';
  /** Null while nothing names one. `currency` is then only the unit of the thresholds, and no amount is read in it. */
  currencyFrom: 'household' | 'machine' | null;
}

export const HOUSEHOLD_ID = 1;

/** The admin of a household that has no members yet. */
export const PLACEHOLDER_MEMBER: Rows.Member = {
  id: 'first',
  name: 'Me',
  nameKey: 'me',
  formerNameKey: null,
  email: null,
  slackId: null,
  teamsId: null,
  isAdmin: true,
  isPlaceholder: true,
  deputyId: null,
  awayUntil: null,
  digest: 'chat',
  position: 1,
  leftAt: null,
};

let machine: { timezone: string; locale: string } | undefined;

function thisMachine(): { timezone: string; locale: string } {
  if (machine) return machine;
  const { timeZone, locale } = Intl.DateTimeFormat().resolvedOptions();
  const { LC_ALL, LC_MONETARY } = process.env;
  // Containers with no zone set report none, or `Etc/Unknown`.
  machine = {
    timezone: !timeZone || timeZone === 'Etc/Unknown' ? 'UTC' : timeZone,
    locale: LC_ALL || LC_MONETARY || locale,
  };
  return machine;
}

function householdOf({ currencyChosen, ...row }: Rows.Household): Household {
  const mode = row.mode === 'act' ? 'act' : 'advise';
  if (currencyChosen) return { ...row, mode, currencyFrom: 'household' };
  const { timezone, locale } = thisMachine();
  const local = currencyOfZone(row.timezone) ?? currencyOfZone(timezone) ?? currencyOfLocale(locale);
  return { ...row, mode, currency: local ?? row.currency, currencyFrom: local ? 'machine' : null };
}

/** The currency of an amount that names none, or null where somebody must be asked. */
export function homeCurrency({ currency, currencyFrom }: Household): string | null {
  return currencyFrom ? currency : null;
}

function firstRow(now: Date): Rows.Household {
  const { timezone } = thisMachine();
  return {
    id: HOUSEHOLD_ID,
    currency: 'USD',
    currencyChosen: false,
    timezone,
    tolerancePercent: 5,
    autoApprove: 100,
    mode: 'act',
    quietHours: null,
    modelCapCents: 500,
    dailyMailCap: 10,
    setUpOn: dateInZone(now, timezone),
    dailyPassOn: null,
    keysVersion: KEYS_VERSION,
    rates: null,
    ratesFetchedOn: null,
    locale: null,
  };
}

export function newHousehold(now: Date): Household {
  return householdOf(firstRow(now));
}

/** 0.1.0 began in dollars, and only its log tells whether a member then chose them. */
async function wasChosen(db: Queries, { currency }: Rows.Household): Promise<boolean> {
  const where = { type: 'settings.changed', summary: { startsWith: 'Set currency to ' } };
  return currency !== 'USD' || (await db.event.count({ where })) > 0;
}

export async function findHousehold(db: Queries): Promise<Household | null> {
  const row = await db.household.findUnique({ where: { id: HOUSEHOLD_ID } });
  return row && householdOf({ ...row, currencyChosen: row.currencyChosen ?? (await wasChosen(db, row)) });
}

export async function setUpHousehold(db: Queries, now: Date): Promise<Household> {
  const row = await db.household.create({ data: firstRow(now) });
  await db.member.create({ data: PLACEHOLDER_MEMBER });
  return householdOf(row);
}

export function policySettings({ currency, tolerancePercent, autoApprove }: Household): PolicySettings {
  return { currency, tolerancePercent, autoApproveMinor: Math.round(autoApprove * 10 ** decimalsOf(currency)) };
}
