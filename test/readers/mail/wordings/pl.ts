import type { Wording } from '../letter.js';

export const pl: Wording[] = [
  [
    'Potwierdzenie płatności',
    'Otrzymaliśmy płatność 29,99 zł za Twoją miesięczną subskrypcję. Następna płatność: 10.03.2027',
    'receipt 2999 PLN P1M 2027-03-10',
  ],
  ['Nowa faktura za prąd', 'Do zapłaty: 1 084,20 zł\nTermin płatności: 1 marca 2027', 'bill 108420 PLN - 2027-03-01'],
  [
    'Przypomnienie',
    'Twoja roczna subskrypcja odnowi się 3 marca za 199 zł.',
    'renewal_notice 19900 PLN P1Y 2027-03-03',
  ],
  ['Zmiana ceny', 'Od 1 kwietnia cena wzrośnie z 43 zł do 49 zł miesięcznie.', 'price_change 4900 PLN P1M 2027-04-01'],
  ['Twój abonament', 'Od 5 marca zapłacisz 35 zł za miesiąc zamiast 30 zł.', 'price_change 3500 PLN P1M 2027-03-05'],
  [
    'Koniec okresu próbnego',
    'Twój okres próbny kończy się za 3 dni. Potem pobierzemy 19,99 zł miesięcznie.',
    'trial_ending 1999 PLN P1M 2027-02-13',
  ],
  [
    'Witamy',
    'Korzystasz bezpłatnie do 17 lutego, następnie cena to 149 zł rocznie.',
    'trial_ending 14900 PLN P1Y 2027-02-17',
  ],
  ['Płatność nie powiodła się', 'Nie udało się pobrać 29,99 zł z Twojej karty.', 'payment_failed 2999 PLN - -'],
  ['Potwierdzenie rezygnacji', 'Twoja subskrypcja została anulowana.', 'cancellation - - - -'],
  ['Twoje zamówienie zostało wysłane', 'Razem: 149,90 zł. Faktura jest w załączniku.', 'none'],
];
