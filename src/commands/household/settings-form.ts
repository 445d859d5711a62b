import { z } from 'zod';
import type { Field, Form } from '../../ports/card.js';
import type { Household } from '../../ledger/household.js';
import { readLedger } from '../../ledger/ledger.js';
import { sendingChangesOnly } from '../changed-fields.js';
import { defineCommand, WrongUsage } from '../command.js';
import { flag, line, lineOrNothing } from '../fields.js';
import { saveSettings, SETTINGS, settingsReply } from './settings.js';

type Words = Pick<Field, 'label' | 'hint' | 'options'> & { key: keyof typeof SETTINGS };

const changes = z.object({
  currency: line('a code such as USD or EUR').optional(),
  timezone: line('such as Europe/Berlin').optional(),
  tolerance: line('the percent by which a price may rise with no card').optional(),
  autoApprove: line('the amount up to which a long renewal gets no card').optional(),
  mode: line('act, or advise to only leave drafts').optional(),
  quietHours: lineOrNothing('such as 22:00-07:00, or off'),
  modelCap: line('for Claude, in USD a month').optional(),
  mailCap: line('mails to vendors a day').optional(),
  locale: lineOrNothing('how money and dates are written, such as en-GB, or off'),
  rates: line('ecb to fetch exchange rates, or built-in').optional(),
});

const WORDS: Record<keyof z.output<typeof changes>, Words> = {
  currency: { key: 'currency', label: 'Home currency', hint: 'A code such as USD or EUR' },
  timezone: { key: 'timezone', label: 'Time zone', hint: 'Such as Europe/Berlin' },
  tolerance: { key: 'tolerance', label: 'Tolerance, in percent', hint: 'A smaller rise gets no card' },
  autoApprove: { key: 'auto-approve', label: 'Auto-approve', hint: 'A long renewal up to this amount gets no card' },
  mode: {
    key: 'mode',
    label: 'Mail to vendors',
    options: [
      { value: 'act', label: 'Send it' },
      { value: 'advise', label: 'Only leave drafts' },
    ],
  },
  quietHours: { key: 'quiet-hours', label: 'Quiet hours', hint: 'Such as 22:00-07:00, or off' },
  modelCap: { key: 'model-cap', label: 'Cap for Claude, in USD a month' },
  mailCap: { key: 'mail-cap', label: 'Most mails to vendors in a day' },
  locale: { key: 'locale', label: 'Money and dates', hint: 'As a locale writes them, such as en-GB or de-DE, or off' },
  rates: {
    key: 'rates',
    label: 'Exchange rates',
    hint: 'For charges that no statement shows in the home currency',
    options: [
      { value: 'built-in', label: 'Rough, built in' },
      { value: 'ecb', label: "The European Central Bank's, fetched daily" },
    ],
  },
};

function fieldOf(household: Household, name: string, { key, ...words }: Words): Field {
  if (key === 'currency' && household.currencyFrom !== 'household') {
    // Left empty, so that typing the machine's guess counts as choosing it.
    const guess = household.currencyFrom ? `${household.currency} is taken from this machine` : 'None is known';
    return { ...words, name, type: 'text', hint: `${guess} until you choose one` };
  }
  const value = String(SETTINGS[key].show(household) ?? 'off');
  return {
    ...words,
    name,
    type: words.options ? 'select' : 'text',
    required: key !== 'quiet-hours' && key !== 'locale',
    value,
  };
}

/** Every setting, under one Save. */
export function settingsForm(household: Household): Form {
  return sendingChangesOnly({
    title: 'Settings',
    fields: Object.entries(WORDS).map(([name, words]) => fieldOf(household, name, words)),
    submitLabel: 'Save',
    press: { command: 'settings change', input: { fromForm: true } },
  });
}

export const changeSettings = defineCommand({
  name: 'settings change',
  summary: 'Change several settings at once',
  input: changes.extend({ fromForm: flag() }),
  who: 'admin',
  async run(call, { fromForm, ...flags }) {
    const given = new Map(Object.entries(flags));
    const typed = Object.entries(WORDS).flatMap(([name, { key }]) =>
      given.has(name) ? [[key, given.get(name) || 'off'] as const] : [],
    );
    if (typed.length > 0) return saveSettings(call, Object.fromEntries(typed));
    if (call.surface === 'terminal')
      throw new WrongUsage('Say what to change, such as --currency EUR. "help settings change" lists the flags.');
    const reply = await settingsReply(call);
    if (fromForm) return { ...reply, summary: 'Nothing was changed' };
    return { ...reply, form: settingsForm((await readLedger(call.services)).household) };
  },
});
