import type { Wording } from '../letter.js';

export const es: Wording[] = [
  [
    'Tu recibo',
    'Hemos recibido tu pago de 9,99 € por tu suscripción mensual. Próximo cobro: 10/03/2027',
    'receipt 999 EUR P1M 2027-03-10',
  ],
  [
    'Tu factura de luz ya está disponible',
    'Total a pagar: 84,20 €\nFecha de vencimiento: 1 de marzo de 2027',
    'bill 8420 EUR - 2027-03-01',
  ],
  ['Recordatorio', 'Tu plan anual se renovará el 3 de marzo por 59 €.', 'renewal_notice 5900 EUR P1Y 2027-03-03'],
  [
    'Cambio de precio',
    'A partir del 1 de abril, tu cuota pasará de 12,99 € a 14,99 € al mes.',
    'price_change 1499 EUR P1M 2027-04-01',
  ],
  [
    'Tu suscripción',
    'Desde el 5 de marzo pagarás 8,99 € al mes en lugar de 7,99 €.',
    'price_change 899 EUR P1M 2027-03-05',
  ],
  [
    'Tu prueba termina pronto',
    'Tu prueba gratuita termina en 3 días. Después te cobraremos 4,99 € al mes.',
    'trial_ending 499 EUR P1M 2027-02-13',
  ],
  [
    'Aviso',
    'Tu periodo de prueba finaliza el 17 de febrero de 2027. Luego el precio es de 49 €/año.',
    'trial_ending 4900 EUR P1Y 2027-02-17',
  ],
  ['Problema con tu pago', 'No hemos podido cobrar 9,99 € en tu tarjeta.', 'payment_failed 999 EUR - -'],
  ['Suscripción cancelada', 'Hemos cancelado tu suscripción.', 'cancellation - - - -'],
  ['Tu pedido ha sido enviado', 'Total: 49,90 €. Adjuntamos la factura.', 'none'],
];
