import type { RowEvidence } from '../../src/bills/evidence.js';
import { addInterval } from '../../src/values/cadence.js';
import { addDays, daysBetween, weekday } from '../../src/values/dates.js';
import { row } from '../support/evidence.js';

const FIRST_DAY = '2024-11-01';
export const LAST_DAY = '2026-10-31';

export interface PlantedBill {
  name: string;
  interval: string;
  isActive: boolean;
  rows: RowEvidence[];
}

type Wording = (name: string, date: string, reference: string) => string;

const dotted = (date: string) => `${date.slice(8)}.${date.slice(5, 7)}`;
const slashed = (date: string) => `${date.slice(5, 7)}/${date.slice(8)}`;

/** How banks of several countries word a card payment, a direct debit, and money that is not spent. */
const BANKS: { card: Wording; debit: Wording; moves: string[] }[] = [
  {
    card: (name, date, ref) => `PURCHASE AUTHORIZED ON ${slashed(date)} ${name} DAYTON OH S${ref} CARD 4410`,
    debit: (name, _, ref) => `${name} DES:PAYMENT ID:${ref} INDN:ALEX DOE CO ID:9000412 PPD`,
    moves: ['ONLINE TRANSFER TO SAV XXXXXX2210', 'FIRST PLAINS CREDIT CRD AUTOPAY', 'ATM WITHDRAWAL 12 ELM ST'],
  },
  {
    card: (name, date) => `CARD PAYMENT TO ${name} ON ${date}`,
    debit: (name, _, ref) => `DIRECT DEBIT PAYMENT TO ${name} REF ${ref}, MANDATE NO 0012`,
    moves: ['STANDING ORDER TO SAVINGS', 'DIRECT DEBIT PAYMENT TO BARCLAYCARD', 'CASH WITHDRAWAL AT HIGH ST'],
  },
  {
    card: (name, date) => `Kartenzahlung ${name}//KASSEL/DE ${date}T12:01:44 Folgenr.01`,
    debit: (name, _, ref) => `SEPA-Basislastschrift ${name} GmbH EREF+${ref} MREF+M-4471 CRED+DE12ZZZ0000004`,
    moves: ['Dauerauftrag Alex Doe Tagesgeld', 'Kreditkartenabrechnung 4410', 'Bargeldauszahlung GA 0071'],
  },
  {
    card: (name, date, ref) => `PAIEMENT PAR CARTE X4410 ${name} ${dotted(date)} ${ref}`,
    debit: (name, _, ref) => `PRLV SEPA ${name} ECH/${ref} ID EMETTEUR/FR12ZZZ4471`,
    moves: ['VIR PERMANENT LIVRET A', 'RELEVE CARTE 4410', 'RETRAIT DAB 0071'],
  },
  {
    card: (name, date, ref) => `BEA, Betaalpas ${name},PAS041 NR:${ref}, ${dotted(date)}/12:01 DELFT`,
    debit: (name, _, ref) => `/TRTP/SEPA Incasso algemeen doorlopend/CSID/NL12ZZZ4471/NAME/${name}/MARF/${ref}`,
    moves: ['Naar spaarrekening 2210', 'Incasso creditcard 4410', 'Geldmaat Markt 12'],
  },
  {
    // A language that the vocabulary lacks.
    card: (name, date, ref) => `Vásárlás belföldön ${dotted(date)} ${ref} ${name}`,
    debit: (name, _, ref) => `${name} csoportos beszedés ${ref}`,
    moves: [],
  },
  { card: (name, _, ref) => `SQ *${name} ${ref}`, debit: (name) => name, moves: ['Transfer to 2210'] },
];

function randomFrom(seed: number) {
  let state = seed;
  const next = () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    const again = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((again ^ (again >>> 15)) >>> 0) / 2 ** 32;
  };
  const between = (least: number, most: number) => least + Math.floor(next() * (most - least + 1));
  const pick = <T>(items: readonly T[]) => items[between(0, items.length - 1)]!;
  const syllable = () => pick('BDFGKLMNPRSTVZ'.split('')) + pick('AEIOU'.split('')) + pick(['', 'L', 'N', 'R']);
  const name = () => syllable() + syllable() + syllable() + pick(['', '', ` ${syllable()}${syllable()}`]);
  return { next, between, pick, name };
}

type Random = ReturnType<typeof randomFrom>;
type Bank = (typeof BANKS)[number];

function onBusinessDay(date: string): string {
  return weekday(date) >= 6 ? addDays(date, 8 - weekday(date)) : date;
}

