import { intervalOf, isInterval, splitInterval, type Interval } from '../../../values/cadence.js';
import type { BillStatus } from '../../../bills/instructions.js';
import { exactly, terms } from '../words/terms.js';
import { fold } from '../../language/plain-words.js';

/** The fields of a list of subscriptions, by the names that people give their columns. The first match wins. */
export const FIELD_NAMES = {
  // In Wallos these are a reminder and a setting, and say nothing of the bill.
  ignored:
    terms(`cancellation date, notif*, remind*, method, url, website, link, notes, id, start*, since, last, first, created,
    auto*, logo, email, login, account`),
  noticePeriod: terms('notice*, kündigungsfrist, préavis, opzegtermijn, preaviso'),
  termEnd: terms('term ?end*, contract end*, end date, ends, end of, until, vertragsende, laufzeitende'),
  nextDate:
    terms(`next*, renews, renew\\w+ ?(?:date|on), renew (?:date|on), due, billing date, payment date, expir*, nächste*, fällig*,
    prochain*, échéance, próxim*, renovación, volgende, prossim*`),
  currency: terms('currency, ccy, währung, devise, moneda, moeda, valuta'),
  price:
    terms(`price, cost*, amount, fee, charge, ^payment$, preis, betrag, kosten, prix, montant, coût, precio, importe,
    preço, valor, prijs, bedrag, prezzo, importo, pris, ^(?:monthly|yearly|annual|per month|per year)$`),
  interval:
    terms(`cycle, interval*, frequen*, period*, cadence, every, billed, recurr*, repeat*, ^billing$, ^term$, ^per$, how often,
    *zyklus, turnus, *rhythmus, zahlweise, fréquence, frecuencia, ciclo`),
  category: terms('categor*, kategor*, ^type$, group'),
  owner: terms('owner, paid by, payer, who, member, person, responsible, besitzer, zahler'),
  status: terms('status, state, active, aktiv, statut, estado'),
  isPrivate: terms('private, privat'),
  plan: terms('plan, tier, package, tarif, formule'),
  vendor:
    terms(`vendor, service, subscription*, name, provider, merchant, company, supplier, payee, app, product, tool, software, bill,
    item, title, what, description, anbieter, dienst, abo, abonnement, vertrag, nom, fournisseur, servicio, suscripción, nombre,
    serviço, assinatura, nome, naam`),
};

export type Field = keyof typeof FIELD_NAMES;

const NAMED_INTERVALS: [RegExp, Interval][] = [
  [terms('fortnight*, biweekly, bi weekly, every other week'), 'P2W'],
  [terms('bimonthly, bi monthly, every other month, bimestr*'), 'P2M'],
  [terms('quarter*, qtr, vierteljährlich, quartal*, trimestr*, kwartaal'), 'P3M'],
  [
    terms(
      'semiannual*, semi annual*, biannual*, bi annual*, half year*, twice a year, twice yearly, halbjährlich, semestr*',
    ),
    'P6M',
  ],
  [terms('biennial*, every other year'), 'P2Y'],
];

const UNITS = [
  ['D', terms('d, day*, daily, tag*, täglich, jour*, día*, dag*')],
  ['W', terms('w, wk*, week*, woche*, wöchentlich, semaine*, hebdo*, semana*, weken, wekelijks')],
  ['M', terms('m, mo, mos, mth*, month*, monat*, mois, mensu*, mensal, mensile, mes, meses, mesi, maand*, månad*')],
  ['Y', terms('y, yr*, year*, annual*, annum, jahr*, jährlich, an, ans, annuel*, anual*, año*, anos, jaar*, år*')],
] as const;

const NUMBER_WORDS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');

export const ONE_TIME = exactly('one time, onetime, one off, once, lifetime, einmalig');
export const YES = exactly('yes, y, true, 1, x, ja, oui, sí, sim, private');

const STATUSES: [RegExp, BillStatus][] = [
  [exactly('trial, free trial, trialing, in trial, testphase'), 'trial'],
  [exactly('cancelling, canceling, pending cancellation'), 'cancelling'],
  [exactly('cancelled, canceled, gekündigt, résilié, cancelado'), 'cancelled'],
  [exactly('ended, expired, inactive, disabled, paused, stopped, no, n, false, 0, nein, inaktiv'), 'ended'],
  [exactly('active, enabled, current, yes, y, true, 1, ja, aktiv, actif, activo'), 'active'],
];

export function statusNamed(text: string): BillStatus | null {
  return STATUSES.find(([words]) => words.test(fold(text)))?.[1] ?? null;
}

/** "Monthly", "Every 3 Months", "30 days", "/yr" or `P3M`. */
export function intervalNamed(text: string): Interval | null {
  if (isInterval(text.toUpperCase())) {
    const { count, unit } = splitInterval(text.toUpperCase());
    return intervalOf(count, unit);
  }
  const words = fold(text).replace(/(?<=\d)(?=\p{L})/gu, ' ');
  const named = NAMED_INTERVALS.find(([names]) => names.test(words))?.[1];
  if (named) return named;
  // "Twice a month" and "3 times a year" count the other way.
  if (/\b(?:twice|times|x|semi)\b|semim/.test(words)) return null;
  const unit = UNITS.find(([, names]) => names.test(words))?.[0];
  const numbers = words.match(/\d+/g) ?? [];
  const count = Number(numbers[0] ?? (NUMBER_WORDS.findIndex((word) => words.split(' ').includes(word)) + 1 || 1));
  return unit && numbers.length < 2 && count >= 1 && count <= 999 ? intervalOf(count, unit) : null;
}
