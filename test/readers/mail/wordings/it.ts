import type { Wording } from '../letter.js';

export const it: Wording[] = [
  [
    'La tua ricevuta',
    'Abbiamo ricevuto il pagamento di 9,99 € per il tuo abbonamento mensile. Prossimo addebito: 10/03/2027',
    'receipt 999 EUR P1M 2027-03-10',
  ],
  ['La tua bolletta è pronta', 'Totale da pagare: 84,20 €\nScadenza: 1 marzo 2027', 'bill 8420 EUR - 2027-03-01'],
  ['Promemoria', 'Il tuo piano annuale si rinnoverà il 3 marzo a 59 €.', 'renewal_notice 5900 EUR P1Y 2027-03-03'],
  [
    'Modifica del prezzo',
    'Dal 1° aprile il canone passerà da 12,99 € a 14,99 € al mese.',
    'price_change 1499 EUR P1M 2027-04-01',
  ],
  [
    'Il tuo abbonamento',
    'Dal 5 marzo pagherai 8,99 € al mese invece di 7,99 €.',
    'price_change 899 EUR P1M 2027-03-05',
  ],
  [
    'La tua prova sta per finire',
    'La prova gratuita termina tra 3 giorni. Poi ti addebiteremo 4,99 € al mese.',
    'trial_ending 499 EUR P1M 2027-02-13',
  ],
  [
    'Avviso',
    'Il tuo periodo di prova scade il 17 febbraio. Successivamente il costo è di 49 € all’anno.',
    'trial_ending 4900 EUR P1Y 2027-02-17',
  ],
  ['Pagamento non riuscito', 'Non siamo riusciti ad addebitare 9,99 € sulla tua carta.', 'payment_failed 999 EUR - -'],
  ['Conferma di disdetta', 'Il tuo abbonamento è stato annullato.', 'cancellation - - - -'],
  ['Il tuo ordine è stato spedito', 'Totale: 49,90 €. La fattura è in allegato.', 'none'],
];
