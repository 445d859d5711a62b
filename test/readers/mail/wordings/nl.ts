import type { Wording } from '../letter.js';

export const nl: Wording[] = [
  [
    'Je betaalbewijs',
    'We hebben je betaling van € 9,99 voor je maandabonnement ontvangen. Volgende afschrijving: 10-03-2027',
    'receipt 999 EUR P1M 2027-03-10',
  ],
  ['Uw nieuwe factuur', 'Te betalen: € 1.084,20\nVervaldatum: 1 maart 2027', 'bill 108420 EUR - 2027-03-01'],
  [
    'Herinnering',
    'Je jaarabonnement wordt op 3 maart automatisch verlengd voor € 59,-.',
    'renewal_notice 5900 EUR P1Y 2027-03-03',
  ],
  [
    'Prijswijziging',
    'Vanaf 1 april gaat de prijs van € 12,99 naar € 14,99 per maand.',
    'price_change 1499 EUR P1M 2027-04-01',
  ],
  [
    'Je abonnement',
    'Per 5 maart betaal je € 8,99 per maand in plaats van € 7,99.',
    'price_change 899 EUR P1M 2027-03-05',
  ],
  [
    'Je proefperiode stopt bijna',
    'Je proefperiode eindigt over 3 dagen. Daarna kost het € 4,99 per maand.',
    'trial_ending 499 EUR P1M 2027-02-13',
  ],
  ['Welkom', 'Je abonnement is gratis tot 17 februari, daarna € 49 per jaar.', 'trial_ending 4900 EUR P1Y 2027-02-17'],
  ['Betaling mislukt', 'We konden € 9,99 niet afschrijven van je rekening.', 'payment_failed 999 EUR - -'],
  ['Bevestiging van je opzegging', 'Je abonnement is opgezegd.', 'cancellation - - - -'],
  ['Je bestelling is verzonden', 'Totaal: € 49,90. De factuur zit in het pakket.', 'none'],
];
