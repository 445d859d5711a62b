import type { Wording } from '../letter.js';

export const sv: Wording[] = [
  [
    'Ditt kvitto',
    'Tack för din betalning på 99 kr för din prenumeration, som betalas månadsvis. Nästa dragning: 2027-03-10',
    'receipt 9900 SEK P1M 2027-03-10',
  ],
  ['Din nya faktura', 'Att betala: 1 084,20 kr\nFörfallodatum: 1 mars 2027', 'bill 108420 SEK - 2027-03-01'],
  ['Påminnelse', 'Ditt medlemskap förnyas den 3 mars för 590 kr per år.', 'renewal_notice 59000 SEK P1Y 2027-03-03'],
  [
    'Prisändring',
    'Från den 1 april höjer vi priset från 129 kr till 149 kr i månaden.',
    'price_change 14900 SEK P1M 2027-04-01',
  ],
  ['Ditt abonnemang', 'Ditt nya pris blir 89 kr/mån och gäller från 5 mars.', 'price_change 8900 SEK P1M 2027-03-05'],
  [
    'Din provperiod tar snart slut',
    'Din provperiod slutar om 3 dagar. Därefter kostar det 49 kr/månad.',
    'trial_ending 4900 SEK P1M 2027-02-13',
  ],
  ['Välkommen', 'Det är gratis till den 17 februari, sedan 490 kr per år.', 'trial_ending 49000 SEK P1Y 2027-02-17'],
  ['Betalningen misslyckades', 'Vi kunde inte dra 99 kr från ditt kort.', 'payment_failed 9900 SEK - -'],
  ['Bekräftelse på uppsägning', 'Din prenumeration har avslutats.', 'cancellation - - - -'],
  ['Din order har skickats', 'Totalt: 499 kr inklusive frakt. Här är ditt kvitto.', 'none'],
];
