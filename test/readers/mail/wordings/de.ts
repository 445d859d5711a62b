import type { Wording } from '../letter.js';

export const de: Wording[] = [
  [
    'Ihre Zahlungsbestätigung',
    'Wir haben Ihre Zahlung für Ihr Abo erhalten.\nZwischensumme\t8,39 €\nMwSt. 19 %\t1,60 €\nGesamt\t9,99 € pro Monat\nNächste Abbuchung: 10.03.2027',
    'receipt 999 EUR P1M 2027-03-10',
  ],
  [
    'Ihre Stromrechnung',
    'Der Rechnungsbetrag von 1.204,50 € ist am 1. März 2027 fällig.',
    'bill 120450 EUR - 2027-03-01',
  ],
  [
    'Erinnerung',
    'Dein Jahresabo verlängert sich am 3. März automatisch für 59 €.',
    'renewal_notice 5900 EUR P1Y 2027-03-03',
  ],
  [
    'Preisanpassung',
    'Ab dem 01.04.2027 steigt der Preis Ihres Tarifs von 12,99 € auf 14,99 € monatlich.',
    'price_change 1499 EUR P1M 2027-04-01',
  ],
  [
    'Neues zu deinem Abo',
    'Dein Abo kostet ab 1. April 7,99 € statt 6,99 € im Monat.',
    'price_change 799 EUR P1M 2027-04-01',
  ],
  [
    'Deine Testphase endet bald',
    'Deine Testphase endet in 3 Tagen. Danach zahlst du 4,99 €/Monat.',
    'trial_ending 499 EUR P1M 2027-02-13',
  ],
  [
    'Dein Probemonat',
    'Dein Probemonat läuft am 17.02.2027 ab. Anschließend kostet die Mitgliedschaft 69 € pro Jahr.',
    'trial_ending 6900 EUR P1Y 2027-02-17',
  ],
  [
    'Problem mit Ihrer Zahlung',
    'Wir konnten den Betrag von 9,99 € leider nicht abbuchen.',
    'payment_failed 999 EUR - -',
  ],
  ['Ihre Kündigung', 'Wir haben Ihr Abonnement zum 31.03.2027 gekündigt.', 'cancellation - - - -'],
  ['Ihre Bestellung wurde versandt', 'Gesamtbetrag: 49,90 €. Die Rechnung liegt dem Paket bei.', 'none'],
];
