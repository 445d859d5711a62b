import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { rollBack } from '../../app/backup/ledgers.js';
import { SAMPLE_KEY } from '../../release/sample-household.js';
import { testHousehold, type TestHousehold } from '../../support/household.js';
import { csv, monthly, ofx } from './bank-files.js';

/**
 * Written by 0.1.0 with no currency set, from six months of each of these, up to February 2026.
 *
 * - "Current" (Ironworks Gym, made private; Streamly, whose rise was kept), and its last four months again in GBP
 * - "Second" (Harbour Storage) and "Abroad" (Mesa Hosting)
 * - "Visa" as CSV (Tunebox) and as OFX (the same payments, as "TBX*MEDIA 8841")
 * - Alex's and Sam's files that both say "Checking" (Northshire Water; Fernflix)
 * - A list (Alder Papers)
 */
async function upgraded(currency: string) {
  const home = await testHousehold({ members: [], env: { RENEWALS_SECRET_KEY: SAMPLE_KEY } });
  await rollBack(home, join(import.meta.dirname, 'muddled-0.1.0.backup'));
  const before = await home.json('list');
  await home.run(`settings set currency ${currency}`);
  return {
    home,
    before,
    first: (vendor: string) => before.find((bill: any) => bill.vendor === vendor && bill.currency === 'USD'),
  };
}

const named = async (home: TestHousehold, vendor: RegExp, as?: string) =>
  (await home.json('list --all', as)).filter((bill: any) => vendor.test(bill.vendor));

describe('a ledger of 0.1.0', () => {
  it('keeps its dollars until their owner answers for an account', async () => {
    const { home, before, first } = await upgraded('GBP');
    expect(await home.json('list')).toEqual(before);
    expect((await home.run('accounts', 'Sam')).text).not.toContain('Which is right?');
    await home.press((await home.run('settings')).card, 'It is in USD');
    await home.run('accounts currency second GBP');
    expect(await named(home, /Harbour|Mesa/)).toEqual([
      { ...first('Harbour Storage'), currency: 'GBP' },
      first('Mesa Hosting'),
    ]);
    expect((await home.run('accounts')).text).not.toMatch(/"(Abroad|Second)"/);
    await expect(home.run('accounts currency Visa GBP', 'Sam')).rejects.toThrow('You have no account');
  });

  it.each([
    [
      'a new import',
      (home: TestHousehold) =>
        home.import([csv(monthly('IRONWORKS GYM', '2026-02-14', '38.00', 1))], 'Alex', '--account Current'),
    ],
    ["its owner's word", (home: TestHousehold) => home.run('accounts currency Current GBP')],
  ])('is undoubled by %s, and keeps ids, privacy and answers', async (_, mend) => {
    const { home, first } = await upgraded('GBP');
    await mend(home);
    expect(await named(home, /Ironworks|Streamly/)).toEqual([
      { ...first('Ironworks Gym'), currency: 'GBP', private: true },
      { ...first('Streamly'), currency: 'GBP' },
    ]);
    expect((await home.json('show Ironworks')).charges).toHaveLength(6);
    expect(await named(home, /Ironworks/, 'Sam')).toEqual([]);
    expect(await home.json('decisions')).toEqual([]);
    expect(await named(home, /Mesa/)).toMatchObject([{ currency: 'USD' }]);
  });

  it('has its list corrected by the same list', async () => {
    const { home, first } = await upgraded('GBP');
    await home.import(['Service,Cost,Billed\nAlder Papers,12.99,monthly']);
    expect(await named(home, /Alder/)).toEqual([{ ...first('Alder Papers'), currency: 'GBP' }]);
  });

  it('knows its accounts again, and makes one of two that hold the same lines', async () => {
    const { home, first } = await upgraded('USD');
    const { data } = await home.import(
      [csv(monthly('MESA HOSTING', '2026-02-08', '20.00', 1))],
      'Alex',
      '--account Abroad',
    );
    expect(data).toMatchObject([{ added: 0, currencies: ['USD'] }]);
    await home.import([ofx(monthly('TBX*MEDIA 8841', '2025-12-11', '9.99', 3))]);
    expect(await named(home, /Tunebox|Media/)).toMatchObject([{ id: first('Tunebox').id }]);
    expect((await home.json(`show ${first('Tunebox').id}`)).charges).toHaveLength(6);
    expect(await home.json('accounts')).toHaveLength(5);
  });

  it('gives a member back the account that was taken for another', async () => {
    const { home, first } = await upgraded('USD');
    await home.import([csv(monthly('FERNFLIX', '2025-12-18', '7.50', 3), 'Checking')], 'Sam');
    await home.import([csv(monthly('NORTHSHIRE WATER', '2025-12-05', '31.00', 3), 'Checking')]);
    expect(await named(home, /Northshire|Fernflix/)).toEqual([
      first('Northshire Water'),
      { ...first('Fernflix'), owner: 'Sam' },
    ]);
    expect((await home.json('accounts')).filter(({ name }: any) => name === 'Checking')).toHaveLength(2);
  });
});
