import { describe, expect, it } from 'vitest';
import fc from 'fast-check';
import { payeeKey, payeeName } from '../../src/bills/payee.js';
import { payeeKind } from '../../src/bills/payees/payee-kind.js';
import { mayBeOneVendor, vendorGroups, viaKey } from '../../src/bills/vendor-groups.js';
import { vendorKey } from '../../src/values/vendor-names.js';

describe('payee text', () => {
  it.each([
    ['STREAMLY P432629721', 'Streamly'],
    ['WWW STREAMLY COM 866-555-0142 VA', 'Streamly'],
    ['247HQ LLC 866-555-0142 IL 02/16', '247HQ'],
    ['STREAMLY8665550142', 'Streamly'],
    ['STREAMLY.COM866555 ALDERTON FL', 'Streamly'],
    ['Streamly#g****4471', 'Streamly'],
    ['ALDER RECEPTIONISTS IN 866-555-0142 OR 05/01', 'Alder Receptionists'],
    ['Stg Feed The Herons NL', 'Stg Feed The Herons'],
    ['SP ALDER ROASTERS', 'Alder Roasters'],
    ['READY TO SHINE', 'Ready to Shine'],
    ['STREAMLY TO CARD 4471', 'Streamly'],
    [
      'ORIG CO NAME:PAYPAL ORIG ID:PAYPALSI77 CO ENTRY DESCR:INST XFER SEC:WEB IND ID:STREAMLY IND NAME:IDA FERNSBY',
      'Streamly',
    ],
    ['PAYPAL DES:INST XFER ID:STREAMLY INDN:IDA FERNSBY CO ID:PAYPALSI77 WEB', 'Streamly'],
    ['ORIG CO NAME:PAYPAL ORIG ID:PAYPALSI77 DESC DATE:260314 IND ID:4471 IND NAME:IDA FERNSBY', 'PayPal'],
    ['STICHTING DERDENGELDEN FERNPAY Streamly (incasso): Bijdrage', 'Streamly'],
    ['BG NORDLICHT DDR', 'BG Nordlicht'],
    ['Autogiro BG 123-4471 Nordlicht', 'Nordlicht'],
    ['Google Works', 'Google Workspace'],
    ['01/05 Online ACH Payment 4471 To Nordlicht', 'Nordlicht'],
    ['STANDARD ALARMS 4471', 'Standard Alarms'],
    ['01/16 Withdrawal', 'Withdrawal'],
    ['GOOGLE *ADS****4471 DUBLIN', 'Google Ads'],
    ['ANNUAL FEE', 'Annual Fee'],
    ['UTILITY BILL PMT NORDLICHT', 'Nordlicht'],
    ['Lastschrifteinzug von Nordlicht GmbH', 'Nordlicht'],
    ['ORIG CO NAME:NORDLICHT ORIG ID:900041 SEC:CCD', 'Nordlicht'],
    ['Fern MC Contactless Nákup: NORDLICHT, BRNO, CZ', 'Nordlicht'],
    ['faktura nr 4471/FES/0005 NORDLICHT SA', 'Nordlicht'],
    ['FV/0123/26 NORDLICHT', 'Nordlicht'],
    ['24NET.IO HTTPS24NET.IO DE 03/01', '24NET'],
    ['ASA POWER PMT 4471', 'Asa Power'],
    ['NEFT/MB/FERB****4471/NORDLICHT', 'Nordlicht'],
    ['NACH-DR- NORDLICHT', 'Nordlicht'],
    ['ECOM PUR/Nordlicht/PUNE/281217/21:00', 'Nordlicht'],
    ['SARL NORDLICHT', 'Nordlicht'],
    ['PAYPAL *JETBRAINSAM', 'JetBrains'],
    ['PAYPAL *DIGITALOCEA', 'DigitalOcean'],
    ['PAYPAL *STREAMLY 4029357733', 'Streamly'],
    ['GOOGLE *Streamly g.co/helppay#', 'Streamly'],
    ['Point of Sale - Interac RETAIL PURCHASE 000001 STREAMLY', 'Streamly'],
    ['Card transaction of 9.99 EUR issued by Streamly', 'Streamly'],
    ['PADDLE.NET* STREAMLY', 'Streamly'],
    ['POS DEBIT 12JAN STREAMLY.COM 866-555-0142 CA', 'Streamly'],
    ['RECURRING PAYMENT AUTHORIZED ON 03/14 STREAMLY AUSTIN TX S3041 CARD 4410', 'Streamly'],
    ['ORIG CO NAME:NORTH WATER   ORIG ID:900041 SEC:PPD', 'North Water'],
    ['DIRECT DEBIT PAYMENT TO DIRECT COVER LTD REF 8841', 'Direct Cover'],
    ['SEPA-Lastschrift Stadtwerke Süd GmbH Abschlag März 2026', 'Stadtwerke Süd'],
    ['PayPal Europe S.a.r.l. et Cie PP.4410.PP Ihr Einkauf bei Streamly AB', 'Streamly'],
    ['PRLV SEPA EAU CLAIRE ECH/120326', 'Eau Claire'],
    ['/TRTP/SEPA Incasso/CSID/NL12ZZZ/NAME/Duinwater N.V./MARF/12', 'Duinwater'],
    ['KOALA INTERNET BANKING BPAY HARBOUR RENT {549951}', 'Harbour Rent'],
    ['POS Debit - Visa Check Card 4410 - STREAMLY', 'Streamly'],
    ['Zelle payment to Dana Fern JPM99X41', 'Dana Fern'],
    ['Nettgiro til: Nordlys Betalt: 12.03.26', 'Nordlys'],
    ['PRELEVEMENT EUROPEEN 4410 DE: EAU CLAIRE ID: FR12ZZZ', 'Eau Claire'],
    ['ADEUDO A SU CARGO N 4410 AGUAS CLARAS', 'Aguas Claras'],
    ['Naam: Stichting Mollie Payments Omschrijving: Duinkrant 4410', 'Duinkrant'],
    ['Tytuł: ****4410 Lokalizacja: Adres: KINOTEKA 12 Miasto: TORUN', 'Kinoteka'],
    ['Pagamento de boleto efetuado - AGUAS CLARAS', 'Aguas Claras'],
    ['Purchase ALP Visa Debit card no. xxxx 4410, Streamly', 'Streamly'],
    ['Kortköp/uttag STREAMLY', 'Streamly'],
    ['HEY AB1C', 'Hey'],
    ['Q-FIBRE RECURRING 800-555-0142 WA', 'Q-Fibre'],
    ['B & N MORTGAGE MTG PYT 041026', 'B & N Mortgage'],
    ['PURCHASE AUTHORIZED ON 12/16 CITY OF NORTH ALDER 800-555-0142 DC', 'City of North Alder'],
    ['NORTH ENERGY KoalaBank app BPAY 625921', 'North Energy'],
    ['Google YouTubePremiu 650-555-0142', 'YouTube Premium'],
    ['Оплата Кинозал 12.03', 'Кинозал'],
    ['APPLE.COM/BILL 866-555-0142', 'Apple'],
  ])('reads %s as %s', (description, name) => {
    expect(payeeName(description)).toBe(name);
    expect(payeeKey(description)).toBe(vendorKey(name));
  });

  it('gives any text a key and a short name', () => {
    const text = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.string().map((part) => part.repeat(500)),
    );
    fc.assert(
      fc.property(text, (description) => {
        expect(payeeKey(description)).not.toBe('');
        expect(payeeName(description).length).toBeLessThanOrEqual(40);
      }),
      { seed: 1 },
    );
  });

  it.each([
    ['ONLINE TRANSFER TO 2210', 'not_spending'],
    ['RECURRING TRANSFER TO DOE A', 'not_spending'],
    ['CAPITAL ONE MOBILE PYMT', 'not_spending'],
    ['CAPITAL ONE AUTO LOAN', 'biller'],
    ['TRANSFER TO J SMITH RENT', 'biller'],
    ['FIRST PLAINS BANK AUTOPAY PPD', 'habit'],
    ['Electronic Funds Transfer PREAUTHORIZED DEBIT NORDLICHT', 'mandate'],
    ['Visa Check Card 4410 NORDLICHT', 'unknown'],
    ['Kortköp/uttag NORDLICHT', 'unknown'],
    ['Hausverwaltung Nord Hausgeld inkl. Rücklage', 'biller'],
    ['WATER STREET TAVERN', 'unknown'],
    ['Överföring 3300 12 34567', 'not_spending'],
    ['STANDING ORDER TO JOINT ACCOUNT', 'not_spending'],
    ['NORDLICHT INVESTMENT PPD', 'not_spending'],
    ['INTERNET BILL PAY 4410 MASTERCARD, NORDLICHT', 'not_spending'],
    ['Lastschrift REWE Markt', 'habit'],
    ['Lastschrift Nordlicht', 'mandate'],
    ['NORTH WATER DD', 'contract'],
    ['NORTH WATER', 'biller'],
    ['ANNUAL FEE', 'biller'],
    ['STANDING ORDER SERVICE CHARGE', 'mandate'],
    ['E-TRANSFER SEND Dana Fern', 'personal'],
    ['MOBILE PURCHASE 0312 NORDLICHT', 'unknown'],
  ])('takes %s for %s', (description, kind) => {
    expect(payeeKind(description)).toBe(kind);
  });
});