function plantBill(random: Random, bank: Bank): PlantedBill {
  const { between, next, pick } = random;
  const name = random.name();
  const interval = pick(['P1M', 'P1M', 'P1M', 'P1M', 'P1M', 'P1M', 'P1M', 'P3M', 'P1Y', 'P1W', 'P2W', 'P4W', 'P6M']);
  const isDebit = next() < 0.5;
  const isMonthly = interval === 'P1M';
  const spread = isMonthly || interval === 'P3M' ? pick([0, 0, 0, 0.03, isDebit ? 0.4 : 0]) : 0;
  const first = addDays(FIRST_DAY, isMonthly ? pick([between(0, 30), between(0, 540)]) : between(0, 80));
  const isActive = !isMonthly || daysBetween(first, LAST_DAY) < 400 || next() < 0.8;
  const last = isActive ? LAST_DAY : addDays(LAST_DAY, -between(70, 200));
  const lag = isDebit || interval.endsWith('W') ? 0 : pick([0, 0, 2]);
  let price = between(3, 120) * 100 - pick([0, 1, 5]);
  const rows: RowEvidence[] = [];
  for (let count = 0; addInterval(first, interval, count) <= last; count += 1) {
    if (count > 2 && next() < 0.05) price = Math.round(price * (1.04 + next() / 5));
    if (count > 4 && isMonthly && next() < 0.02) continue;
    const date = onBusinessDay(addDays(addInterval(first, interval, count), between(0, lag)));
    const text = (isDebit ? bank.debit : bank.card)(name, date, String(between(1e7, 9e8)));
    if (date <= LAST_DAY) rows.push(row(date, text, -Math.round(price * (1 + spread * (2 * next() - 1)))));
  }
  return { name, interval, isActive, rows };
}

/** Shops and services with invented names, so that no word gives a habit away. */
function plantNoise(random: Random, bank: Bank): RowEvidence[] {
  const { between, next, pick } = random;
  const rows: RowEvidence[] = [];
  const visit = (gap: () => number, amount: () => number, start = between(0, 20)) => {
    const name = random.name();
    for (let date = addDays(FIRST_DAY, start); date <= LAST_DAY; date = addDays(date, gap())) {
      rows.push(row(date, bank.card(name, date, String(between(1e7, 9e8))), -amount()));
    }
  };
  const byChance = (mean: number) => () => Math.ceil(-Math.log(1 - next()) * mean);
  visit(
    () => between(2, 5),
    () => between(800, 14_000),
  );
  // The Saturday shop, the weekly tank, the daily coffee, the fare, the haircut.
  visit(
    () => pick([7, 7, 7, 7, 14]),
    () => between(6000, 12_000),
  );
  visit(
    () => between(6, 12),
    () => pick([4000, 5000, between(3000, 7000)]),
  );
  visit(byChance(2), () => pick([320, 320, 380, 450]));
  visit(byChance(9), () => 280);
  visit(
    () => between(24, 45),
    () => 2800,
  );
  visit(
    () => pick([28, 35, 35, 42]),
    () => 4500,
  );
  for (let shop = 0; shop < 25; shop += 1) {
    const prices = Array.from({ length: between(2, 12) }, () => between(4, 60) * 50);
    visit(byChance(between(15, 200)), () => (shop % 2 ? pick(prices) : between(300, 9000)), between(0, 300));
  }
  for (let shop = 0; shop < 80; shop += 1) visit(byChance(600), () => between(3, 90) * 100 - 1, between(0, 720));
  for (const [index, text] of bank.moves.entries()) {
    for (let month = 0; month < 24; month += 1) {
      const date = onBusinessDay(addInterval(addDays(FIRST_DAY, 9 * index), 'P1M', month));
      rows.push(row(date, text, index === 1 ? -between(20_000, 90_000) : -20_000));
    }
  }
  return rows;
}

/** Two years of one account, made from a seed. No vendor in it is in the catalogue. */
export function generateHousehold(seed: number, billCount = 12) {
  const random = randomFrom(seed);
  const bank = BANKS[seed % BANKS.length]!;
  const bills = Array.from({ length: billCount }, () => plantBill(random, bank));
  const noise = plantNoise(random, bank);
  const coverage = [{ sourceId: 'alex-bank', from: FIRST_DAY, to: LAST_DAY }];
  return { bills, noise, coverage, rows: [...noise, ...bills.flatMap(({ rows }) => rows)] };
}
