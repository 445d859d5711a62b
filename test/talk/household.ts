import { testHousehold } from '../support/household.js';
import { priceChange, receipts, statement, trialEnding } from '../support/vendor-mails.js';

const BY_HAND: [member: string, line: string][] = [
  ['Sam', 'Spotify --plan Family --amount 16.99 --every P1M --next 2026-03-12 --category music'],
  ['Sam', 'Ironworks --amount 38 --every P1M --next 2026-04-05 --notice P1M --category fitness --shared'],
  ['Alex', '"Homesure Home Insurance" --amount 480 --every P1Y --next 2026-06-01 --notice P30D --category insurance'],
  ['Priya', '"Roadwise Motor" --amount 732 --every P1Y --next 2026-11-20 --category insurance'],
  [
    'Alex',
    'Fibreline --amount 45 --every P1M --next 2026-03-18 --term-end 2026-10-18 --notice P1M --category internet',
  ],
  ['Priya', 'Vodafone --amount 22 --every P1M --next 2026-03-21 --category phone'],
  ['Sam', 'Chirpy --amount 11 --every P1M --next 2026-03-28 --category phone'],
  ['Alex', '"Brightspark Energy" --amount 118 --every P1M --next 2026-03-16 --category utility'],
  ['Alex', '"Apple iCloud" --amount 2.99 --every P1M --next 2026-03-11 --category storage'],
  ['Priya', '"Apple TV" --amount 9.99 --every P1M --next 2026-04-02 --category video'],
  ['Alex', '"The Daily Courier" --amount 14 --every P1M --next 2026-03-30 --category news'],
  ['Alex', 'Passport --lead P60D --next 2026-09-14'],
];

/** Tuesday 10 March 2026. Netflix has an open card, Dropbox is on trial, and The Daily Courier is cancelled. */
export async function askedHousehold(env: Record<string, string> = {}) {
  const home = await testHousehold({ today: '2026-03-10', members: ['Alex', 'Sam', 'Priya'], env });
  const water = ['2025-11', '2025-12', '2026-01', '2026-02'].map((month): [string, string, string] => [
    `${month}-27`,
    'RIVER WATER',
    '-24.00',
  ]);
  await home.import([
    ...receipts('Netflix', '2026-02-25', 3, '15.49'),
    priceChange('Netflix', '2026-03-10', ['15.49', '17.99'], '2026-03-25'),
    trialEnding('Dropbox', '2026-03-10', '11.99', '2026-04-09'),
    statement(water),
  ]);
  await home.run('edit river --category utility');
  for (const [member, line] of BY_HAND) await home.run(`add ${line}`, member);
  await home.run('edit courier --status cancelled');
  const ask = async (text: string, as = 'Alex', surface: Parameters<typeof home.send>[3] = 'terminal') => {
    const { card, data } = await home.send('ask', { text }, as, surface);
    return { card, reply: (data as { reply: string }).reply };
  };
  return { ...home, ask };
}
