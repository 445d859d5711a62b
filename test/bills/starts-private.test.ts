import { describe, expect, it } from 'vitest';
import { kindInMail } from '../../src/bills/discretion/sensitive-kind.js';
import { reasonToStartPrivate } from '../../src/bills/discretion/starts-private.js';
import { payeeName } from '../../src/bills/payee.js';
import { categoryInText } from '../../src/bills/payees/payee-kind.js';

const ofLine = (description: string) =>
  reasonToStartPrivate({
    vendor: payeeName(description),
    category: categoryInText(description),
    rows: [{ description }],
  });

describe('a bill on a statement', () => {
  it.each([
    ['TINDER GOLD 866-555-0100', 'dating'],
    ['PAYPAL *KINDRED DATING', 'dating'],
    ['BETTERHELP', 'therapy'],
    ['DD LARCH COUNSELLING LTD', 'therapy'],
    ['Lastschrift Praxis für Psychotherapie Lindau', 'therapy'],
    ['MOSS PHARMACY RX REFILL', 'medicine'],
    ['PRLV SEPA CLINIQUE DES AULNES', 'medicine'],
    ['ONLYFANS.COM LONDON', 'adult'],
    ['DD FERNSHIRE LOTTERY', 'gambling'],
    ['Incasso Nationale Postcode Loterij', 'gambling'],
    ['STANDING ORDER ST ALDER PARISH CHURCH', 'faith'],
    ['Ev. Kirchengemeinde Lindau Spende', 'faith'],
    ['ACTBLUE*FERN FOR SENATE', 'politics'],
    ['DD LABOUR PARTY', 'politics'],
    ['DD HARBOUR WORKERS UNION', 'union'],
    ['IG Metall Mitgliedsbeitrag', 'union'],
    ['労働組合費', 'union'],
    ['STANDING ORDER Priya Raman', 'person'],
    ['Zelle payment to Tendai Moyo', 'person'],
    ['Dauerauftrag Jonas Albrecht', 'person'],
    ['SO MRS K OKONKWO', 'person'],
    ['Ciara Quigley', 'person'],
    ['FPO T HARRISON', 'person'],
    ['VIR PERMANENT MME DUPONT PENSION ALIMENTAIRE', 'person'],
  ])('starts private: %s', (line, reason) => {
    expect(ofLine(line)).toBe(reason);
  });

  it.each([
    'NETFLIX.COM',
    'IRONWORKS GYM CHURCH STREET',
    'NORTHSHIRE CREDIT UNION',
    'UNION ENERGY',
    'UNION SQUARE STORAGE',
    'LARCH DENTAL INSURANCE',
    'Fernwald Krankenversicherung Arzt-Tarif',
    'MOSS VETERINARY CLINIC',
    'ALPHABET SOUP CLUB',
    'STANDING ORDER Priya Raman RENT',
    'Dauerauftrag Jonas Albrecht Kaltmiete',
    'Zelle payment to Tendai Moyo rent March',
    'Zelle payment to Larch Landscaping LLC',
    'JOHN LEWIS',
    'DAVID LLOYD LEISURE',
    'DD SARAH MILLER',
    'STANDING ORDER J SMITH PLUMBING',
    'STANDING ORDER PETER WAGNER GMBH',
    'STANDING ORDER HARBOUR MOORINGS',
    'MOLLY MAID',
    "HARRY'S RAZORS",
    'RUBY RECEPTIONISTS',
    'CHECK 1042',
    'PAYPAL INST XFER',
  ])('stays shared: %s', (line) => {
    expect(ofLine(line)).toBeNull();
  });
});

it.each([
  ['Your Kindred receipt', 'Thanks for using our dating app.', 'dating'],
  ['Invoice for counselling', 'Due on 4 March.', 'therapy'],
  ['Ihre Rechnung', 'Vier Therapiesitzungen im März.', 'therapy'],
  ['Your receipt', 'Visit us at 4 Church Lane. Our doctors love this tea, updating daily.', null],
  ['Your renewal', 'Your policy covers your prescriptions.', null],
])('takes the mail "%s: %s" for %s', (subject, text, kind) => {
  expect(kindInMail(subject, text)).toBe(kind);
});