describe('vendor groups', () => {
  it('joins links and likely spellings, and nothing else', () => {
    const groups = vendorGroups([['streamly'], ['streamlyusa'], ['strmly'], ['notes', 'apple'], ['apple'], ['gym']]);
    expect(groups).toEqual([['streamly', 'streamlyusa', 'strmly'], ['notes', 'apple'], ['gym']]);
  });

  it('never parts two keys that matching would take for one vendor', () => {
    const key = fc.string({ unit: fc.constantFrom('a', 'b', 'c'), minLength: 1, maxLength: 9 });
    const pairs = fc.tuple(key, key).chain(([a, b]) => fc.constantFrom([a, b], [a, a + b], [a, b + a]));
    fc.assert(
      fc.property(pairs, ([a, b]) => !mayBeOneVendor(a, b) || vendorGroups([[a], [b]]).length === 1),
      { seed: 2, numRuns: 1000 },
    );
  });

  it('knows how a bank shows an intermediary', () => {
    expect(viaKey({ intermediary: 'apple' })).toBe(payeeKey('APL*ITUNES 866-555-0142'));
    expect(viaKey({ intermediary: 'paypal' })).toBe(payeeKey('PAYPAL INST XFER 260803'));
    expect(viaKey({})).toBeNull();
  });
});
