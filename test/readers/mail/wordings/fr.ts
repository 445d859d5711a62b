import type { Wording } from '../letter.js';

export const fr: Wording[] = [
  [
    'Votre reçu',
    'Merci pour votre paiement.\nAbonnement mensuel\nTotal HT\t10,00 €\nTVA 20 %\t2,00 €\nTotal TTC\t12,00 €\nProchain prélèvement le 10 mars 2027',
    'receipt 1200 EUR P1M 2027-03-10',
  ],
  ['Votre facture est disponible', 'Montant à payer : 1 084,20 € avant le 01/03/2027.', 'bill 108420 EUR - 2027-03-01'],
  ['Rappel', 'Votre abonnement annuel sera reconduit le 1er mars pour 59 €.', 'renewal_notice 5900 EUR P1Y 2027-03-01'],
  [
    'Nos tarifs évoluent',
    'À compter du 1er avril 2027, votre forfait passe de 15,99 € à 17,99 €/mois.',
    'price_change 1799 EUR P1M 2027-04-01',
  ],
  [
    'Votre abonnement',
    'Dès le 5 mars, il vous coûtera 8,99 € par mois au lieu de 7,99 €.',
    'price_change 899 EUR P1M 2027-03-05',
  ],
  [
    'Votre essai se termine bientôt',
    'Votre essai gratuit prend fin dans 3 jours. Vous serez ensuite facturé 4,99 € par mois.',
    'trial_ending 499 EUR P1M 2027-02-13',
  ],
  [
    'Plus que quelques jours',
    'Votre période d’essai s’achève le 17 février, puis l’abonnement est à 49 € par an.',
    'trial_ending 4900 EUR P1Y 2027-02-17',
  ],
  ['Échec du paiement', 'Nous n’avons pas pu prélever 9,99 € sur votre carte.', 'payment_failed 999 EUR - -'],
  ['Confirmation de résiliation', 'Votre abonnement a bien été résilié.', 'cancellation - - - -'],
  ['Votre commande a été expédiée', 'Total : 49,90 €. Votre facture est jointe au colis.', 'none'],
];
